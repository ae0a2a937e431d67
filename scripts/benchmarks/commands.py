"""The commands that no peer has, on small and on large input."""

import shutil
from collections.abc import Iterator

from benchmarks.bench import PLUGIN, Bench, Row

SMALL, LARGE = 200, 2000


def _seconds(bench: Bench, size: int) -> dict[str, float]:
    records, folder = bench.records["train"], bench.work / f"commands-{size}"
    shutil.rmtree(folder, ignore_errors=True)
    bench.write(f"{folder.name}/in/train.jsonl", records[:size])
    test = bench.write(f"{folder.name}/in/test.jsonl", records[size : 2 * size])
    lines = bench.write_lines(f"{folder.name}/lines.txt", records[:size])
    model, out, ours = bench.default_model(), folder / "out", "fairseq-asada"
    doc2vec = [ours, "run", "doc2vec", "--preset", "small", "--source-domain", folder / "in"]
    batches = ["--buffer-size", 256, "--batch-size", 64, "--beam", 4]
    commands: dict[str, list[object]] = {
        "run doc2vec, with one update": [*doc2vec, "--out", out, "--", "--max-update", 1],
        "title with doc2vec": [ours, "title", out / "model", test],
        "score": [ours, "score", test, test],
        "report": [ours, "report", out, "--out", folder / "report.html"],
        "fairseq-interactive": [
            "fairseq-interactive", model, *PLUGIN, "--path", model / "model.pt", "--input", lines,
            *batches,
        ],
        "a stage's start and end": [
            "fairseq-train", out / "data", *PLUGIN, "--arch", "pointer_generator_fast",
            "--criterion", "title_loss", "--optimizer", "fused_adamw", "--batch-size", 32,
            "--max-update", 1, "--save-dir", folder / "stage",
        ],
    }  # fmt: skip
    return bench.seconds_of(commands)


def commands(bench: Bench) -> Iterator[Row]:
    small, large = _seconds(bench, SMALL), _seconds(bench, LARGE)
    for name in small:
        yield Row(f"{name}: {SMALL} documents, against {LARGE:,}", small[name], large[name], "s")
