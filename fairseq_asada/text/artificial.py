"""The artificial titles of Chen and Chen (2019), section 3.2."""

from collections.abc import Sequence

from fairseq_asada.text.sentences import clauses, sentences
from fairseq_asada.text.tokenizer import count_words, fingerprint

UNITS = {"sentence": sentences, "clause": clauses}
MIN_WORDS, MAX_WORDS = 4, 10
MAX_LEAD_TOKENS = 40  # a "sentence" of code or of a log can fill the document


def artificial_title(tokens: Sequence[str], unit: str) -> list[str]:
    """The first unit of 4 to 10 words or, for one document in ten, the second. May be empty."""
    fitting = [text for text in UNITS[unit](tokens) if MIN_WORDS <= count_words(text) <= MAX_WORDS]
    if not fitting:
        return []
    second = len(fitting) > 1 and fingerprint(" ".join(tokens)) % 10 == 0
    return _without_full_stop(fitting[second])


def lead_title(tokens: Sequence[str]) -> list[str]:
    """Lead-1: the first sentence."""
    first = next(filter(count_words, sentences(tokens)), [])
    return _without_full_stop(first[:MAX_LEAD_TOKENS])


def choose_unit(documents: Sequence[Sequence[str]]) -> str:
    """Sentences where most documents have a short one; else clauses, as the paper has for news."""
    titled = sum(bool(artificial_title(document, "sentence")) for document in documents)
    return "sentence" if 2 * titled >= len(documents) else "clause"


def _without_full_stop(tokens: list[str]) -> list[str]:
    return tokens[:-1] if tokens[-1:] == ["."] else tokens
