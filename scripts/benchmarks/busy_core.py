"""The commands with their default threads, on idle cores and beside a busy process."""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.bench import FAST_TRAINING, PLUGIN, Bench, Row
from benchmarks.stock_lstm import prepared

DOCUMENTS, UPDATES = 3000, 100
_FROM_PYTHON = "import sys, fairseq_asada as f; f.load(sys.argv[1]).titles(open(sys.argv[2]))"


def _seconds(bench: Bench) -> dict[str, float]:
    records, model = bench.records["train"], bench.default_model()
    lines = bench.write_lines("busy.txt", records[:DOCUMENTS])
    posts = bench.write("busy.jsonl", records[: 5 * DOCUMENTS])
    commands: dict[str, list[object]] = {
        "prepare": [
            "fairseq-asada", "prepare", "--target-domain", posts, "--destdir", bench.work / "busy"
        ],
        "title": ["fairseq-asada", "title", model, lines],
        "titles() in Python": [sys.executable, "-c", _FROM_PYTHON, model, lines],
        "fairseq-train": [
            "fairseq-train", prepared(bench).folder, *PLUGIN, *FAST_TRAINING, "--max-update",
            UPDATES, "--no-save", "--save-dir", bench.work / "busy-stage",
        ],
    }  # fmt: skip
    return bench.seconds_of(commands)


def busy_core(bench: Bench) -> Iterator[Row]:
    defaults = replace(bench, threads=None, model=bench.default_model())
    idle = _seconds(defaults)
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as hog:
        try:
            busy = _seconds(defaults)
        finally:
            hog.kill()
    for name in idle:
        yield Row(f"{name}: idle cores, against one busy", idle[name], busy[name], "s")
