"""What every measurement shares: the data, the commands and the clock."""

import json
import os
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import fairseq_asada
from fairseq_asada.records.record import ReadOptions, Record
from fairseq_asada.records.sources import find_sources

PLUGIN = ["--user-dir", fairseq_asada.__path__[0], "--task", "adversarial_titling"]
FAST_TRAINING = (
    "--arch pointer_generator_fast --criterion title_loss --train-on target --vocab-size 15000 "
    "--optimizer fused_adamw --lr 0.005 --clip-norm 2 --batch-size 32 --disable-validation"
).split()
# A child's peak memory starts at its parent's, so commands are started by a small process.
_LAUNCHER = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


class Row(NamedTuple):
    what: str
    ours: float
    peer: float
    unit: str  # "documents/s" is better high; any other is better low


class Timed(NamedTuple):
    lines: list[tuple[float, str]]  # of both output streams, with the second at which each came
    seconds: float
    peak_mib: float


@dataclass
class Bench:
    posts: Path
    other_domain: Path
    work: Path
    threads: int | None  # None leaves the commands to their defaults
    batch: int
    model: Path | None

    @cached_property
    def records(self) -> dict[str | None, list[Record]]:
        found: dict[str | None, list[Record]] = {}
        for source in find_sources([self.posts]):
            found.setdefault(source.split, []).extend(source.records(ReadOptions()))
        return found

    def write(self, name: str, records: Iterable[Record]) -> Path:
        path = self.work / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w") as stream:
            stream.writelines(
                json.dumps({"text": r.text, "title": r.title}) + "\n" for r in records
            )
        return path

    def write_lines(self, name: str, records: Iterable[Record]) -> Path:
        path = self.work / name
        path.write_text("".join(" ".join(record.text.split()) + "\n" for record in records))
        return path

    def run(self, program: str, *arguments: object) -> Timed:
        command = [str(Path(sysconfig.get_path("scripts"), program)), *map(str, arguments)]
        variables = {**os.environ, "PYTHONUNBUFFERED": "1"}
        variables.pop("OMP_NUM_THREADS", None)
        if self.threads:
            variables["OMP_NUM_THREADS"] = str(self.threads)
        # The peer's checkpoints are this script's own, and torch would refuse them.
        variables["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = str(int("--user-dir" not in command))
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", _LAUNCHER, *command],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=variables,
        ) as process:  # fmt: skip
            *lines, (seconds, peak) = [
                (time.perf_counter() - start, line) for line in process.stdout or ()
            ]
        if process.returncode:
            sys.exit(f"{program} failed:\n" + "".join(line for _, line in lines[-20:]))
        return Timed(lines, seconds, int(peak) / (2**20 if sys.platform == "darwin" else 2**10))

    def seconds_of(self, commands: dict[str, list[object]]) -> dict[str, float]:
        return {
            name: self.run(str(first), *rest).seconds for name, (first, *rest) in commands.items()
        }

    def default_model(self) -> Path:
        if self.model is None:
            domains = ["--source-domain", self.other_domain, "--target-domain", self.posts]
            self.run("fairseq-asada", "run", *domains, "--out", self.work / "default")
            self.model = self.work / "default/model"
        return self.model
