"""JSON Lines and JSON arrays, streamed."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from fairseq_asada.errors import UserError
from fairseq_asada.records.record import ReadOptions, Record, records_from_rows, require_size
from fairseq_asada.records.streams import open_text

MAX_NESTING = 100
_BLOCK = 1 << 20
_GAP = re.compile(r"[\s,\ufeff]*")


def read_json(path: Path, options: ReadOptions) -> Iterator[Record]:
    with open_text(path) as stream:
        yield from records_from_rows(map(_row, _values(stream)), options)


def _row(value: Any) -> dict[str, Any]:
    if isinstance(value, str):
        return {"text": value}
    if not isinstance(value, dict):
        raise UserError(f"expected objects or strings, and found {json.dumps(value)[:40]}")
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        children = (x for item in level for x in (item.values() if type(item) is dict else item))
        level = [child for child in children if isinstance(child, dict | list)]
        if not level:
            return value
    raise RecursionError


def _values(stream: TextIO) -> Iterator[Any]:
    """Top-level values, with top-level arrays opened: either layout may have either suffix."""
    decoder = json.JSONDecoder(strict=False)
    buffer, position, lines_before, in_array = "", 0, 0, False
    while True:
        gap = _GAP.match(buffer, position)
        position = gap.end() if gap else position
        if buffer.startswith("]" if in_array else "[", position):
            position, in_array = position + 1, not in_array
            continue
        try:
            value, end = decoder.raw_decode(buffer, position)
        except json.JSONDecodeError as error:
            where = f"line {lines_before + error.lineno}"
            may_be_cut = error.msg.startswith("Unterminated") or len(buffer) - error.pos < 16
            require_size(len(buffer) - position, f"the record at {where}")
            more = stream.read(max(_BLOCK, len(buffer) - position)) if may_be_cut else ""
            if more:
                lines_before += buffer.count("\n", 0, position)
                buffer, position = buffer[position:] + more, 0
            elif position < len(buffer) or in_array:
                cause = "the file is cut off" if may_be_cut else error.msg
                raise UserError(f"{where} is not valid JSON: {cause}") from error
            else:
                return
        else:
            require_size(end - position, "a record")
            position = end
            yield value
