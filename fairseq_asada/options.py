"""Settings as flat dataclasses, so that each default and its help are written once."""

from dataclasses import field
from typing import Any, TypeVar

T = TypeVar("T")


def option(default: T, help: str, **argparse_extras: Any) -> T:
    return field(default=default, metadata={"help": help, **argparse_extras})


def flag_for(name: str) -> str:
    """A name ends in an underscore where it would be one of Python's keywords."""
    return f"--{name.rstrip('_').replace('_', '-')}"
