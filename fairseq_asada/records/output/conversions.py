"""Records written as a new file, in which every cell is guarded against formulas."""

import csv
import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fairseq_asada.errors import UserError
from fairseq_asada.records.output.arrow import typed_array
from fairseq_asada.records.output.cells import excel_text, flat, inert, json_text, readable
from fairseq_asada.records.record import cell_text
from fairseq_asada.records.streams import create_text, format_suffix

EXCEL_ROWS = 1_048_576


class Table(NamedTuple):
    columns: list[str]
    ours: set[str]
    rows: Iterable[dict[str, Any]]
    inputs: Sequence[Path]

    def grid(self) -> Iterator[list[Any]]:
        yield [getattr(column, "heading", column) for column in self.columns]
        for row in self.rows:
            yield [(readable if c in self.ours else flat)(row.get(c)) for c in self.columns]


def _write_json_lines(path: Path, table: Table) -> None:
    with create_text(path) as stream:
        stream.writelines(json_text(row) + "\n" for row in table.rows)


def _write_json(path: Path, table: Table) -> None:
    with create_text(path) as stream:
        stream.write("[")
        for index, row in enumerate(table.rows):
            stream.write(("," if index else "") + "\n" + json_text(row))
        stream.write("\n]\n")


def _write_delimited(path: Path, table: Table) -> None:
    with create_text(path, "utf-8-sig") as stream:  # without the mark, Excel garbles accents
        writer = csv.writer(stream, delimiter="\t" if format_suffix(path) == ".tsv" else ",")
        writer.writerows(map(inert, cells) for cells in table.grid())


def _write_excel(path: Path, table: Table) -> None:
    import openpyxl
    from openpyxl.cell.cell import TIME_TYPES, WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        exact = isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15)
        is_time = isinstance(value, TIME_TYPES) and not getattr(value, "tzinfo", None)
        is_early = isinstance(value, datetime.date) and value.year < 1900  # Excel has no such day
        if value is None or exact or (is_time and not is_early):
            return value
        written = WriteOnlyCell(sheet, excel_text(str(value)))
        written.data_type = "s"  # never a formula
        return written

    try:
        for number, cells in enumerate(table.grid(), 1):
            if number > EXCEL_ROWS:
                raise UserError("there are too many rows for Excel: write .csv or .jsonl")
            sheet.append([cell(value) for value in cells])
    finally:
        book.save(path)  # also ends the sheet's own temporary file


def _write_parquet(path: Path, table: Table) -> None:
    import pyarrow.parquet

    types = {
        field.name: field.type
        for shard in table.inputs
        if format_suffix(shard) == ".parquet"
        for field in pyarrow.parquet.read_schema(shard)
    }
    held = list(table.rows)  # a column's type depends on all its values
    arrays = [
        typed_array(name, [row.get(name) for row in held], types.get(name))
        for name in table.columns
    ]
    names = [cell_text(name, "a column's name") for name in table.columns]
    pyarrow.parquet.write_table(pyarrow.table(arrays, names), path)


WRITERS: dict[str, Callable[[Path, Table], None]] = {
    ".jsonl": _write_json_lines,
    ".ndjson": _write_json_lines,
    ".json": _write_json,
    ".csv": _write_delimited,
    ".tsv": _write_delimited,
    ".xlsx": _write_excel,
    ".parquet": _write_parquet,
}
