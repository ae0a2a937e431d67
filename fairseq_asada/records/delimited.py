"""CSV and TSV."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from fairseq_asada.errors import UserError
from fairseq_asada.records import tables
from fairseq_asada.records.fields import records_from_rows
from fairseq_asada.records.record import MAX_RECORD_CHARACTERS, ReadOptions, Record
from fairseq_asada.records.streams import bounded_lines, format_suffix, open_text


class Layout(NamedTuple):
    delimiter: str
    header_index: int = 0
    header: tables.Row = ()
    is_quoted: bool = True

    def split(self, lines: Iterable[str], strict: bool = True) -> Iterator[list[str]]:
        csv.field_size_limit(MAX_RECORD_CHARACTERS)
        reader = csv.reader(
            lines,
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.is_quoted else csv.QUOTE_NONE,
            strict=strict,
        )
        try:
            yield from reader
        except csv.Error as error:
            raise UserError(
                f"line {reader.line_num}: {error}; is a quotation mark unpaired?"
            ) from error


def read_delimited(path: Path, options: ReadOptions) -> Iterator[Record]:
    layout = layout_of(path, options)
    names = tables.column_names(layout.header)
    rows = _checked_rows(path, options, layout, str(path))
    yield from records_from_rows((tables.named_cells(row, names) for row in rows), options)


def layout_of(path: Path, options: ReadOptions) -> Layout:
    """The delimiter is the one that shows a header. Sniffing fails on long prose cells."""
    delimiters = "\t,;|" if format_suffix(path) == ".tsv" else ",;\t|"
    tops = [
        list(islice(Layout(mark).split(lines(path, options), False), tables.HEADER_SEARCH_ROWS))
        for mark in delimiters
    ]
    try:
        indices = tables.header_indices(tops, options)
    except UserError:
        # Split by a wrong delimiter, prose can look wider than the header does by the right one.
        tables.header_indices([top[:1] for top in tops], options)
        raise
    found = [
        Layout(mark, index, top[index])
        for mark, index, top in zip(delimiters, indices, tops, strict=True)
        if index is not None
    ]
    layout = min(found, key=lambda layout: (layout.header_index, -len(layout.header)))
    if layout.delimiter != "\t":
        return layout
    # Most programs write TSV with no quoting, but spreadsheets quote.
    unquoted = layout._replace(is_quoted=False)
    quoted_rows, plain_rows = (_count(path, options, way) for way in (layout, unquoted))
    if quoted_rows is None and plain_rows is not None:
        return unquoted
    if plain_rows not in (None, quoted_rows):
        raise UserError(
            f"it has {quoted_rows} records if quotation marks enclose cells, and {plain_rows} "
            "if they are text: save it as CSV or JSON Lines"
        )
    return layout


def lines(path: Path, options: ReadOptions) -> Iterator[str]:
    with open_text(path, options.encoding, newline="") as stream:
        yield from bounded_lines(stream)


def _checked_rows(
    path: Path, options: ReadOptions, layout: Layout, where: str = ""
) -> Iterator[tables.Row]:
    rows = layout.split(lines(path, options))
    for number, row in tables.numbered_rows(rows, layout.header_index, where):
        tables.require_width(number, row, layout.header)
        yield row


def _count(path: Path, options: ReadOptions, layout: Layout) -> int | None:
    """Records, or None if the file cannot be read in this way."""
    try:
        return sum(1 for _ in _checked_rows(path, options, layout))
    except UserError:
        return None
