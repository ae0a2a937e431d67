"""JSON Lines, JSON arrays and wrapped JSON. Any of them may have any of the suffixes."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from fairseq_asada.errors import UserError
from fairseq_asada.records.fields import records_from_rows, value_at
from fairseq_asada.records.json_wrappers import Unwrapper
from fairseq_asada.records.record import MAX_RECORD_CHARACTERS, ReadOptions, Record, require_size
from fairseq_asada.records.streams import bounded_lines, format_suffix, open_text

MAX_NESTING = 100
MAX_WRAPPER_CHARACTERS = 10 * MAX_RECORD_CHARACTERS
# Up to this size a file is left to `json`, which is faster than ijson and takes Python's NaN.
_STREAMED_FROM = MAX_RECORD_CHARACTERS
_BLOCK = 1 << 20
DECODER = json.JSONDecoder(strict=False)
_CONTENT = re.compile(r"[^\s,\ufeff]")


def read_json(path: Path, options: ReadOptions) -> Iterator[Record]:
    with open_text(path) as stream:
        values = _values(stream, format_suffix(path))
        first = list(islice(values, 2))
        unwrapper = Unwrapper(options, is_one_value=len(first) == 1)
        rows = (_row(item) for value in chain(first, values) for item in _items(value, unwrapper))
        first_row = list(islice(rows, 1))  # shows which list the names are relative to
        yield from records_from_rows(chain(first_row, rows), unwrapper.record_options())


def _items(value: Any, unwrapper: Unwrapper) -> list[Any]:
    if isinstance(value, dict) and (keys := unwrapper.list_keys(value)):
        value = value_at(value, keys)
    return value if isinstance(value, list) else [value]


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


def _values(stream: TextIO, suffix: str) -> Iterator[Any]:
    head, is_lines = first_line(stream)
    texts: Iterable[str] = chain([head], bounded_lines(stream))
    if not is_lines:
        head += stream.read(_STREAMED_FROM)
        if len(head) >= _STREAMED_FROM:
            yield from _streamed(head, stream, suffix)
            return
        texts = [head]
    lines_before = 0
    for text in texts:
        try:
            yield from (value for value, _, _ in top_values(text))
        except json.JSONDecodeError as error:
            is_cut = error.msg.startswith("Unterminated") or not text[error.pos :].strip()
            line = lines_before + text.count("\n", 0, min(error.pos, len(text) - 1)) + 1
            cause = "it is cut off" if is_cut else error.msg
            raise UserError(f"line {line} is not valid JSON: {cause}") from error
        lines_before += text.count("\n")


def first_line(stream: TextIO) -> tuple[str, bool]:
    """The text to the end of the first line that is not blank, and whether that is whole JSON."""
    lines = []
    while line := stream.readline(_STREAMED_FROM):
        lines.append(line)
        if _CONTENT.search(line):
            break
    try:
        return "".join(lines), bool(list(top_values(line)))
    except json.JSONDecodeError:
        return "".join(lines), False


def top_values(text: str) -> Iterator[tuple[Any, int, int]]:
    """Each value, with its start and end."""
    end = 0
    while start := _CONTENT.search(text, end):
        value, end = DECODER.raw_decode(text, start.start())
        yield value, start.start(), end


def _streamed(head: str, stream: TextIO, suffix: str) -> Iterator[Any]:
    """An array comes as lists of one item each."""
    import ijson

    backend = ijson.get_backend("python")  # the C one garbles or refuses half of an emoji
    is_array = head.lstrip().startswith("[")
    may_wrap = suffix == ".json" and not is_array
    limit = MAX_WRAPPER_CHARACTERS if may_wrap else MAX_RECORD_CHARACTERS
    count = unfinished = 0

    def events() -> Iterator[tuple[str, str, Any]]:
        nonlocal unfinished
        found = ijson.sendable_list()
        parser = backend.parse_coro(found, use_float=True, multiple_values=True)
        start = io.StringIO(head)
        try:
            while block := start.read(_BLOCK) or stream.read(_BLOCK):
                require_size(unfinished - _BLOCK, "a record or a wrapper of records", limit)
                unfinished += len(block)
                parser.send(block.encode())
                if is_array and any(not at and "array" not in kind for at, kind, _ in found):
                    raise UserError("an array is followed by a value of another kind")
                yield from found
                found.clear()
            parser.close()
            yield from found
        finally:
            with suppress(ijson.JSONError):  # left open, it would print a traceback
                parser.close()

    try:
        for value in backend.items(events(), "item" if is_array else ""):
            count, unfinished = count + 1, 0
            yield [value] if is_array else value
    except (ijson.JSONError, json.JSONDecodeError) as error:
        raise UserError(f"it is cut off or not valid JSON past record {count}: {error}") from error
