"""Whole commands, start-up included, on one document, on some and on many, short and long."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

from benchmarks.bench import Bench, Row

SIZES = (1, 100, 100_000)
SHORT_WORDS, LONG_POSTS = 25, 5  # a long document is so many posts in a row
_FROM_PYTHON = (
    "import sys, json, fairseq_asada as f; "
    "f.load(sys.argv[2]).titles(json.loads(line)['text'] for line in open(sys.argv[1]))"
)


def _seconds(bench: Bench, size: int, is_long: bool) -> dict[str, float]:
    posts = cycle(bench.records["train"])

    def text(number: int) -> str:
        if is_long:
            return "\n\n".join([*(post.text for post in islice(posts, LONG_POSTS)), f"n{number}"])
        return " ".join([*next(posts).text.split()[:SHORT_WORDS], f"n{number}"])

    titled = zip(range(size), cycle(bench.records["train"]))
    path = bench.write("sized/train.jsonl", (r._replace(text=text(n)) for n, r in titled))
    model, ours = bench.default_model(), "fairseq-asada"
    commands: dict[str, list[object]] = {
        "title MODEL_DIR": [ours, "title", model, path],
        "prepare": [
            ours, "prepare", "--target-domain", path, "--clean", "--destdir",
            bench.work / "sized-data",
        ],
        "score": [ours, "score", path, path],
    }  # fmt: skip
    if size < SIZES[-1]:  # the first would take hours, and the second is `title` on one core
        commands["title, ready-made"] = [ours, "title", path]
        commands["load(MODEL_DIR).titles()"] = [sys.executable, "-c", _FROM_PYTHON, path, model]
    return bench.seconds_of(commands)


def sizes(bench: Bench) -> Iterator[Row]:
    all_cores = replace(bench, threads=None, model=bench.default_model())
    for size in SIZES:
        short, long = _seconds(all_cores, size, False), _seconds(all_cores, size, True)
        for name in short:
            yield Row(
                f"{name} on {size:,}: short documents, against long", short[name], long[name], "s"
            )
