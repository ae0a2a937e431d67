"""The entry point."""

import argparse
import os
import sys
from collections.abc import Sequence

from fairseq_asada import __version__
from fairseq_asada.cli import prepare, report, run, score, title
from fairseq_asada.errors import UserError

COMMANDS = {"run": run, "prepare": prepare, "title": title, "score": score, "report": report}


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fairseq-asada", description="Write titles for text that has none."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, command in COMMANDS.items():
        summary = command.__doc__
        command.add_arguments(
            commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    split = words.index("--") if words[:1] == ["run"] and "--" in words else len(words)
    args = build_parser().parse_args(words[:split])
    args.train_flags = words[split + 1 :]
    # Threads that spin while they wait run many times slower once another process takes a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    if getattr(args, "threads", 0):
        os.environ["OMP_NUM_THREADS"] = str(args.threads)
    try:
        COMMANDS[args.command].main(args)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `title | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UserError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
