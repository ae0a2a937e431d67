"""From a record to a tokenised example, with its split."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from fairseq_asada.cleaning import Cleaner, redacted
from fairseq_asada.text.layer import TextLayer
from fairseq_asada.text.secrets import without_secrets
from fairseq_asada.text.tokenizer import count_words, fingerprint

_NOT_ALPHANUMERIC = re.compile(r"\W+")


class Example(NamedTuple):
    fingerprint: int
    split: str
    document: list[str]
    title: list[str]  # empty where there is none, or it may not be used
    too_long: bool  # the title was left out for its length
    title_was_first_line: bool
    original: tuple[str, str] | None  # untokenised text and title of a test example, less secrets
    texts: dict[str, str]  # by side, cut to max_words; empty unless they are to be kept


def split_for(text_fingerprint: int, hold_out: bool = True) -> str:
    """90/5/5. Equal texts cannot land in different splits."""
    return {0: "test", 1: "valid"}.get(text_fingerprint % 20, "train") if hold_out else "train"


def without_title_line(text: str, title: str) -> str:
    """The text less its first line, if that line is the title again."""
    first, _, rest = text.lstrip().replace("\r", "\n", 1).partition("\n")
    if len(first) > 2 * len(title) + 20:
        return text
    letters = _NOT_ALPHANUMERIC.sub("", title).casefold()
    return rest if letters and _NOT_ALPHANUMERIC.sub("", first).casefold() == letters else text


@dataclass(frozen=True)
class ExampleMaker:
    text_layer: TextLayer
    cleaner: Cleaner | None
    hold_out: bool  # whether records that name no split are shared among all three
    keeps_text: bool
    max_title_words: int
    training_titles: bool  # whether titles outside the test split may be looked at

    def __call__(self, records: list[tuple[str, str, str | None]]) -> list[Example]:
        return [self._example(*record) for record in records]

    def _example(self, text: str, title: str, split: str | None) -> Example:
        text_fingerprint = fingerprint(text)
        split = split or split_for(text_fingerprint, self.hold_out)
        is_test = split == "test"
        if not (is_test or self.training_titles):
            title = ""
        body = without_title_line(text, title) if title else text
        document = self.cleaner.clean(body) if self.cleaner else redacted(body)
        title = without_secrets(title)
        tokens = self.text_layer.split_title(title)
        words = count_words(tokens)
        too_long = words > self.max_title_words and not is_test
        sides = {"documents": document, "titles": title} if self.keeps_text else {}
        return Example(
            text_fingerprint,
            split,
            self.text_layer.split(document),
            tokens if words and not too_long else [],
            too_long,
            body is not text,
            (redacted(body), title) if is_test else None,
            {side: self._opening(text) for side, text in sides.items()},
        )

    def _opening(self, text: str) -> str:
        limit = self.text_layer.max_words
        return " ".join(text.split(maxsplit=limit)[:limit])
