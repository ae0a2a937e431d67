"""One-line rules that a trained model has to beat."""

import re
from collections.abc import Callable

_SENTENCE_GAP = re.compile(r"(?<=[.?!])\s+|\n+")


def first_words(text: str, count: int = 14) -> str:
    return " ".join(text.split(maxsplit=count)[:count])


def first_question(text: str) -> str:
    """The first sentence that is a question, else the first sentence."""
    sentences = [" ".join(sentence.split()) for sentence in _SENTENCE_GAP.split(text.strip())]
    return next((sentence for sentence in sentences if sentence.endswith("?")), sentences[0])


def prefix(text: str) -> str:
    """DUC's baseline: the first 75 bytes."""
    return first_words(text, 75).encode(errors="replace")[:75].decode(errors="ignore")


BASELINES: dict[str, Callable[[str], str]] = {
    "first_14_words": first_words,
    "first_question": first_question,
    "prefix": prefix,
}
