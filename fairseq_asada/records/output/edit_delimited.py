"""A CSV or TSV file with our cells put in, and every other byte as it was."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fairseq_asada.records import delimited, tables
from fairseq_asada.records.output.cells import Cells, inert, readable
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.streams import create_like


def edit_delimited(
    source: Path, destination: Path, options: ReadOptions, samples: Cells, edits: Iterator[Cells]
) -> None:
    layout = delimited.layout_of(source, options)
    names = tables.column_names(layout.header)
    added = [keys[0] for keys in samples if keys[0] not in names]
    places = {name: place for place, name in enumerate([*names, *added])}
    with create_like(source, destination, options.encoding) as stream:
        for index, (row, text) in enumerate(_rows_as_written(source, options, layout)):
            if index < layout.header_index or tables.is_blank(row):
                stream.write(text)
                continue
            is_header = index == layout.header_index
            ours = {(name,): name for name in added} if is_header else next(edits)
            cells = _cells_as_written(row, text, layout)
            ending = text[len(layout.delimiter.join(cells)) :]
            # Our columns follow the header's last, and any empty cells past that follow ours.
            cells += [""] * (len(names) - len(cells) if added or ours else 0)
            cells[len(names) : len(names)] = [""] * len(added)
            for (name,), value in ours.items():
                cells[places[name]] = _written(value, layout)
            stream.write(layout.delimiter.join(cells) + ending)


def _rows_as_written(
    path: Path, options: ReadOptions, layout: delimited.Layout
) -> Iterator[tuple[list[str], str]]:
    read: list[str] = []

    def lines() -> Iterator[str]:
        for line in delimited.lines(path, options):
            read.append(line)
            yield line

    for row in layout.split(lines()):
        yield row, "".join(read)
        read.clear()


def _cells_as_written(row: list[str], text: str, layout: delimited.Layout) -> list[str]:
    cells, start = [], 0
    for cell in row:
        cells.append(_quoted(cell) if layout.is_quoted and text.startswith('"', start) else cell)
        start += len(cells[-1]) + 1
    return cells


def _written(value: Any, layout: delimited.Layout) -> str:
    text = "" if value is None else " ".join(str(inert(readable(value))).split())
    # Whichever of these a spreadsheet splits at, no formula may start after it.
    needs_quotes = r'^"' if layout.delimiter == "\t" else r'[",;|]'
    return _quoted(text) if layout.is_quoted and re.search(needs_quotes, text) else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
