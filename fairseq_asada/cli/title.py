"""Print one title for each document, in order."""

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from fairseq_asada.cli.arguments import add_flags, add_threads_flag, from_flags, positive
from fairseq_asada.records.output.writing import Output
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import find_sources, records_of, standard_input
from fairseq_asada.records.titled import CHUNK_RECORDS, Ours, titled_chunks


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
    parser.add_argument(
        "--fill", action="store_true", help="write titles only where the title column is empty"
    )
    parser.add_argument("--beam", type=positive, metavar="N", help="1 is fastest")
    parser.add_argument("--title-length", type=float, metavar="WORDS", help="words to aim at")
    add_flags(parser, ReadOptions)
    add_threads_flag(parser)


def main(args: argparse.Namespace) -> None:
    options = from_flags(ReadOptions, args, titles=args.fill)
    sources = find_sources(args.paths, titles=args.fill)
    records = records_of(sources, options) if sources else standard_input(options)
    typed = not sources and sys.stdin.isatty()  # someone waits for each answer
    titler = partial(_our_columns, args, 1 if typed else args.threads)
    chunks = titled_chunks(records, titler, args.fill, 1 if typed else CHUNK_RECORDS)
    if args.output:
        inputs = [source.path for source in sources]
        output = Output(args.output, inputs, options, args.fill, args.overwrite)
        column = output.write(chain.from_iterable(chunks))["title"]
        print(f"wrote {args.output}; the titles are in its column {column!r}", file=sys.stderr)
        return
    for chunk in chunks:
        sys.stdout.buffer.write("".join(f"{ours['title']}\n" for _, ours in chunk).encode())
        sys.stdout.flush()


def _our_columns(
    args: argparse.Namespace, workers: int, chunks: Iterator[list[str]]
) -> Iterator[list[Ours]]:
    from fairseq_asada.decoding.streaming import (  # torch is slow to import
        ModelChoice,
        title_stream,
    )

    model = ModelChoice(args.model, args.beam, args.title_length)
    for titles in title_stream(model, chunks, workers):
        yield [{"title": title} for title in titles]
