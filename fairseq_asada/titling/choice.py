"""From a model's candidates to the titles that a user may see."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from fairseq_asada.guards.check import guarded
from fairseq_asada.guards.document import Document
from fairseq_asada.guards.languages import NEGATION, UNSPACED
from fairseq_asada.guards.phrases import cuts_of
from fairseq_asada.guards.shape import tidied
from fairseq_asada.text.words import words_of
from fairseq_asada.titling.chances import expected_overlap
from fairseq_asada.titling.model import Proposal
from fairseq_asada.titling.ranking import Ranking, ranked, ranked_phrases

_SENTENCES_CUT = 3
_TELLING_WORDS = 4
_PLAIN_WORD = re.compile(r"(?<!\S)[^\s\d/]{2,}(?!\S)")


class Choice(NamedTuple):
    title: str
    confidence: float  # its expected overlap with the real title
    rank: int | None  # how many better candidates were passed over; None if all of them were
    is_mended: bool  # the guards changed more than its case


def choices(proposal: Proposal, document: Document, max_chars: int) -> Iterator[Choice]:
    """The candidates that pass the guards, best first; if none does, the document's phrases."""
    if not document.words:
        return
    seen: set[tuple[str, ...]] = set()
    substance = _substance(document)

    def passing(titles: Iterable[str], ranking: Ranking, is_proposed: bool) -> Iterator[Choice]:
        for rank, candidate in enumerate(titles):
            title = guarded(candidate, document, max_chars)
            if title and (words := tuple(words_of(title))) not in seen:
                seen.add(words)
                confidence = substance * expected_overlap(title, ranking.chances, ranking.length)
                is_mended = title.lower() != candidate.lower().rstrip(".")
                yield Choice(title, confidence, rank if is_proposed else None, is_mended)

    ranking = ranked(proposal, document, max_chars)
    yield from passing(ranking.titles, ranking, True)
    if not seen:
        ranking = ranked_phrases(proposal, document, max_chars)
        cuts = (c for s in document.sentences[:_SENTENCES_CUT] for c in cuts_of(s.text, max_chars))
        yield from passing(chain(ranking.titles, cuts), ranking, False)
    if not seen:
        yield Choice(_last_resort(document, max_chars), 0.0, None, False)


def _substance(document: Document) -> float:
    """Less than 1 for a bare link or reference, whose matter is somewhere else."""
    if UNSPACED.search(document.text):
        return 1.0
    return len(list(islice(_PLAIN_WORD.finditer(document.text), _TELLING_WORDS))) / _TELLING_WORDS


def _last_resort(document: Document, max_chars: int) -> str:
    """For a document such as "why not?", or one unbroken string. A cut shows that it is one."""
    text = next(sentence.text for sentence in document.sentences if sentence.words)
    if len(text) <= max_chars:
        return tidied(text, document) or text
    room = max_chars - 1
    head = next(cuts_of(text, room), text[:room])
    if NEGATION.search(text, len(head)):  # many languages deny at the end
        return "…" + next(
            (c for c in cuts_of(text[-4 * room :], room) if text.endswith(c)), text[-room:]
        )
    return head + "…"
