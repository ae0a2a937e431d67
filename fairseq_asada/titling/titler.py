"""The titler that load() returns: cleaning, a model, the guards and the choice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, TypedDict

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.errors import UserError
from fairseq_asada.guards.document import Document
from fairseq_asada.parallel import chunked
from fairseq_asada.records.record import cell_text
from fairseq_asada.titling.choice import Choice, choices
from fairseq_asada.titling.model import DEFAULT_MAX_CHARS, Proposal, TitleModel

MIN_MAX_CHARS = 10
ALTERNATIVES = 3


class Details(TypedDict):
    title: str
    confidence: float  # from 0 to 1
    alternatives: list[str]  # best first


class Outcome(NamedTuple):
    """All that titling one text gave."""

    proposal: Proposal
    choices: list[Choice]  # best first; none for a text with no words


@dataclass(frozen=True)
class Titler:
    model: TitleModel
    cleaner: Cleaner = field(default_factory=Cleaner)
    max_chars: int = DEFAULT_MAX_CHARS

    def __post_init__(self) -> None:
        if self.max_chars < MIN_MAX_CHARS:
            raise UserError(f"a title needs room for at least {MIN_MAX_CHARS} characters")

    def titles(self, texts: Iterable[str]) -> list[str]:
        """One title for each text, in order; an empty one for a text with no words."""
        return [found[0].title if found else "" for _, found in self.outcomes(texts, 1)]

    def details(self, texts: Iterable[str]) -> list[Details]:
        """For each text, its title with a confidence and some alternatives."""
        return [
            Details(
                title=found[0].title if found else "",
                confidence=round(found[0].confidence, 3) if found else 0.0,
                alternatives=[choice.title for choice in found[1:]],
            )
            for _, found in self.outcomes(texts, 1 + ALTERNATIVES)
        ]

    def outcomes(self, texts: Iterable[str], count: int) -> Iterator[Outcome]:
        """With up to ``count`` titles for each text."""
        for chunk in chunked(
            map(self.cleaner.clean, _strings(texts)), self.model.documents_at_once
        ):
            for text, proposal in zip(chunk, self.model.propose(chunk), strict=True):
                found = choices(proposal, Document(text), self.max_chars)
                yield Outcome(proposal, list(islice(found, count)))


def raw_titles(model: TitleModel, texts: Iterable[str]) -> list[str]:
    """The model's own first titles, with no cleaning or guards, as the papers score theirs."""
    return [
        proposal.candidates[0].text if proposal.candidates else ""
        for chunk in chunked(_strings(texts), model.documents_at_once)
        for proposal in model.propose(chunk)
    ]


def _strings(texts: Any) -> Iterator[str]:
    if isinstance(texts, str | bytes):
        raise TypeError("give a list of texts: [text] for one")
    if hasattr(texts, "columns") or isinstance(texts, dict):  # these yield their column names
        raise TypeError('give one column of the table, such as table["text"]')
    return (cell_text(text, "a text") for text in texts)
