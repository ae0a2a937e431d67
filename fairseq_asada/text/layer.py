"""The text layer: how text becomes a network's tokens, and how its words become a title.

A stored model must always be fed as it was in training. So a change to what any method here
returns needs a new version, and the older versions keep their rules.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fairseq_asada.errors import UserError
from fairseq_asada.text.casing import spell, tidy
from fairseq_asada.text.english import stem
from fairseq_asada.text.shapes import shape_of
from fairseq_asada.text.tokenizer import detokenize, fold, tokenize

VERSION = 1


class TokenForms(NamedTuple):
    """All that a network is told about a token."""

    folded: str
    stem: str
    shape: int  # a Shape


@dataclass(frozen=True)
class TextLayer:
    max_words: int  # documents are cut to this many tokens
    tokenized: bool = False  # the text is already tokenised, and is split on spaces only
    version: int = VERSION

    def __post_init__(self) -> None:
        if self.version > VERSION:
            raise UserError(
                f"this model or data has text layer {self.version}, and this release has up to "
                f"{VERSION}: upgrade fairseq-asada"
            )

    # The way in

    def split(self, text: str) -> list[str]:
        """A document's tokens in their own spelling, with a BREAK between paragraphs."""
        return tokenize(text, self.max_words, self.tokenized)

    def split_title(self, title: str) -> list[str]:
        return self.split(" ".join(title.split()))

    def forms(self, token: str) -> TokenForms:
        folded = fold(token)
        return TokenForms(folded, stem(folded), shape_of(token))

    # The way out

    def respell(
        self, words: Sequence[str], document: Sequence[str], usual: Callable[[str], str | None]
    ) -> list[str]:
        """A network's words as a title's tokens: trimmed, and cased as in the document.

        ``usual`` gives the corpus's spelling of a folded word that the document lacks.
        """
        return spell(tidy([fold(word) for word in words]), document, usual)

    def join(self, tokens: Sequence[str]) -> str:
        return " ".join(tokens) if self.tokenized else detokenize(tokens)

    # In prepared.json, and in a checkpoint's task_state

    def state(self) -> dict[str, Any]:
        settings = {"max_words": self.max_words, "tokenized": self.tokenized}
        return {"tokenizer": settings, "text_version": self.version}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "TextLayer":
        """A folder that names no version has the first."""
        return cls(**state["tokenizer"], version=state.get("text_version", 1))
