"""From a model's candidates to the titles that a user may see."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from fairseq_asada.guards.check import guarded
from fairseq_asada.guards.document import Document
from fairseq_asada.guards.phrases import cuts_of, phrases_of
from fairseq_asada.guards.shape import tidied
from fairseq_asada.text.words import words_of
from fairseq_asada.titling.chances import USUAL_WORDS, Chances, expected_overlap, title_chances
from fairseq_asada.titling.model import Proposal

_SENTENCES_TRIED = 6
_LENGTH_COST = 0.03  # of expected overlap, for each word by which a phrase misses the length
_UNFINISHED_COST = 0.03  # for a phrase that stops before its clause does


class Choice(NamedTuple):
    title: str
    confidence: float  # its expected overlap with the real title
    rank: int | None  # among the model's candidates; None for a phrase of the document


def choices(proposal: Proposal, document: Document, max_chars: int) -> Iterator[Choice]:
    """The candidates that pass the guards, best first; if none does, the document's phrases."""
    if not document.words:
        return
    chances = proposal.chances or title_chances(document)
    length = proposal.title_length or USUAL_WORDS
    seen: set[tuple[str, ...]] = set()

    def passing(candidates: Iterator[tuple[int | None, str]]) -> Iterator[Choice]:
        for rank, candidate in candidates:
            title = guarded(candidate, document, max_chars)
            if title and (words := tuple(words_of(title))) not in seen:
                seen.add(words)
                yield Choice(title, expected_overlap(title, chances, length), rank)

    yield from passing(enumerate(candidate.text for candidate in proposal.candidates))
    if not seen:
        yield from passing((None, p) for p in _phrases(document, chances, length, max_chars))
    if not seen:
        yield Choice(_last_resort(document, max_chars), 0.0, None)


def _phrases(document: Document, chances: Chances, length: float, max_chars: int) -> Iterator[str]:
    sentences = [sentence.text for sentence in document.sentences[:_SENTENCES_TRIED]]

    def value(phrase: str) -> float:
        miss = max(0.0, abs(phrase.count(" ") + 1 - length) - length / 2)
        is_unfinished = f"{phrase} " in document.text
        cost = _LENGTH_COST * miss + _UNFINISHED_COST * is_unfinished
        return expected_overlap(phrase, chances, length) - cost

    whole = (phrase for sentence in sentences for phrase in phrases_of(sentence, max_chars))
    cut = (phrase for sentence in sentences for phrase in cuts_of(sentence, max_chars))
    return chain(sorted(whole, key=value, reverse=True), cut)


def _last_resort(document: Document, max_chars: int) -> str:
    """For a document such as "why not?", or one unbroken string. A cut shows that it is one."""
    text = next(sentence.text for sentence in document.sentences if sentence.words)
    if len(text) <= max_chars:
        return tidied(text, document) or text
    return next(cuts_of(text, max_chars - 1), text[: max_chars - 1]) + "…"
