"""Compare finished runs in one HTML page."""

import argparse
from pathlib import Path

from fairseq_asada.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", type=Path, nargs="+", metavar="RUN_DIR")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.html", help="the page")


def main(args: argparse.Namespace) -> None:
    if args.out.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--out must end in .html, and {args.out} does not")
    if args.out.exists() and b"<title>Title generation report" not in args.out.read_bytes():
        raise UserError(f"{args.out} exists, and is not an earlier report: choose another --out")
    from fairseq_asada.evaluation.report import write_report

    write_report(args.runs, args.out)
