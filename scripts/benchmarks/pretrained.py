"""The small model and the ready-made titler beside plain flan-t5-base, from raw text to titles."""

import statistics
import time
from collections.abc import Callable, Iterator

import fairseq_asada
from benchmarks.bench import Bench, Row
from benchmarks.peer import PEER, Peer

SLOW_DOCUMENTS, FAST_DOCUMENTS, SINGLES = 200, 6000, 9


def seconds(titles: Callable[[list[str]], object], texts: list[str]) -> float:
    start = time.perf_counter()
    titles(texts)
    return time.perf_counter() - start


def pretrained(bench: Bench) -> Iterator[Row]:
    import torch

    threads = bench.threads or torch.get_num_threads()
    torch.set_num_threads(threads)
    peer = Peer(threads)
    texts = [record.text for record in bench.records["train"]]
    peer.titles(texts[-1:])  # warms up
    peer_speed = SLOW_DOCUMENTS / seconds(peer.titles, texts[:SLOW_DOCUMENTS])
    model = bench.default_model()
    commands: dict[str, tuple[list[object], int]] = {
        "title MODEL_DIR": ([model], FAST_DOCUMENTS),
        "title MODEL_DIR --beam 1": ([model, "--beam", "1"], FAST_DOCUMENTS),
        "title, ready-made": ([], SLOW_DOCUMENTS + 1),
    }
    for name, (words, count) in commands.items():
        path = bench.write("to-title.jsonl", bench.records["train"][:count])
        lines = bench.run("fairseq-asada", "title", *words[:1], path, *words[1:]).lines
        speed = (len(lines) - 1) / (lines[-1][0] - lines[0][0])
        yield Row(f"{name}, against {PEER}", speed, peer_speed, "documents/s")
        yield Row(f"{name}: the first title, against 3 seconds", lines[0][0], 3, "s")

    ours, theirs = (
        statistics.median(seconds(titles, [text]) for text in texts[:SINGLES]) * 1000
        for titles in (fairseq_asada.load(model).titles, peer.titles)
    )
    yield Row(f"one document, against {PEER}", ours, theirs, "ms")
