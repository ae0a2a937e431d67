"""Tokenise and binarise both domains, for fairseq-train."""

import argparse
from pathlib import Path

from fairseq_asada.cli.arguments import add_flags, add_threads_flag, from_flags
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.records.record import ReadOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--destdir", type=Path, required=True, metavar="DIR", help="where to write")
    add_flags(parser, PrepareSettings)
    add_flags(parser, ReadOptions)
    add_threads_flag(parser)


def main(args: argparse.Namespace) -> None:
    from fairseq_asada.data.prepare import prepare
    from fairseq_asada.evaluation.tables import tally_table

    settings, options = from_flags(PrepareSettings, args), from_flags(ReadOptions, args)
    print(tally_table(prepare(settings, options, args.destdir, args.threads).manifest["tally"]))
