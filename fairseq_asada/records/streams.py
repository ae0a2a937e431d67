"""Files as text, compressed or not."""

import bz2
import codecs
import gzip
import io
import json
import lzma
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TextIO

from fairseq_asada.errors import UserError
from fairseq_asada.records.record import MAX_RECORD_CHARACTERS, require_size

COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def format_suffix(path: Path) -> str:
    """ ".jsonl" for "train.JSONL.gz"."""
    suffix = path.suffix.lower()
    return Path(path.stem).suffix.lower() if suffix in COMPRESSED else suffix


def open_bytes(path: Path, mode: str = "rb") -> Any:
    return COMPRESSED.get(path.suffix.lower(), open)(path, mode)


def open_text(path: Path, encoding: str = "", newline: str = "\n") -> TextIO:
    return as_text(open_bytes(path), encoding, newline)


def create_text(path: Path, encoding: str = "utf-8") -> TextIO:
    return io.TextIOWrapper(open_bytes(path, "wb"), encoding, "backslashreplace", newline="")


def create_like(source: Path, path: Path, encoding: str = "") -> TextIO:
    """A new file in the encoding of ``source``, with its byte-order mark."""
    with open_text(source, encoding) as original:
        encoding, start = original.encoding, original.buffer.read(4)
    if encoding not in ("utf-16", "utf-32"):
        return create_text(path, encoding)
    # These two codecs would write in this machine's byte order.
    order = "le" if start.startswith(codecs.BOM_LE) else "be"
    stream = create_text(path, f"{encoding}-{order}")
    stream.write("\ufeff")
    return stream


def as_text(binary: Any, encoding: str, newline: str = "\n") -> TextIO:
    """By default only a line feed ends a line, so that no other break can split a document."""
    marked = json.detect_encoding(binary.peek(4)[:4])  # by the byte-order mark, or else "utf-8"
    return io.TextIOWrapper(
        binary, encoding if encoding and marked == "utf-8" else marked, newline=newline
    )


def bounded_lines(stream: TextIO) -> Iterator[str]:
    """Lines with their endings, never holding more than one record's limit."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_RECORD_CHARACTERS + 1), ""), 1):
        require_size(len(line), f"line {number}")
        yield line


def document_lines(stream: TextIO) -> Iterator[str]:
    for number, line in enumerate(bounded_lines(stream), 1):
        if number == 1 and line.endswith("\r") and line.count("\r") > 1:
            raise UserError("lines end in carriage returns alone: save the file with line feeds")
        if "\0" in line[:1000] and number == 1:
            raise UserError("this is binary data, not text")
        yield line.rstrip("\r\n")


def read_whole(path: Path, encoding: str) -> str:
    with open_text(path, encoding) as stream:
        text = stream.read(MAX_RECORD_CHARACTERS + 1)
    require_size(len(text), "the document")
    return text
