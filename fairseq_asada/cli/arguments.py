"""Flags from settings dataclasses, and back."""

import argparse
from dataclasses import fields
from typing import Any, TypeVar

from fairseq_asada.options import flag_for

T = TypeVar("T")


def add_flags(
    parser: argparse._ActionsContainer, settings: Any, skip: tuple[str, ...] = ()
) -> None:
    """A flag that is not given is left out of the result, so that a preset can fill it."""
    for field in fields(settings):
        if "help" not in field.metadata or field.name in skip:
            continue
        extras = dict(field.metadata)
        if field.default is False:
            extras["action"] = "store_true"
        elif isinstance(field.default, int):
            extras = {"type": positive, "metavar": "N", **extras}
        if field.default:
            extras["help"] += f" (default: {field.default})"
        parser.add_argument(
            flag_for(field.name), dest=field.name, default=argparse.SUPPRESS, **extras
        )


def from_flags(settings: type[T], args: argparse.Namespace, **defaults: Any) -> T:
    names = {field.name for field in fields(settings)}  # type: ignore[arg-type]
    return settings(**{**defaults, **{k: v for k, v in vars(args).items() if k in names}})


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_threads_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threads", type=positive, default=0, metavar="N", help="cores to use (default: all)"
    )
