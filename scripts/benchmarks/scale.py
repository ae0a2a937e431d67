"""prepare beside sacremoses, and the commands on small and large input."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from sacremoses import MosesTokenizer

from benchmarks.bench import Bench, Row, Timed

MOSES_DOCUMENTS = 3000


def _corpus(bench: Bench, size: int) -> Path:
    """The posts over and over, each copy with a word of its own so that none is dropped."""
    copies = enumerate(islice(cycle(bench.records["train"]), size))
    return bench.write(f"{size}.jsonl", (r._replace(text=f"id{n} {r.text}") for n, r in copies))


def _prepare(bench: Bench, path: Path) -> Timed:
    flags = ["--target-domain", path, "--destdir", bench.work / "timed-data", "--threads", 2]
    return bench.run("fairseq-asada", "prepare", *flags)


def preparing(bench: Bench) -> Iterator[Row]:
    records, moses = bench.records["train"], MosesTokenizer("en")
    texts = [" ".join(record.text.split()[:200]) for record in records[:MOSES_DOCUMENTS]]
    start = time.perf_counter()
    for text in texts:
        moses.tokenize(text, escape=False)
    peer = len(texts) / (time.perf_counter() - start)
    ours = len(records) / _prepare(bench, _corpus(bench, len(records))).seconds
    yield Row("prepare on 2 cores, against sacremoses on one", ours, peer, "documents/s")


def scaling(bench: Bench) -> Iterator[Row]:
    paths = [_corpus(bench, size) for size in (50_000, 500_000)]
    title, all_cores = ["title", bench.default_model(), "--beam", 1], replace(bench, threads=None)
    for name, (small, large) in {
        "prepare": [_prepare(bench, path) for path in paths],
        "title": [all_cores.run("fairseq-asada", *title[:2], path, *title[2:]) for path in paths],
    }.items():
        yield Row(f"{name} on 50,000 documents, against 500,000", small.seconds, large.seconds, "s")
        yield Row("its largest process", small.peak_mib, large.peak_mib, "MiB")
