"""CSV, TSV, Excel and Parquet."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from fairseq_asada.errors import UserError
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
    if delimiter == "\t" and not _parses(rows(delimiter, strict=True)):
        dialect = {"quoting": csv.QUOTE_NONE}  # most programs write TSV with no quoting
    yield from records_from_rows(_named(rows(delimiter, **dialect), header), options)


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
        for sheet, header in zip(book, headers, strict=True):
            if header is not None:
                yield from records_from_rows(_named(sheet.values, header), options)
    finally:
        book.close()


def read_parquet(path: Path, options: ReadOptions) -> Iterator[Record]:
    import pyarrow.parquet

    batches = pyarrow.parquet.ParquetFile(path).iter_batches(1024)
    yield from records_from_rows((row for batch in batches for row in batch.to_pylist()), options)


def _names(row: Row) -> list[str]:
    return ["" if cell is None else str(cell) for cell in row]


def _is_blank(row: Row) -> bool:
    return not "".join(_names(row)).strip()


def _header_index(top: Sequence[Row], options: ReadOptions) -> int | None:
    """The first row to name the documents' column; a caption may stand above it."""
    return next((i for i, row in enumerate(top) if options.text_columns(_names(row))), None)


def _no_header(rows: Sequence[Row], options: ReadOptions) -> UserError:
    widest = max(rows, key=lambda row: sum(map(bool, _names(row))), default=[])
    return options.no_text_column(_names(widest))


def _parses(rows: Iterable[Row]) -> bool:
    try:
        for _ in rows:
            pass
    except UserError:
        return False
    return True


def _named(rows: Iterable[Row], header: int) -> Iterator[dict[str, Any]]:
    numbered = islice(enumerate(rows, 1), header, None)
    names = [name or f"column {i}" for i, name in enumerate(_names(next(numbered)[1]), 1)]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise UserError(f"two columns are called {repeated[0]!r}: rename one")
    for number, row in numbered:
        if not _is_blank(row[len(names) :]):
            raise UserError(
                f"row {number} has {len(row)} cells, and the header has {len(names)}: "
                "is a cell that holds the delimiter unquoted?"
            )
        if not _is_blank(row):
            yield dict(zip_longest(names, row[: len(names)]))
