"""The titler that load() returns: cleaning, a model, the guards and the choice."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, TypedDict

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.errors import UserError
from fairseq_asada.guards.document import Document
from fairseq_asada.parallel import chunked
from fairseq_asada.records.output.cells import as_written
from fairseq_asada.records.record import cell_text
from fairseq_asada.text.tokenizer import fingerprint
from fairseq_asada.titling.choice import Choice, choices
from fairseq_asada.titling.model import DEFAULT_MAX_CHARS, Proposal, TitleModel

MIN_MAX_CHARS = 10
ALTERNATIVES = 3


class Details(TypedDict):
    title: str
    confidence: float  # from 0 to 1
    alternatives: list[str]  # best first


@dataclass(frozen=True)
class Titler:
    model: TitleModel
    cleaner: Cleaner = field(default_factory=Cleaner)
    max_chars: int = DEFAULT_MAX_CHARS
    corrections: Mapping[int, str] = field(default_factory=dict)  # by a text's fingerprint

    def __post_init__(self) -> None:
        if self.max_chars < MIN_MAX_CHARS:
            raise UserError(f"a title needs room for at least {MIN_MAX_CHARS} characters")

    def titles(self, texts: Iterable[str]) -> list[str]:
        """One title for each text, in order; an empty one for a text with no words."""
        return [found[0].title if found else "" for found in self.outcomes(texts, 1)]

    def details(self, texts: Iterable[str]) -> list[Details]:
        """For each text, its title with a confidence and some alternatives."""
        return [
            Details(
                title=found[0].title if found else "",
                confidence=round(found[0].confidence, 3) if found else 0.0,
                alternatives=[choice.title for choice in found[1:]],
            )
            for found in self.outcomes(texts, 1 + ALTERNATIVES)
        ]

    def outcomes(self, texts: Iterable[str], count: int) -> Iterator[list[Choice]]:
        """Up to ``count`` titles for each text, best first; none for a text with no words."""
        pairs = ((self.cleaner.read(text), self._correction(text)) for text in _strings(texts))
        for chunk in chunked(pairs, self.model.documents_at_once):
            documents = deque(Document(*cleaned) for cleaned, _ in chunk)
            for proposal, (_, corrected) in zip(self._proposals(documents), chunk, strict=True):
                document = documents.popleft()  # a parsed one is large, so each goes once used
                found = choices(proposal, document, self.max_chars)
                if corrected:
                    found = _led_by(corrected, found)
                yield list(islice(found, count))

    def _proposals(self, documents: Sequence[Document]) -> list[Proposal]:
        proposals = self.model.propose([document.text for document in documents])
        tickets = [place for place, document in enumerate(documents) if document.is_ticket]
        answers = self.model.answers([documents[place].text for place in tickets])
        for place, found in zip(tickets, answers, strict=True):
            proposals[place] = proposals[place]._replace(answers=found)
        return proposals

    def _correction(self, text: str) -> str:
        """The user's own title for this very text, which needs no guard but that of length."""
        title = self.corrections.get(fingerprint(as_written(text)), "") if self.corrections else ""
        return title if len(title) <= self.max_chars else ""


def _led_by(title: str, others: Iterator[Choice]) -> Iterator[Choice]:
    return chain(
        [Choice(title, 1.0, 0, False)], (other for other in others if other.title != title)
    )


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
