"""A user's record, and the options for reading it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fairseq_asada.errors import UserError
from fairseq_asada.options import option

MAX_RECORD_CHARACTERS = 20_000_000
# JSON can hold half of an emoji, which no encoding can.
LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")

Keys = tuple[str, ...]  # the way to a nested value; empty where there is none


class Record(NamedTuple):
    text: str
    title: str  # empty where there is none
    columns: dict[str, Any]  # all that the file had
    text_keys: Keys = ("text",)
    title_keys: Keys = ()
    members: Mapping[int, Any] = {}  # of a group: its records, by their places in the file


def plain_record(text: str, title: str = "") -> Record:
    if title:
        return Record(text, title, {"text": text, "title": title}, title_keys=("title",))
    return Record(text, "", {"text": text})


@dataclass(frozen=True)
class ReadOptions:
    text_field: Sequence[str] = option(
        (), "column or dotted path of the documents; it may be repeated", action="append"
    )
    title_field: Sequence[str] = option(
        (), "column or dotted path of the titles; it may be repeated", action="append"
    )
    encoding: str = option("", "of CSV and text files with no byte-order mark, such as cp1252")
    group_by: str = option(
        "", "join a file's rows that share this column's value into one document", metavar="FIELD"
    )
    titles: bool = True  # off for a caller that needs none, which ambiguity must not stop
    documents: bool = True  # off for a caller that needs only titles
    generated: bool = False  # prefer the titles that `title --output` added to those it found
    usual_too: bool = False  # let a file without the named columns have the usual ones


def cell_text(value: Any, what: str) -> str:
    if isinstance(value, list | dict | bytes):
        raise UserError(f"{what} holds a {type(value).__name__}, not text")
    # pandas marks a missing value by NA, NaT or NaN, and the last alone is unequal to itself.
    is_missing = type(value).__name__ in ("NoneType", "NAType", "NaTType")
    text = "" if is_missing or (isinstance(value, float) and value != value) else str(value)
    require_size(len(text), what)
    return text if text.isascii() else LONE_SURROGATE.sub("\ufffd", text)


def require_size(characters: int, what: str, limit: int = MAX_RECORD_CHARACTERS) -> None:
    if characters > limit:
        raise UserError(f"{what} is longer than the limit of {limit:,} characters")
