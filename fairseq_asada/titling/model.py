"""The interface between the titler and any model that writes titles."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

DEFAULT_MAX_CHARS = 100
CUT = "…"  # ends a text that reached the model's limit


class Candidate(NamedTuple):
    text: str
    score: float  # mean log-probability per token


class Proposal(NamedTuple):
    """A model's answer for one document."""

    candidates: list[Candidate]  # in the model's own order, best first; none for a wordless text
    chances: dict[str, float]  # a word's root -> chance of being in a title; empty if not estimated
    title_length: float  # the words that a real title is expected to have; 0 if not estimated
    is_length_asked: bool = False  # by the user, so that it counts for more
    competes_with_phrases: bool = False  # of the document; too slow to try for a fast model
    has_own_style: bool = False  # from real titles, which no rule for tickets should undo
    answers: Sequence[Candidate] = ()  # sentences that tell a ticket's matter


class TitleModel(Protocol):
    """A model brings its own tokeniser and its own search."""

    @property
    def documents_at_once(self) -> int:
        """How many texts ``propose`` should be given: few enough to answer in some seconds."""
        ...

    @property
    def fills_the_machine(self) -> bool:
        """Whether it uses a GPU or all cores by itself, so that more processes would not help."""
        ...

    def propose(self, texts: Sequence[str]) -> list[Proposal]:
        """One proposal for each text, in order."""
        ...

    def answers(self, tickets: Sequence[str]) -> list[list[Candidate]]:
        """For each, sentences that tell its matter; none from a model that cannot be asked."""
        ...
