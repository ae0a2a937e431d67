"""The settings of search, which model.json stores."""

import math
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any

from fairseq_asada.errors import UserError

MAX_TITLE_TOKENS = 30


def _require_type(name: str, value: object, kind: type) -> None:
    """Users edit these settings in model.json, where any value can be written."""
    is_number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    fits, wanted = {
        bool: (isinstance(value, bool), "true or false"),
        int: (is_number and isinstance(value, Integral), "a whole number"),
        float: (is_number, "a number"),
    }[kind]
    if not fits:
        raise UserError(f"{name} must be {wanted}, not {value!r}")


@dataclass(frozen=True)
class SearchSettings:
    beam: int = 4
    title_length: float = 0.0  # words to aim at; 0 leaves the length to the network
    early_cost: float = 2.0  # nats for each word by which a title falls short of that
    firm_length: bool = False  # the user asked for that length, so it counts for far more
    salience: float = 0.0  # how much search favours words that the network expects in the title
    short_document: int = 0  # up to this many distinct words, a title has only those
    min_tokens: int = 1
    max_tokens: int = MAX_TITLE_TOKENS
    length_penalty: float = 1.0  # a title's score is divided by its length to this power
    repeat_function_words: bool = True
    temperature: float = 1.0
    sampling: bool = False
    sampling_top_k: int = -1
    sampling_top_p: float = -1.0

    @classmethod
    def usual(cls, network: Any, title_length: float) -> "SearchSettings":
        return cls(**network.search, title_length=title_length)

    def aiming_at(self, words: float) -> "SearchSettings":
        return replace(self, title_length=words, firm_length=bool(words))

    def __post_init__(self) -> None:
        for field in fields(self):
            _require_type(field.name, getattr(self, field.name), type(field.default))
        if self.beam < 1:
            raise UserError(f"the beam must be a whole number above 0, not {self.beam}")
        if self.temperature <= 0:
            raise UserError(f"the temperature must be above 0, not {self.temperature}")
        if self.max_tokens < 1:
            raise UserError(f"the maximum title length must be above 0, not {self.max_tokens}")
        if not 0 <= self.title_length <= MAX_TITLE_TOKENS:
            raise UserError(f"the title length must be from 0 to {MAX_TITLE_TOKENS} words")
        if self.min_tokens > self.max_tokens:
            raise UserError(
                f"the minimum title length, {self.min_tokens}, is above the maximum, "
                f"{self.max_tokens}"
            )
