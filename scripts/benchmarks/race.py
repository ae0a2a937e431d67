"""How soon pointer_generator_fast reaches the best ROUGE-1 of 30 minutes of stock lstm."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import FAST_TRAINING, PLUGIN, Bench, Row
from benchmarks.stock_lstm import STOCK, for_stock, prepared
from fairseq_asada.evaluation.rouge import per_title

MINUTES = 30


def _rouge1(bench: Bench, checkpoint: Path, *data: object) -> float:
    flags = ["--gen-subset", "valid", "--beam", 1, "--max-len-b", 20, "--batch-size", 64]
    timed = bench.run("fairseq-generate", *data, "--path", checkpoint, *flags)
    output = "".join(line for _, line in timed.lines)
    references = re.findall(r"^T-\d+\t(.*)", output, re.MULTILINE)
    titles = re.findall(r"^D-\d+\t.*\t(.*)", output, re.MULTILINE)
    return per_title((t, [r]) for t, r in zip(titles, references, strict=True))[:, 0].mean()


def race(bench: Bench) -> Iterator[Row]:
    stock_data, folder = for_stock(bench), bench.work / "race"
    if not (folder / "stock/checkpoint_last.pt").exists():
        bench.run(
            "fairseq-train", stock_data, *STOCK, "--optimizer", "adam", "--lr", 0.002,
            "--clip-norm", 2, "--batch-size", 16, "--num-workers", 0,
            "--stop-time-hours", MINUTES / 60, "--save-interval-updates", 400,
            "--disable-validation", "--no-save-optimizer-state", "--save-dir", folder / "stock",
        )  # fmt: skip
    goal = max(_rouge1(bench, path, stock_data) for path in (folder / "stock").glob("*.pt"))

    data = [prepared(bench).folder, *PLUGIN]
    for updates in (25, 50, 100, 200, 400, 800, 1600, 3200):
        shutil.rmtree(folder / "ours", ignore_errors=True)
        timed = bench.run(
            "fairseq-train", *data, *FAST_TRAINING, "--max-update", updates,
            "--save-dir", folder / "ours",
        )  # fmt: skip
        reached = _rouge1(bench, folder / "ours/checkpoint_last.pt", *data)
        if reached >= goal:
            break
    what = f"training to ROUGE-1 {reached:.1f}, against stock lstm's {goal:.1f}"
    yield Row(what, timed.seconds if reached >= goal else float("inf"), MINUTES * 60, "s")
