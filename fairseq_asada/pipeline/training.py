"""Calling a recipe's script. All that it needs goes in; stages and an exit status come out."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from fairseq_asada.data.prepared import Prepared
from fairseq_asada.pipeline.facts import write_facts
from fairseq_asada.pipeline.recipes import EXAMPLES
from fairseq_asada.pipeline.settings import RunSettings


def train_by_recipe(
    settings: RunSettings, data: Prepared, folder: Path, locks: list[int], variables: dict[str, str]
) -> int:
    """Train the stages in ``folder``, and return the script's exit status."""
    environment = {
        **os.environ,
        **variables,
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")]),
        "PYTHON": sys.executable,
        "FACTS": str(write_facts(data)),
        "PRESET": settings.preset,
        "SEED": str(settings.seed),
        "TARGET_TITLES": settings.target_titles,
        "COVERAGE": "1" if settings.coverage else "",
        "DOMAIN_WEIGHT": f"{settings.domain_weight:g}",
        "PROCESSES": str(settings.processes),
    }
    if settings.threads:
        environment["OMP_NUM_THREADS"] = str(settings.threads)
    name = "continue" if settings.from_ else settings.recipe
    words = ["bash", EXAMPLES / f"{name}.sh", data.folder, folder, *settings.train_flags]
    script = subprocess.Popen(list(map(str, words)), env=environment, pass_fds=locks)
    try:
        return script.wait()
    finally:  # if we are interrupted, the script stops its stage
        script.terminate()
        script.wait()


def trained_stages(folder: Path) -> list[Path]:
    """The stages of the recipe that last ran in ``folder``, in order."""
    return [folder / name for name in (folder / "trail.txt").read_text().split()]
