"""A workbook with our cells put in, and all else as it was.

The sheets' XML is edited, since saving through openpyxl would lose charts and formulas' values.
"""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries
from openpyxl.xml.constants import MAX_COLUMN, SHEET_MAIN_NS

from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.records.excel import Sheet, sheets
from fairseq_asada.records.output.cells import Cells, excel_text, readable
from fairseq_asada.records.record import ReadOptions

_NS = f"{{{SHEET_MAIN_NS}}}"


def edit_excel(
    source: Path, destination: Path, options: ReadOptions, samples: Cells, edits: Iterator[Cells]
) -> None:
    with zipfile.ZipFile(source) as book, zipfile.ZipFile(destination, "w") as output:
        edited: dict[str, bytes] = {}
        for sheet in sheets(source, options):
            cells = {number: next(edits) for number, _ in sheet.rows}
            parts = {name: _parsed(book, name) for name in [sheet.part, *_table_parts(book, sheet)]}
            if formulas := _edit_sheet(sheet, cells, *parts.values()):
                warn_once(f"{source}: empty titles that are formulas, left unfilled: {formulas}")
            for name, root in parts.items():
                edited[name] = etree.tostring(root, encoding="UTF-8", standalone=True)
        for entry in book.infolist():
            output.writestr(entry, edited.get(entry.filename) or book.read(entry))


def _parsed(book: zipfile.ZipFile, name: str) -> Any:
    return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False))


def _table_parts(book: zipfile.ZipFile, sheet: Sheet) -> list[str]:
    links = get_rels_path(sheet.part)
    linked = get_dependents(book, links) if links in book.namelist() else []
    return [link.target for link in linked if link.Type.endswith("/table")]


def _edit_sheet(sheet: Sheet, edits: dict[int, Cells], root: Any, *tables: Any) -> int:
    """Returns how many cells were left alone because they hold formulas."""
    rows = _numbered(root.find(f"{_NS}sheetData"))
    columns = {name: number for number, name in enumerate(sheet.names, 1)}
    written = dict.fromkeys(name for cells in edits.values() for (name,) in cells)
    last = _last_used_column(root, rows)
    free = (n for n in range(last + 1, MAX_COLUMN + 1) if n not in sheet.hidden)
    if MAX_COLUMN in sheet.hidden:  # everything beside the table is
        free = (n for n in range(last + 1, MAX_COLUMN + 1))
    added = {name: next(free, 0) for name in written if name not in columns}
    if 0 in added.values():
        raise UserError("a sheet has no free column for the titles: write .csv or .jsonl")
    columns |= added

    header = rows[sheet.header_number]
    style = [cell for cell in header if len(cell)][-1].get("s")
    for name, column in added.items():
        cell = _cell(header, sheet.header_number, column)
        _write(cell, name)
        if style:
            cell.set("s", style)
    formulas = 0
    for number, cells in edits.items():
        for (name,), value in cells.items():
            cell = _cell(rows[number], number, columns[name])
            if cell.find(f"{_NS}f") is None:
                _write(cell, readable(value))
            else:
                formulas += 1
    if added:
        _extend_ranges(sheet, added, root, tables)
    return formulas


def _numbered(parent: Any) -> dict[int, Any]:
    """Rows by number, or a row's cells by column. One with no address follows the one before."""
    found, number = {}, 0
    for element in parent.iterchildren(f"{_NS}row", f"{_NS}c"):
        address = element.get("r") or str(number + 1)
        number = int(address) if address.isdecimal() else coordinate_to_tuple(address)[1]
        found[number] = element
    return found


def _last_used_column(root: Any, rows: dict[int, Any]) -> int:
    filled = (n for row in rows.values() for n, cell in _numbered(row).items() if len(cell))
    merged = (range_boundaries(span.get("ref"))[2] for span in root.iter(f"{_NS}mergeCell"))
    return max(max(filled), max(merged, default=0))


def _cell(row: Any, number: int, column: int) -> Any:
    cells = _numbered(row)
    if column not in cells:
        cells[column] = row.makeelement(f"{_NS}c", r=f"{get_column_letter(column)}{number}")
        row.insert(sum(other < column for other in cells), cells[column])
        row.attrib.pop("spans", None)  # a hint, which is no longer true
    return cells[column]


def _write(cell: Any, value: Any) -> None:
    del cell[:]
    cell.attrib.pop("t", None)
    if isinstance(value, int | float):
        etree.SubElement(cell, f"{_NS}v").text = str(value)
    elif value:
        cell.set("t", "inlineStr")  # never a formula
        etree.SubElement(etree.SubElement(cell, f"{_NS}is"), f"{_NS}t").text = excel_text(value)


def _extend_ranges(sheet: Sheet, added: dict[str, int], root: Any, tables: Any) -> None:
    """Sorting a table or a filter that ends before our columns would part rows from titles."""
    first, last = min(added.values()), max(added.values())

    def extend(element: Any) -> None:
        left, top, _, bottom = range_boundaries(element.get("ref"))
        element.set("ref", f"{get_column_letter(left)}{top}:{get_column_letter(last)}{bottom}")

    def is_beside(element: Any) -> bool:
        _, top, right, _ = range_boundaries(element.get("ref", "A1"))
        is_next = right == first - 1 and last - first < len(added)
        return is_next and top == sheet.header_number

    for size in root.findall(f"{_NS}dimension"):
        if (range_boundaries(size.get("ref"))[2] or last) < last:
            extend(size)
    for element in filter(is_beside, root.findall(f"{_NS}autoFilter")):
        extend(element)
    for table in filter(is_beside, tables):
        if table.get("tableType") or table.get("headerRowCount") == "0":
            continue  # its columns come from a query, or have no names
        for element in (table, *table.findall(f"{_NS}autoFilter")):
            extend(element)
        columns = table.find(f"{_NS}tableColumns")
        for number, name in enumerate(added, max(int(c.get("id")) for c in columns) + 1):
            etree.SubElement(columns, f"{_NS}tableColumn", id=str(number), name=name)
        columns.set("count", str(len(columns)))
