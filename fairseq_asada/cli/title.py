"""Print one title for each document, in order."""

import argparse
import io
import json
import sys
from contextlib import redirect_stderr
from functools import partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from fairseq_asada.cli.arguments import add_flags, add_threads_flag, from_flags, positive
from fairseq_asada.errors import UserError
from fairseq_asada.loading import TitlerChoice
from fairseq_asada.pretrained.fine_tuned import is_fine_tuned
from fairseq_asada.pretrained.prompts import DEFAULT_MODEL
from fairseq_asada.records.output.cells import require_fit_for_excel
from fairseq_asada.records.output.writing import Output
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import find_sources, records_of, standard_input
from fairseq_asada.records.titled import CHUNK_RECORDS, titled_chunks
from fairseq_asada.streaming import title_stream
from fairseq_asada.titling.folder import is_model_folder
from fairseq_asada.titling.model import DEFAULT_MAX_CHARS

PRETRAINED_CHUNK_RECORDS = 64  # some seconds' work, so that titles keep coming


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        type=Path,
        nargs="*",
        metavar="[MODEL_DIR] PATH",
        help="a model folder (default: the ready-made titler), then files or folders "
        "(default: standard input, one document a line)",
    )
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="write the records back, with titles added"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    parser.add_argument(
        "--fill", action="store_true", help="write titles only where the title column is empty"
    )
    parser.add_argument(
        "--details", action="store_true", help="give each title a confidence and alternatives"
    )
    parser.add_argument(
        "--max-chars",
        type=positive,
        default=DEFAULT_MAX_CHARS,
        metavar="N",
        help="the longest that a title may be (default: %(default)s)",
    )
    parser.add_argument(
        "--pretrained",
        metavar="NAME_OR_FOLDER",
        help=f"the ready-made titler's Hugging Face model (default: {DEFAULT_MODEL})",
    )
    parser.add_argument("--beam", type=positive, metavar="N", help="1 is fastest")
    parser.add_argument("--title-length", type=float, metavar="WORDS", help="words to aim at")
    add_flags(parser, ReadOptions)
    add_threads_flag(parser)


def main(args: argparse.Namespace) -> None:
    paths, model_dir = args.paths, None
    if paths and is_model_folder(paths[0]):
        model_dir, *paths = paths
    elif paths and paths[0].suffix == ".pt":
        raise UserError(
            f"{paths[0]}: give a model's whole folder, as `run` leaves it in DIR/model. "
            "fairseq-generate decodes a checkpoint"
        )
    options = from_flags(ReadOptions, args, titles=args.fill)
    sources = find_sources(paths, titles=args.fill)
    records = records_of(sources, options) if sources else standard_input(options)
    typed = not sources and sys.stdin.isatty()  # someone waits for each answer
    choice = from_flags(TitlerChoice, args, model_dir=model_dir)
    titler = partial(title_stream, choice, args.details, 1 if typed else args.threads)
    size = CHUNK_RECORDS if model_dir and not is_fine_tuned(model_dir) else PRETRAINED_CHUNK_RECORDS
    chunks = titled_chunks(records, titler, args.fill, 1 if typed else size)
    if args.output:
        inputs = [source.path for source in sources]
        if args.output.suffix.lower() == ".xlsx" and all(map(Path.is_file, inputs)):
            # Before any titling, which may take hours. The notes on what is left out come later.
            with redirect_stderr(io.StringIO()):
                require_fit_for_excel(records_of(sources, options) if sources else ())
        output = Output(args.output, inputs, options, args.fill, args.overwrite)
        # Shown only on a terminal.
        titled = tqdm(chain.from_iterable(chunks), "titling", unit=" documents", disable=None)
        column = output.write(iter(titled))["title"]
        print(f"wrote {args.output}; the titles are in its column {column!r}", file=sys.stderr)
        return
    for chunk in chunks:
        lines = (
            json.dumps(ours, ensure_ascii=False) if args.details else ours["title"]
            for _, ours in chunk
        )
        sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())
        sys.stdout.flush()
