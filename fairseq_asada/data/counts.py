"""How often each word occurs in the training splits, whatever its letter case."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fairseq_asada.data.lexicon import Lexicon
from fairseq_asada.data.ragged import Ragged
from fairseq_asada.text.casing import BEFORE_CAPITAL
from fairseq_asada.text.tokenizer import fold

_ROWS_AT_ONCE = 20_000


class WordCounts(NamedTuple):
    """One column for each folded word; the two rows are the source and the target domain."""

    spellings: np.ndarray  # (words,) lexicon id of the usual spelling
    in_documents: np.ndarray  # (2, words) occurrences
    in_titles: np.ndarray  # (2, words) occurrences
    documents: np.ndarray  # (2, words) documents that hold the word
    totals: np.ndarray  # (2,) documents

    def save(self, folder: Path) -> None:
        np.savez(folder / "counts.npz", **self._asdict())

    @classmethod
    def load(cls, folder: Path) -> "WordCounts":
        with np.load(folder / "counts.npz") as arrays:
            return cls(**arrays)


def count_corpus(lexicon: Lexicon, domains: Sequence[Sequence[Ragged] | None]) -> WordCounts:
    """Count each domain's (documents, titles). Lower-case spellings join the lexicon."""
    lower = lexicon.encode([fold(word) for word in lexicon.words]).astype(np.int64)
    size = len(lexicon)
    lower = np.concatenate([lower, np.arange(len(lower), size)])  # (lexicon,) id of folded word
    before_capital = np.fromiter((word in BEFORE_CAPITAL for word in lexicon.words), bool, size)
    in_documents, in_titles, documents, mid_sentence = np.zeros((4, 2, size), np.int64)
    totals = np.zeros(2, np.int64)
    for domain, sides in enumerate(domains):
        if sides is None:
            continue
        totals[domain] = len(sides[0])
        in_titles[domain] = np.bincount(lower[sides[1].ids], minlength=size)
        for ids, rows in _blocks(sides[0]):
            in_documents[domain] += np.bincount(lower[ids], minlength=size)
            pairs = np.sort(rows * size + lower[ids])
            distinct = pairs[np.diff(pairs, prepend=-1) > 0]
            documents[domain] += np.bincount(distinct % size, minlength=size)
            telling = (rows[1:] == rows[:-1]) & ~before_capital[ids[:-1]]
            mid_sentence[domain] += np.bincount(ids[1:][telling], minlength=size)
    spellings = _usual_spellings(lexicon, lower, mid_sentence)
    seen = np.flatnonzero((in_documents + in_titles).sum(0))
    return WordCounts(
        spellings[seen], in_documents[:, seen], in_titles[:, seen], documents[:, seen], totals
    )


def _blocks(documents: Ragged) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Token ids, and the row of each."""
    for start in range(0, len(documents), _ROWS_AT_ONCE):
        lengths = documents.lengths[start : start + _ROWS_AT_ONCE]
        ids = documents.ids[documents.starts[start] :][: lengths.sum()]
        yield ids, np.repeat(np.arange(len(lengths)), lengths)


def _usual_spellings(lexicon: Lexicon, lower: np.ndarray, mid_sentence: np.ndarray) -> np.ndarray:
    """The commonest spelling inside sentences, by the target domain's habit before the source's."""
    spellings = np.arange(len(lexicon))
    source, target = mid_sentence
    cased = np.flatnonzero((lower != spellings) & (source + target > 0))
    for word in sorted(cased.tolist(), key=lexicon.words.__getitem__):
        best = spellings[lower[word]]
        if (target[word], source[word]) > (target[best], source[best]):
            spellings[lower[word]] = word
    return spellings
