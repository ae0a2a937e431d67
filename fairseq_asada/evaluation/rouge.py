"""ROUGE-1, 2 and L by the conventions of ROUGE-1.5.5, on rouge-score's matching."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Any

import numpy as np
import regex

METRICS = ("rouge1", "rouge2", "rougeL")
DUC_BYTES = 75
# rouge-score's own tokeniser drops every letter outside ASCII.
_TOKEN = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]|[[\p{L}\p{M}\p{N}]--[\p{Han}]]+", regex.V1
)


@cache
def _stemmer() -> Any:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer()


@lru_cache(maxsize=1 << 18)
def _stem(token: str) -> str:
    return _stemmer().stem(token) if len(token) > 3 and token.isascii() else token


def tokens(text: str) -> list[str]:
    return [_stem(token) for token in _TOKEN.findall(text.lower())]


class _Tokenizer:
    tokenize = staticmethod(tokens)


def _cut(text: str) -> str:
    return " ".join(text.split()).encode(errors="replace")[:DUC_BYTES].decode(errors="ignore")


def per_title(pairs: Iterable[tuple[str, Sequence[str]]], duc: bool = False) -> np.ndarray:
    """(titles, 4): each metric from 0 to 100, and the title's words.

    F, or with ``duc`` recall at 75 bytes. Hits and counts are pooled over a title's references.
    """
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(METRICS, tokenizer=_Tokenizer())
    rows = []
    for title, references in pairs:
        words = len(title.split())
        if duc:
            title, references = _cut(title), [_cut(reference) for reference in references]
        hits, wanted, written = np.zeros((3, len(METRICS)))
        for reference in filter(str.strip, references):
            scores, units = scorer.score(reference, title), _units(reference)
            hits += [scores[metric].recall * n for metric, n in zip(METRICS, units, strict=True)]
            wanted += units
            written += _units(title)
        total = wanted if duc else (wanted + written) / 2
        rows.append([*(100 * hits / np.maximum(total, 0.5)), words])
    return np.array(rows, float).reshape(-1, len(METRICS) + 1)


def _units(text: str) -> tuple[int, int, int]:
    count = len(_TOKEN.findall(text.lower()))
    return count, max(count - 1, 0), count


def summarise(rows: np.ndarray) -> dict[str, float]:
    means = rows.mean(0) if len(rows) else np.zeros(rows.shape[1])
    return {name: round(float(m), 2) for name, m in zip((*METRICS, "length"), means, strict=True)}


def copy_rate(titles: Sequence[str], documents: Sequence[str]) -> float:
    """Percentage of title words that are in their document, as Xu et al. (2017) define it."""
    copied = total = 0
    for title, document in zip(titles, documents, strict=True):
        words, available = _TOKEN.findall(title.lower()), set(_TOKEN.findall(document.lower()))
        copied += sum(word in available for word in words)
        total += len(words)
    return round(100 * copied / max(total, 1), 2)


def signature(duc: bool) -> str:
    measure = f"recall at {DUC_BYTES} bytes" if duc else "F, full length"
    return (
        f"{measure}; Porter stemming; lower case; references pooled; "
        f"rouge-score {version('rouge-score')}"
    )


def describe(scores: dict[str, float], duc: bool) -> str:
    figures = "  ".join(f"ROUGE-{metric[5:]} {scores[metric]:.2f}" for metric in METRICS)
    return f"{figures}  length {scores['length']:.2f}  ({signature(duc)})"
