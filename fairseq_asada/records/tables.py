"""What CSV and Excel share: finding the header, and naming each row's cells."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.records.fields import missing_column, needed_columns
from fairseq_asada.records.record import ReadOptions

HEADER_SEARCH_ROWS = 30
Row = Sequence[Any]


class Column(str):
    """A unique name for a column whose heading is empty or repeated, or which is hidden."""

    heading: str
    is_hidden: bool


def header_indices(tops: Sequence[Sequence[Row]], options: ReadOptions) -> list[int | None]:
    """For each sheet, or each way to split a file, which of its first rows is the header."""
    for groups in (1, 2):
        found = [_header_index(top, options, groups) for top in tops]
        if any(index is not None for index in found):
            return found
    first_wide = max((row for top in tops for row in top), key=_width, default=[])
    raise missing_column(_texts(first_wide), options)


def _header_index(top: Sequence[Row], options: ReadOptions, groups: int) -> int | None:
    """A row that names the documents' column, with only captions above."""
    named = (i for i, row in enumerate(top) if needed_columns(_texts(row), options, groups))
    return next((i for i in named if all(_is_caption(r, top[i], options) for r in top[:i])), None)


def _is_caption(row: Row, below: Row, options: ReadOptions) -> bool:
    """Not so a header that lacks one name, above a record with a cell such as "Content"."""
    missing = _width(below) - _width(row)
    if missing != 1 or _width(row) < 2:
        return missing > 0
    pairs = zip_longest(_texts(row), _texts(below), fillvalue="")
    has_unnamed_index = any(cell.isdecimal() and not heading for heading, cell in pairs)
    return not (has_unnamed_index or needed_columns(_texts(row), options))


def _width(row: Row) -> int:
    """Filled cells, and the empty ones before them, where pandas leaves its index unnamed."""
    filled = [place for place, text in enumerate(_texts(row)) if text.strip()]
    if not filled:
        return 0
    return len(filled) + (filled[0] if len(filled) > 1 else min(filled[0], 1))


def _texts(row: Row) -> list[str]:
    return ["" if cell is None else str(cell) for cell in row]


def is_blank(row: Row) -> bool:
    return not any(text.strip() for text in _texts(row))


def column_names(header: Row, hidden: Collection[int] = ()) -> list[str]:
    """``hidden`` counts columns from 1."""
    names: list[str] = []
    for number, heading in enumerate(_texts(header), 1):
        name = heading or f"column {number}"
        while name in names:  # a space tells repeated names apart, and matching ignores it
            name += " "
        if name != heading or number in hidden:
            name = Column(name)
            name.heading, name.is_hidden = heading, number in hidden
        names.append(name)
    return names


def numbered_rows(rows: Iterable[Row], header: int, where: str = "") -> Iterator[tuple[int, Row]]:
    """The rows that are records. Those passed over are counted, if ``where`` names the table."""
    blank = last = 0
    for count, (number, row) in enumerate(
        (pair for pair in islice(enumerate(rows, 1), header + 1, None) if not is_blank(pair[1])), 1
    ):
        blank, last = number - header - 1 - count, number
        yield number, row
    if where and last and header:
        warn_once(f"{where}: rows above the header, left out: {header}")
    if where and blank:
        warn_once(f"{where}: empty rows, left out: {blank}")


def named_cells(row: Row, names: Sequence[str], hidden: Collection[int] = ()) -> dict[str, Any]:
    cells = dict(zip_longest(names, row[: len(names)]))
    if not is_blank(row[len(names) :]):  # notes beside the table
        beside = column_names([*names, *[""] * (len(row) - len(names))], hidden)
        extra = zip(beside[len(names) :], row[len(names) :], strict=True)
        cells.update((name, cell) for name, cell in extra if cell is not None)
    return cells


def require_width(number: int, row: Row, header: Row) -> None:
    least = max(place for place, heading in enumerate(header, 1) if heading)
    if len(row) < least or not is_blank(row[len(header) :]):
        raise UserError(
            f"row {number} has {len(row)} cells, and the header has {len(header)}: "
            "is a cell that holds the delimiter or a line break unquoted?"
        )
