"""CSV, TSV, Excel and Parquet."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.records.record import (
    MAX_RECORD_CHARACTERS,
    ReadOptions,
    Record,
    records_from_rows,
)
from fairseq_asada.records.streams import bounded_lines, format_suffix, open_text

HEADER_SEARCH_ROWS = 30
Row = Sequence[Any]


def read_delimited(path: Path, options: ReadOptions) -> Iterator[Record]:
    csv.field_size_limit(MAX_RECORD_CHARACTERS)

    def rows(delimiter: str, **dialect: Any) -> Iterator[Row]:
        with open_text(path, options.encoding, newline="") as stream:
            reader = csv.reader(bounded_lines(stream), delimiter=delimiter, **dialect)
            try:
                yield from reader
            except csv.Error as error:
                raise UserError(
                    f"line {reader.line_num}: {error}; is a quotation mark unpaired?"
                ) from error

    # The delimiter is the one that shows a header. Sniffing fails on long prose cells.
    delimiters = "\t,;|" if format_suffix(path) == ".tsv" else ",;\t|"
    tops = {mark: list(islice(rows(mark), HEADER_SEARCH_ROWS)) for mark in delimiters}
    headers = {mark: _header_index(top, options) for mark, top in tops.items()}
    found = [(index, -len(tops[m][index]), m) for m, index in headers.items() if index is not None]
    if not found:
        raise _no_header([row for top in tops.values() for row in top[:1]], options)
    header, _, delimiter = min(found, key=lambda candidate: candidate[:2])
    dialect: dict[str, Any] = {"strict": True}
    if delimiter == "\t":  # most programs write TSV with no quoting, but spreadsheets quote
        unquoted = {"quoting": csv.QUOTE_NONE}
        quoted_rows, plain_rows = (_count(rows("\t", **d), header) for d in (dialect, unquoted))
        if quoted_rows is None and plain_rows is not None:
            dialect = unquoted
        elif plain_rows not in (None, quoted_rows):
            raise UserError(
                f"it has {quoted_rows} records if quotation marks enclose cells, and {plain_rows} "
                "if they are text: save it as CSV or JSON Lines"
            )
    yield from records_from_rows(_named(rows(delimiter, **dialect), header, True), options)


def read_excel(path: Path, options: ReadOptions) -> Iterator[Record]:
    """Every sheet that has a column of documents."""
    import openpyxl

    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    try:
        for sheet in book:
            sheet.reset_dimensions()  # some writers state a size that would drop rows
        tops = [list(islice(sheet.values, HEADER_SEARCH_ROWS)) for sheet in book]
        headers = [_header_index(top, options) for top in tops]
        if all(header is None for header in headers):
            raise _no_header([row for top in tops for row in top], options)
        several = sum(header is not None for header in headers) > 1
        for sheet, top, header in zip(book, tops, headers, strict=True):
            if header is not None:
                rows = _named(sheet.values, header, False)
                label = {"sheet": sheet.title} if several else {}
                yield from records_from_rows((label | row for row in rows), options)
            elif not all(map(_is_blank, top)):
                warn_once(
                    f"{path}: the sheet {sheet.title!r} has no documents' column, and is left out"
                )
    finally:
        book.close()


def read_parquet(path: Path, options: ReadOptions) -> Iterator[Record]:
    import pyarrow.parquet

    batches = pyarrow.parquet.ParquetFile(path).iter_batches(1024)
    yield from records_from_rows((row for batch in batches for row in batch.to_pylist()), options)


def _names(row: Row) -> list[str]:
    return ["" if cell is None else str(cell) for cell in row]


def _filled(row: Row) -> int:
    return sum(bool(name.strip()) for name in _names(row))


def _is_blank(row: Row) -> bool:
    return not _filled(row)


def _header_index(top: Sequence[Row], options: ReadOptions) -> int | None:
    """A row that names the documents' column, with only narrower rows, such as captions, above."""
    named = (i for i, row in enumerate(top) if options.needed_columns(_names(row)))
    return next((i for i in named if all(_filled(row) < _filled(top[i]) for row in top[:i])), None)


def _no_header(rows: Sequence[Row], options: ReadOptions) -> UserError:
    return options.missing_column(_names(max(rows, key=_filled, default=[])))


def _count(rows: Iterable[Row], header: int) -> int | None:
    """Records, or None if the file cannot be read in this way."""
    try:
        return sum(1 for _ in _named(rows, header, True))
    except UserError:
        return None


def _named(rows: Iterable[Row], header: int, is_delimited: bool) -> Iterator[dict[str, Any]]:
    numbered = islice(enumerate(rows, 1), header, None)
    names: list[str] = []
    heading = _names(next(numbered)[1])
    for number, name in enumerate(heading, 1):
        # Exports repeat names. A space tells them apart, and matching ignores it.
        while name and name in names:
            name += " "
        names.append(name or f"column {number}")
    least = max(i for i, name in enumerate(heading, 1) if name)
    for number, row in numbered:
        if _is_blank(row):
            continue
        if is_delimited and (len(row) < least or not _is_blank(row[len(names) :])):
            raise UserError(
                f"row {number} has {len(row)} cells, and the header has {len(names)}: "
                "is a cell that holds the delimiter or a line break unquoted?"
            )
        beside = {f"column {i}": c for i, c in enumerate(row, 1) if i > len(names) and c}
        yield dict(zip_longest(names, row[: len(names)])) | beside
