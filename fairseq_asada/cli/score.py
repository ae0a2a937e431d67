"""Score titles against references with ROUGE."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from fairseq_asada.cli.arguments import add_flags, from_flags
from fairseq_asada.errors import UserError
from fairseq_asada.records.mail import is_mbox
from fairseq_asada.records.plain import lines_of
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import READERS, read_records, reading
from fairseq_asada.records.streams import format_suffix


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hypotheses",
        type=Path,
        metavar="HYPOTHESES",
        help="one title a line, or what title --output wrote",
    )
    parser.add_argument(
        "references",
        type=Path,
        nargs="+",
        metavar="REFERENCES",
        help="the same, or records with titles; several are pooled",
    )
    parser.add_argument("--duc", action="store_true", help="recall at 75 bytes, in place of F")
    parser.add_argument("--json", action="store_true", help="print a JSON object")
    parser.add_argument(
        "--documents", type=Path, metavar="FILE", help="the titled texts, for the copy rate"
    )
    add_flags(parser, ReadOptions)


def main(args: argparse.Namespace) -> None:
    from fairseq_asada.evaluation import rouge

    options = from_flags(ReadOptions, args)
    titles = _column(args.hypotheses, "title", replace(options, generated=True, documents=False))

    def column(path: Path, side: str) -> list[str]:
        values = _column(path, side, replace(options, documents=side == "text"))
        if len(values) != len(titles):
            raise UserError(
                f"{args.hypotheses} has {len(titles)} titles, and {path} has {len(values)}"
            )
        return values

    references = zip(*(column(path, "title") for path in args.references), strict=True)
    pairs = [pair for pair in zip(titles, references, strict=True) if "".join(pair[1]).strip()]
    if not pairs:
        raise UserError("the references hold no titles")
    scores = rouge.summarise(rouge.per_title(pairs, args.duc))
    summary = rouge.describe(scores, args.duc)
    if len(pairs) < len(titles):
        summary += f"\n{len(titles) - len(pairs)} titles have no reference, and are left out"
    if args.documents:
        scores["copy_rate"] = rouge.copy_rate(titles, column(args.documents, "text"))
        summary += f"\ncopy rate {scores['copy_rate']:.1f}%"
    details = {"documents": len(pairs), "settings": rouge.signature(args.duc)}
    print(json.dumps({**scores, **details}) if args.json else summary)


def _column(path: Path, side: str, options: ReadOptions) -> list[str]:
    if format_suffix(path) in READERS or path.is_dir() or is_mbox(path):
        return [getattr(record, side) for record in read_records([path], options)]
    with reading(path):
        return list(lines_of(path, options.encoding))
