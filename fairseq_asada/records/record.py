"""A user's record, and how its document and title are found among its columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fairseq_asada.errors import UserError
from fairseq_asada.options import option

TEXT_NAMES = ("text", "body", "article", "content", "document")
TITLE_NAMES = ("title", "headline", "subject", "highlights")
MAX_RECORD_CHARACTERS = 20_000_000


class Record(NamedTuple):
    text: str
    title: str  # empty where there is none
    columns: dict[str, Any]  # all that the file had


def plain_record(text: str, title: str = "") -> Record:
    return Record(text, title, {"text": text, "title": title} if title else {"text": text})


@dataclass(frozen=True)
class ReadOptions:
    text_field: Sequence[str] = option(
        (), "column of the documents; repeat it if files differ", action="append"
    )
    title_field: Sequence[str] = option(
        (), "column of the titles; repeat it if files differ", action="append"
    )
    encoding: str = option("", "of text files that are not UTF-8 or UTF-16, such as cp1252")
    titles: bool = True  # off for a caller that needs none, which ambiguity must not stop

    def text_columns(self, columns: Iterable[str]) -> list[str]:
        return _matching(columns, self.text_field or TEXT_NAMES)

    def fields(self, columns: Sequence[str]) -> tuple[str | None, str | None]:
        """The names of the document's column and the title's, where there are such."""
        texts = self.text_columns(columns)
        titles = _matching(columns, self.title_field or TITLE_NAMES) if self.titles else []
        titles = [name for name in titles if name not in texts]
        for found, flag in ((texts, "--text-field"), (titles, "--title-field")):
            if len(found) > 1:
                raise UserError(
                    f"both {found[0]!r} and {found[1]!r} could be meant: choose one with {flag}. "
                    f"The columns are {_listed(columns)}"
                )
        return next(iter(texts), None), next(iter(titles), None)

    def no_text_column(self, columns: Sequence[str]) -> UserError:
        wanted = _listed(self.text_field or TEXT_NAMES)
        return UserError(
            f"no column is called any of {wanted}: name the documents' column with "
            f"--text-field. The columns are {_listed(columns)}"
        )


def records_from_rows(rows: Iterable[dict[str, Any]], options: ReadOptions) -> Iterator[Record]:
    columns: list[str] | None = None
    text = title = None
    for number, row in enumerate(rows, 1):
        if list(row) != columns:
            is_first, columns = columns is None, list(row)
            text, title = options.fields(columns)
            if text is None and is_first:
                raise options.no_text_column(columns)
        heading = _cell_text(row, title, number)
        if title and title.lower() == "highlights":
            heading = heading.strip().partition("\n")[0]
        yield Record(_cell_text(row, text, number), heading, row)


def _cell_text(row: dict[str, Any], column: str | None, number: int) -> str:
    value = row[column] if column else None
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n".join(value)
    if isinstance(value, list | dict | bytes):
        raise UserError(f"record {number}: {column!r} holds a {type(value).__name__}, not text")
    # pandas saves a missing value as NaN, which alone is unequal to itself.
    text = "" if value is None or value != value else str(value)
    require_size(len(text), f"record {number}")
    return text


def require_size(characters: int, what: str) -> None:
    if characters > MAX_RECORD_CHARACTERS:
        raise UserError(f"{what} is longer than the limit of {MAX_RECORD_CHARACTERS:,} characters")


def _matching(columns: Iterable[str], names: Sequence[str]) -> list[str]:
    columns = list(columns)
    wanted = {name.strip().lower() for name in names}
    found = [column for column in columns if column.strip().lower() in wanted]
    exact = [column for column in found if column in names]
    return exact if exact and len({name.lower() for name in found}) == 1 else found


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:30]) or "none"
