"""Moves a run's earlier results aside, and refuses to touch files that no run made."""

import os
import shutil
from pathlib import Path

from fairseq_asada.errors import UserError
from fairseq_asada.files import LOCK
from fairseq_asada.titling.folder import require_only_a_model

# scores.json is written last and moved first: it marks a finished run.
_RESULTS = ("scores.json", "report.html", "run.json", "titles.jsonl", "data", "model")
_PREVIOUS = "previous"


def require_ours(out: Path) -> None:
    if not (out / LOCK).exists():
        for name in (*_RESULTS, _PREVIOUS, "work"):
            if os.path.lexists(out / name):
                raise UserError(f"{out / name} was not made by a run: choose another --out")
    in_previous = (out / _PREVIOUS).glob("*")
    strays = [path for path in in_previous if path.name not in _RESULTS]
    for folder in (out, out / _PREVIOUS):
        require_only_a_model(folder / "model")
        if (folder / "data").exists() and not (folder / "data").is_symlink():
            strays.append(folder / "data")
    if strays:
        raise UserError(f"{strays[0]} was not made by a run: move it")


def set_results_aside(out: Path) -> bool:
    """Move the results to previous/, and return whether they were those of a finished run."""
    finished = (out / _RESULTS[0]).exists()
    if finished and (out / _PREVIOUS).exists():
        shutil.rmtree(out / _PREVIOUS)
    _move(_RESULTS, out, out / _PREVIOUS)
    return finished


def bring_results_back(out: Path) -> None:
    _move(_RESULTS[::-1], out / _PREVIOUS, out)


def _move(names: tuple[str, ...], origin: Path, destination: Path) -> None:
    for name in names:
        if os.path.lexists(origin / name):
            destination.mkdir(exist_ok=True)
            if name == "model" and (destination / name).exists():
                shutil.rmtree(destination / name)
            (origin / name).replace(destination / name)
