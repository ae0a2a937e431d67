"""`run`, called from Python. Keywords become its flags, so both take and refuse the same."""

import argparse
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from fairseq_asada.cli import run
from fairseq_asada.errors import UserError
from fairseq_asada.loading import TitlerChoice
from fairseq_asada.options import flag_for
from fairseq_asada.records.record import cell_text
from fairseq_asada.titling.titler import Titler

_DOCUMENT_OPTIONS = ("source_domain", "target_domain", "artificial_titles")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(message)


def train(
    *, recipe: str | None = None, train_flags: Sequence[object] = (), **options: Any
) -> Titler:
    """Do what `fairseq-asada run` does, and return the new model's titler.

    Each flag is a keyword, as in ``train(target_domain=texts, out="run", teacher="none")``, and
    ``--from`` is ``from_``. A domain is a path, a list of paths, a DataFrame, or a list of texts,
    of (text, title) pairs or of dictionaries. ``train_flags`` go to fairseq-train.
    """
    if options.get("teacher", "") is None:  # whoever writes this expects no download
        options["teacher"] = "none"
    parser = _Parser(allow_abbrev=False, add_help=False)
    run.add_arguments(parser)
    # Not under ``out``, since the texts may hold secrets.
    with TemporaryDirectory() as scratch:
        for name in _DOCUMENT_OPTIONS:
            if options.get(name) is not None:
                options[name] = _as_paths(name, options[name], Path(scratch, f"{name}.jsonl"))
        words = [word for name, value in options.items() for word in _flags(name, value)]
        args = parser.parse_args([*filter(None, [recipe]), *words])
        args.train_flags = list(map(str, train_flags))
        run.main(args)
    return TitlerChoice(args.out).load()


def _flags(name: str, value: Any) -> list[str]:
    flag = flag_for(name)
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    return [f"{flag}={each}" for each in (value if isinstance(value, list | tuple) else [value])]


def _as_paths(name: str, given: Any, scratch_file: Path) -> list[Any]:
    if isinstance(given, str | os.PathLike):
        return [given]
    if isinstance(given, Mapping):
        raise UserError(f"{name} takes a list of dictionaries, not one dictionary")
    items = list(_rows(given) if hasattr(given, "columns") else given)
    if not items:
        raise UserError(f"{name} is empty")
    if all(map(_is_path, items)):
        return items
    with scratch_file.open("w") as stream:
        for item in items:
            print(json.dumps(_record(name, item), default=str), file=stream)
    return [scratch_file]


def _rows(frame: Any) -> Iterator[dict[str, Any]]:
    """pandas writes every kind of missing value as null."""
    return iter(json.loads(frame.to_json(orient="records", date_format="iso")))


def _is_path(item: object) -> bool:
    # Unlike Path.exists, this does not raise on a text that is too long to be a name.
    return isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.lexists(item))


def _record(name: str, item: Any) -> dict[str, Any]:
    if isinstance(item, Mapping):
        return dict(item)
    if isinstance(item, list | tuple) and len(item) == 2:
        return {"text": cell_text(item[0], name), "title": cell_text(item[1], name)}
    return {"text": cell_text(item, name)}
