"""Print one title for each document, in order."""

import argparse
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from fairseq_asada.cli.arguments import add_flags, add_threads_flag, from_flags, positive
from fairseq_asada.errors import UserError
from fairseq_asada.parallel import chunked
from fairseq_asada.records.record import ReadOptions, Record, plain_record
from fairseq_asada.records.sources import find_sources, reading
from fairseq_asada.records.streams import as_text, document_lines
from fairseq_asada.records.writers import write_titled


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL_DIR")
    parser.add_argument(
        "paths",
        type=Path,
        nargs="*",
        metavar="PATH",
        help="files or folders (default: standard input, one document a line)",
    )
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="write the records back, with titles added"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    parser.add_argument("--beam", type=positive, metavar="N", help="1 is fastest")
    parser.add_argument("--title-length", type=float, metavar="WORDS", help="words to aim at")
    add_flags(parser, ReadOptions)
    add_threads_flag(parser)


def main(args: argparse.Namespace) -> None:
    options = from_flags(ReadOptions, args, titles=False)
    sources = find_sources(args.paths, titles=False)
    if args.output and args.output.exists():
        if any(args.output.samefile(source.path) for source in sources):
            raise UserError(f"{args.output} is an input: choose another --output")
        if not args.overwrite or not args.output.is_file():
            raise UserError(f"{args.output} exists: choose another --output, or add --overwrite")
    records = (record for source in sources for record in source.records(options))
    titled = _titled(records if sources else _standard_input(options), args)
    if args.output:
        column = write_titled(args.output, (pair for chunk in titled for pair in chunk))
        print(f"wrote {args.output}; the titles are in its column {column!r}", file=sys.stderr)
        return
    for chunk in titled:
        sys.stdout.buffer.write("".join(f"{title}\n" for _, title in chunk).encode())
        sys.stdout.flush()


def _standard_input(options: ReadOptions) -> Iterator[Record]:
    with reading("standard input"):
        yield from map(plain_record, document_lines(as_text(sys.stdin.buffer, options.encoding)))


def _titled(
    records: Iterator[Record], args: argparse.Namespace
) -> Iterator[list[tuple[Record, str]]]:
    from fairseq_asada.decoding.streaming import (  # torch is slow to import
        ModelChoice,
        title_stream,
    )

    # The first title comes at once, as does each answer to someone typing.
    typed = not args.paths and sys.stdin.isatty()
    waiting: deque[list[Record]] = deque()

    def texts() -> Iterator[list[str]]:
        for chunk in chunked(records, 1 if typed else 2048, first=1):
            waiting.append(chunk)
            yield [record.text for record in chunk]

    model = ModelChoice(args.model, args.beam, args.title_length)
    for titles in title_stream(model, texts(), 1 if typed else args.threads):
        yield list(zip(waiting.popleft(), titles, strict=True))
