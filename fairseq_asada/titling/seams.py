"""Where a title's quotation of its document ends, which tells whether it reads as a whole."""

from itertools import pairwise

from fairseq_asada.guards.document import Document
from fairseq_asada.text.english import CONJUNCTIONS, PREPOSITIONS, RELATIVES

_OPENS_A_PHRASE = (PREPOSITIONS - {"of"}) | CONJUNCTIONS | RELATIVES | {"|"}
_QUOTED_WORDS = 4
_SENTENCES_CHECKED = 8


def stops_short(words: list[str], document: Document) -> bool:
    """As "is called even if the props" does, where the document goes on "have not changed"."""
    _, found, rest = document.spaced_words.partition(f" {' '.join(words[-_QUOTED_WORDS:])} ")
    if not found or len(words) <= _QUOTED_WORDS:
        return False
    following = rest.partition(" ")[0]
    is_after_comma = f"{words[-1]}, {following}" in document.text
    return following not in _OPENS_A_PHRASE and not is_after_comma


def runs_on(words: list[str], document: Document) -> bool:
    """Whether it has the last two words of a sentence, and straight after them the next one's."""
    title = f" {' '.join(words)} "
    return any(
        f" {' '.join(first.words[-2:] + second.words[:1])} " in title
        for first, second in pairwise(document.sentences[:_SENTENCES_CHECKED])
        if first.words and second.words
    )


def ends_a_sentence(words: list[str], document: Document) -> bool:
    return f" {' '.join(words[-3:])} |" in document.spaced_words


def splices(words: list[str], document: Document) -> int:
    """How many of its pairs of words the document lacks."""
    return sum(
        f" {first} {second} " not in document.spaced_words for first, second in pairwise(words)
    )
