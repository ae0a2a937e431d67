"""The entry point."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType

from fairseq_asada import __version__
from fairseq_asada.errors import UserError

COMMANDS = ("run", "prepare", "title", "score", "report")


def _module(command: str) -> ModuleType:
    """Imported late, so that an early Ctrl-C is caught like any other."""
    return import_module(f"fairseq_asada.cli.{command}")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fairseq-asada", description="Write titles for text that has none."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name in COMMANDS:
        command = _module(name)
        summary = command.__doc__
        command.add_arguments(
            commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with _unwinding_on_signals():
            _run(list(sys.argv[1:] if argv is None else argv))
    except BrokenPipeError:  # as in `title | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UserError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(words: list[str]) -> None:
    split = words.index("--") if words[:1] == ["run"] and "--" in words else len(words)
    parser = build_parser()
    args, rest = parser.parse_known_args(words[:split])
    has_unknown_flag = any(word.startswith("-") for word in rest)
    if args.command == "title" and not has_unknown_flag:
        args.paths += map(Path, rest)  # argparse leaves those that follow a flag
    elif rest:
        may_be_fairseqs = args.command == "run" and has_unknown_flag
        hint = "; flags for fairseq-train go after --" if may_be_fairseqs else ""
        parser.error(f"unrecognized arguments: {' '.join(rest)}{hint}")
    args.train_flags = words[split + 1 :]
    # Threads that spin while they wait run many times slower once another process takes a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    if getattr(args, "threads", 0):
        os.environ["OMP_NUM_THREADS"] = str(args.threads)
    _module(args.command).main(args)
    sys.stdout.flush()


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """As exceptions, they also stop child processes and remove half-written files."""
    # A signal that is ignored, as under nohup, stays so.
    fatal = [n for n in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
