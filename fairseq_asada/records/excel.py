"""Excel workbooks."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.records import tables
from fairseq_asada.records.fields import records_from_rows
from fairseq_asada.records.record import ReadOptions, Record


class Sheet(NamedTuple):
    part: str  # its file in the workbook's archive
    label: dict[str, str]  # a column that tells it from the other sheets, if there are any
    header_number: int
    names: list[str]
    hidden: set[int]
    rows: Iterator[tuple[int, tables.Row]]


def read_excel(path: Path, options: ReadOptions) -> Iterator[Record]:
    for sheet in sheets(path, options):
        rows = (tables.named_cells(row, sheet.names, sheet.hidden) for _, row in sheet.rows)
        yield from records_from_rows((sheet.label | row for row in rows), options)


def sheets(path: Path, options: ReadOptions) -> Iterator[Sheet]:
    """Every visible sheet that has a column of documents."""
    import openpyxl

    # It warns of what it would lose on saving, and it never saves a user's workbook.
    warnings.filterwarnings("ignore", module="openpyxl")
    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
        visible = [sheet for sheet in book if sheet.sheet_state == "visible"]
        if hidden_sheets := [sheet.title for sheet in book if sheet not in visible]:
            warn_once(f"{path}: hidden sheets, left out: {', '.join(hidden_sheets)}")
        if not visible:
            raise UserError("it has no visible sheet of cells")
        tops = [list(islice(_rows(sheet), tables.HEADER_SEARCH_ROWS)) for sheet in visible]
        headers = tables.header_indices(tops, options)
        several = sum(header is not None for header in headers) > 1
        for sheet, top, header in zip(visible, tops, headers, strict=True):
            if header is not None:
                hidden = _hidden_columns(path, sheet._worksheet_path)
                yield Sheet(
                    sheet._worksheet_path,
                    {"sheet": sheet.title} if several else {},
                    header + 1,
                    tables.column_names(top[header], hidden),
                    hidden,
                    tables.numbered_rows(_rows(sheet), header, f"{path}, sheet {sheet.title!r}"),
                )
            elif not all(map(tables.is_blank, top)):
                warn_once(
                    f"{path}: the sheet {sheet.title!r} has no documents' column, and is left out"
                )


def _rows(sheet: Any) -> Iterator[tables.Row]:
    from openpyxl.utils.escape import unescape  # Excel stores a carriage return as _x000D_

    sheet.reset_dimensions()  # some writers state a size that would drop rows
    for row in sheet.values:
        yield [unescape(cell) if isinstance(cell, str) else cell for cell in row]


def _hidden_columns(path: Path, part: str) -> set[int]:
    """openpyxl does not tell of them when it streams."""
    hidden: set[int] = set()
    with zipfile.ZipFile(path) as archive, archive.open(part) as stream:
        for _, element in ElementTree.iterparse(stream, ["start"]):
            if element.tag.endswith("}sheetData"):
                break
            if element.tag.endswith("}col") and element.get("hidden") in ("1", "true"):
                hidden.update(range(int(element.attrib["min"]), int(element.attrib["max"]) + 1))
    return hidden
