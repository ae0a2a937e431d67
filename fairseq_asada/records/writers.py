"""Records written back with a title added."""

import csv
import datetime
import json
import pickle
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from fairseq_asada.errors import UserError
from fairseq_asada.files import atomic
from fairseq_asada.records.record import Record
from fairseq_asada.records.streams import COMPRESSED, format_suffix

Rows = Iterable[dict[str, Any]]
EXCEL_CELL_CHARACTERS, EXCEL_ROWS = 32_767, 1_048_576
_FORMULA = re.compile(r"[\t\r]|\s*(?![-+]\d[\d.,]*(?:[eE][-+]?\d+)?%?$)[-=+@]")


def write_titled(destination: Path, titled: Iterable[tuple[Record, str]]) -> str:
    """Write every record with its new title, and return the name of the titles' column."""
    writer = _WRITERS.get(format_suffix(destination))
    is_binary = writer in (_write_excel, _write_parquet)
    if writer is None or (is_binary and destination.suffix.lower() in COMPRESSED):
        raise UserError(f"{destination}: the output must end in one of {', '.join(_WRITERS)}")
    # A table needs all its columns before its first row, so rows wait on disk.
    with atomic(destination) as path, tempfile.TemporaryFile(dir=path.parent) as spool:
        columns: dict[str, None] = {}
        count = 0
        for record, title in titled:
            columns.update(dict.fromkeys(record.columns))
            pickle.dump((record.columns, title), spool)
            count += 1
        name = "title"
        while name in {column.strip().lower() for column in columns}:
            name = f"generated_{name}"

        def rows() -> Iterator[dict[str, Any]]:
            spool.seek(0)
            for _ in range(count):
                row, title = pickle.load(spool)
                yield {**row, name: title}

        writer(path, [*columns, name], rows())
    return name


def _open(path: Path, encoding: str = "utf-8") -> TextIO:
    opener = COMPRESSED.get(path.suffix.lower(), open)
    return opener(path, "wt", encoding=encoding, errors="backslashreplace", newline="")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _write_json_lines(path: Path, columns: list[str], rows: Rows) -> None:
    # Some readers end a line at these, so they are written as escapes.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    with _open(path) as stream:
        stream.writelines(_json(row).translate(breaks) + "\n" for row in rows)


def _write_json(path: Path, columns: list[str], rows: Rows) -> None:
    with _open(path) as stream:
        stream.write("[")
        stream.writelines(("," if i else "") + "\n" + _json(row) for i, row in enumerate(rows))
        stream.write("\n]\n")


def _table(columns: list[str], rows: Rows) -> Iterator[list[Any]]:
    yield list(columns)
    for row in rows:
        cells = map(row.get, columns)
        yield [_json(cell) if isinstance(cell, dict | list) else cell for cell in cells]


def _write_delimited(path: Path, columns: list[str], rows: Rows) -> None:
    def inert(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

    with _open(path, "utf-8-sig") as stream:  # without the mark, Excel garbles accents
        writer = csv.writer(stream, delimiter="\t" if format_suffix(path) == ".tsv" else ",")
        writer.writerows(map(inert, cells) for cells in _table(columns, rows))


def _write_excel(path: Path, columns: list[str], rows: Rows) -> None:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        exact = isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15)
        is_date = isinstance(value, datetime.date) and not getattr(value, "tzinfo", None)
        if value is None or exact or is_date:
            return value
        text = ILLEGAL_CHARACTERS_RE.sub(lambda match: f"_x{ord(match[0]):04X}_", str(value))
        if len(text) > EXCEL_CELL_CHARACTERS:
            raise UserError("a text is too long for an Excel cell: write .csv or .jsonl")
        written = WriteOnlyCell(sheet, text)
        written.data_type = "s"  # never a formula
        return written

    try:
        for number, cells in enumerate(_table(columns, rows), 1):
            if number > EXCEL_ROWS:
                raise UserError("there are too many rows for Excel: write .csv or .jsonl")
            sheet.append([cell(value) for value in cells])
    finally:
        book.save(path)  # also ends the sheet's own temporary file


def _write_parquet(path: Path, columns: list[str], rows: Rows) -> None:
    import pyarrow
    import pyarrow.parquet

    held = list(rows)  # a column's type depends on all its values
    try:
        table = pyarrow.table({column: [row.get(column) for row in held] for column in columns})
        pyarrow.parquet.write_table(table, path)
    except (pyarrow.ArrowException, OverflowError) as error:
        raise UserError(f"Parquet cannot hold these columns ({error}): write .jsonl") from error


_WRITERS: dict[str, Callable[[Path, list[str], Rows], None]] = {
    ".jsonl": _write_json_lines,
    ".json": _write_json,
    ".csv": _write_delimited,
    ".tsv": _write_delimited,
    ".xlsx": _write_excel,
    ".parquet": _write_parquet,
}
