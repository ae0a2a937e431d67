"""The interface between the titler and any model that writes titles."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Candidate(NamedTuple):
    text: str
    score: float  # mean log-probability per token


class Proposal(NamedTuple):
    """A model's answer for one document."""

    candidates: list[Candidate]  # in the model's own order, best first; none for a wordless text
    chances: dict[str, float]  # folded word -> chance of being in a title; empty if not estimated


class TitleModel(Protocol):
    """A model brings its own tokeniser and its own search."""

    def propose(self, texts: Sequence[str]) -> list[Proposal]:
        """One proposal for each text, in order."""
        ...
