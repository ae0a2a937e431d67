"""A JSON file with our values put in, and every other byte as it was."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from fairseq_asada.records.fields import with_value
from fairseq_asada.records.json_files import DECODER, first_line
from fairseq_asada.records.json_wrappers import Unwrapper
from fairseq_asada.records.output.cells import Cells, json_text
from fairseq_asada.records.record import Keys, ReadOptions
from fairseq_asada.records.streams import create_like, open_text

# The file has been read once already, so it is known to be valid.
_NEXT = re.compile(r"[^\s,:\ufeff]")


class Span(NamedTuple):
    start: int
    end: int


def edit_json(
    source: Path, destination: Path, options: ReadOptions, samples: Cells, edits: Iterator[Cells]
) -> None:
    with open_text(source) as stream, create_like(source, destination) as output:
        head, is_lines = first_line(stream)
        texts = [head if is_lines else head + stream.read()]
        while line := stream.readline():  # as far as a second value, if there is one
            texts.append(line)
            if _NEXT.search(line):
                break
        tops = (span for text in texts for span in _spans(text, 0))
        is_array = texts[0].lstrip().startswith("[")
        unwrapper = Unwrapper(options, not is_array and len(list(islice(tops, 2))) == 1)
        for text in chain(texts, stream):
            copied = 0
            for start, end in _record_spans(text, unwrapper):
                output.write(text[copied:start] + _edited(text[start:end], next(edits)))
                copied = end
            output.write(text[copied:])


def _record_spans(text: str, unwrapper: Unwrapper) -> Iterator[Span]:
    position = 0
    while found := _NEXT.search(text, position):
        start = found.start()
        if found[0] in "[]":  # a large array is never decoded as a whole
            position = start + 1
            for span in _spans(text, position) if found[0] == "[" else ():
                yield span
                position = span.end
            continue
        value, position = DECODER.raw_decode(text, start)
        keys = unwrapper.list_keys(value) if isinstance(value, dict) else ()
        for key in keys:
            start = _members(text, start)[key][1].start
        yield from _spans(text, start + 1) if keys else [Span(start, position)]


def _spans(text: str, position: int) -> Iterator[Span]:
    """The keys and values from ``position`` to the end of their array, object or text."""
    while (found := _NEXT.search(text, position)) and found[0] not in "]}":
        position = DECODER.raw_decode(text, found.start())[1]
        yield Span(found.start(), position)


def _members(text: str, start: int) -> dict[str, tuple[Span, Span]]:
    spans = list(_spans(text, start + 1))
    pairs = zip(spans[::2], spans[1::2], strict=True)
    return {DECODER.raw_decode(text, key.start)[0]: (key, value) for key, value in pairs}


def _edited(record: str, cells: Cells) -> str:
    if record.startswith('"'):
        record = f'{{"text": {record}}}'
    for keys, value in cells.items():
        record = _with_value(record, keys, value)
    return record


def _with_value(text: str, keys: Keys, value: Any) -> str:
    members = _members(text, 0) if keys and text.startswith("{") else {}
    if not members:
        return json_text(with_value({}, keys, value))
    if keys[0] in members:
        start, end = members[keys[0]][1]
        return text[:start] + _with_value(text[start:end], keys[1:], value) + text[end:]
    # A new member is spaced as the last one is.
    key, last = max(members.values())
    colon = text[key.end : last.start]
    space = text[len(text[: key.start].rstrip()) : key.start] or colon.partition(":")[2]
    member = json_text(keys[0]) + colon + json_text(with_value({}, keys[1:], value))
    return f"{text[: last.end]},{space}{member}{text[last.end :]}"
