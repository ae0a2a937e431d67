"""A user's record, and how its document and title are found among its columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fairseq_asada.errors import UserError
from fairseq_asada.options import option

TEXT_NAMES = ("text", "body", "article", "content", "document")
TITLE_NAMES = ("title", "headline", "subject", "highlights")
MAX_RECORD_CHARACTERS = 20_000_000
_GENERATED = re.compile(r"(generated_)*title")


class Record(NamedTuple):
    text: str
    title: str  # empty where there is none
    columns: dict[str, Any]  # all that the file had


def plain_record(text: str, title: str = "") -> Record:
    return Record(text, title, {"text": text, "title": title} if title else {"text": text})


@dataclass(frozen=True)
class ReadOptions:
    text_field: Sequence[str] = option(
        (), "column of the documents; it may be repeated", action="append"
    )
    title_field: Sequence[str] = option(
        (), "column of the titles; it may be repeated", action="append"
    )
    encoding: str = option("", "of CSV and text files with no byte-order mark, such as cp1252")
    titles: bool = True  # off for a caller that needs none, which ambiguity must not stop
    documents: bool = True  # off for a caller that needs only titles
    generated: bool = False  # prefer the titles that `title --output` added to those it found
    usual_too: bool = False  # let a file without the named columns have the usual ones

    def needed_columns(self, columns: Sequence[str]) -> list[str]:
        """Those that make a row of names the header."""
        if self.documents:
            return self._columns(columns, self.text_field, TEXT_NAMES)
        return self._columns(columns, self.title_field, TITLE_NAMES)

    def _columns(
        self, columns: Sequence[str], named: Sequence[str], usual: Sequence[str]
    ) -> list[str]:
        return matching(columns, named or usual) or (
            matching(columns, usual) if self.usual_too else []
        )

    def fields(self, columns: Sequence[str]) -> tuple[str | None, str | None]:
        """The names of the document's column and the title's, where there are such."""
        texts = self.needed_columns(columns) if self.documents else []
        titles = self._columns(columns, self.title_field, TITLE_NAMES) if self.titles else []
        titles = [name for name in titles if name not in texts]
        if self.generated and (ours := list(filter(_GENERATED.fullmatch, columns))):
            titles = [max(ours, key=len)]
        for found, flag in ((texts, "--text-field"), (titles, "--title-field")):
            if len(found) > 1:
                raise UserError(
                    f"both {found[0]!r} and {found[1]!r} could be meant: choose one with {flag}. "
                    f"The columns are {_listed(columns)}"
                )
        return next(iter(texts), None), next(iter(titles), None)

    def missing_column(self, columns: Sequence[str]) -> UserError:
        if not columns:
            return UserError("it is empty")
        named, usual, flag = (
            (self.text_field, TEXT_NAMES, "--text-field")
            if self.documents
            else (self.title_field, TITLE_NAMES, "--title-field")
        )
        return UserError(
            f"no column is called any of {_listed(named or usual)}: name one with {flag}. "
            f"The columns are {_listed(columns)}"
        )


def records_from_rows(rows: Iterable[dict[str, Any]], options: ReadOptions) -> Iterator[Record]:
    columns: list[str] | None = None
    text = title = None
    for number, row in enumerate(rows, 1):
        if list(row) != columns:
            is_first, columns = columns is None, list(row)
            text, title = options.fields(columns)
            if is_first and not options.needed_columns(columns):
                raise options.missing_column(columns)
        heading = cell_text(row[title], f"the title of record {number}") if title else ""
        if title and title.lower() == "highlights":
            heading = heading.strip().partition("\n")[0]
        body = cell_text(row[text], f"the text of record {number}") if text else ""
        yield Record(body, heading, row)


def cell_text(value: Any, what: str) -> str:
    if isinstance(value, list | dict | bytes):
        raise UserError(f"{what} holds a {type(value).__name__}, not text")
    # pandas marks a missing value by NaN, which alone is unequal to itself.
    text = "" if value is None or (isinstance(value, float) and value != value) else str(value)
    require_size(len(text), what)
    return text


def require_size(characters: int, what: str) -> None:
    if characters > MAX_RECORD_CHARACTERS:
        raise UserError(f"{what} is longer than the limit of {MAX_RECORD_CHARACTERS:,} characters")


def matching(columns: Iterable[str], names: Sequence[str]) -> list[str]:
    columns = list(columns)
    wanted = {name.strip().lower() for name in names}
    found = [column for column in columns if column.strip().lower() in wanted]
    exact = [column for column in found if column in names]
    return exact if exact and len({name.lower() for name in found}) == 1 else found


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:30])
