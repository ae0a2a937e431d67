"""Scores every way to get titles, the rules and plain flan-t5-base, with intervals and speed.

    python scripts/compare.py CORPUS...

Each CORPUS is a folder with train.jsonl and a titled test.jsonl. Models and titles are kept in
--work, so that a second call only times them; remove what you want made again.
"""

import argparse
import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from tabulate import tabulate

import fairseq_asada
from benchmarks.peer import Peer
from benchmarks.pretrained import seconds
from fairseq_asada.evaluation import bootstrap, rouge
from fairseq_asada.files import write_json
from fairseq_asada.parallel import usable_cores
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import read_records
from fairseq_asada.text.baselines import BASELINES

PLAIN, READY_MADE = "plain", "ready-made"
FINE_TUNED = "fine-tuned"
TRAINED: dict[str, dict[str, str]] = {
    "adapted": {},
    "no-teacher": {"teacher": "none"},
    FINE_TUNED: {"preset": "pretrained", "target_titles": "1000"},
}
SYSTEMS = [*BASELINES, PLAIN, READY_MADE, *TRAINED]
TIMED_SLOWLY = 48  # documents; the small models are timed on the whole test split


@cache
def _pretrained(system: str) -> Any:
    return Peer(usable_cores()) if system == PLAIN else fairseq_asada.load()


def titler_of(system: str, corpus: Path, work: Path) -> Any:
    if system not in TRAINED:
        return _pretrained(system)
    out = work / f"{corpus.name}-{system}"
    if (out / "model").is_dir():
        return fairseq_asada.load(out)
    return fairseq_asada.train(target_domain=corpus, out=out, **TRAINED[system])


def details(system: str, corpus: Path, texts: list[str], work: Path) -> list[dict[str, Any]]:
    if system in BASELINES:
        return [{"title": title} for title in map(BASELINES[system], texts)]
    saved = work / f"{corpus.name}-{system}.json"
    if not saved.exists():
        titler = titler_of(system, corpus, work)
        is_plain = system == PLAIN
        found = [{"title": t} for t in titler.titles(texts)] if is_plain else titler.details(texts)
        write_json(saved, found)
    return json.loads(saved.read_bytes())


def speed(system: str, corpus: Path, texts: list[str], work: Path) -> float:
    titles = titler_of(system, corpus, work).titles
    titles(texts[-1:])  # warms up
    sample = texts if system in TRAINED and system != FINE_TUNED else texts[:TIMED_SLOWLY]
    return len(sample) / seconds(titles, sample)


def row(found: list[dict[str, Any]], references: list[str]) -> list[Any]:
    titles = [each["title"] for each in found]
    scores = rouge.per_title((t, [r]) for t, r in zip(titles, references, strict=True))
    means, (low, high) = scores.mean(0), bootstrap.interval(scores)
    cells: list[Any] = [f"{means[i]:.1f} ({low[i]:.1f}–{high[i]:.1f})" for i in (0, 1)]
    cells += [means[3], 100 * (1 - len({title.lower() for title in titles}) / len(titles))]
    if "confidence" not in found[0]:
        return [*cells, None]
    order = np.argsort([each["confidence"] for each in found], kind="stable")
    least, *_, most = np.array_split(scores[order, 0], 4)
    return [*cells, f"{most.mean():.0f} / {least.mean():.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--work", type=Path, default=Path("runs/compare"))
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--no-timing", action="store_true", help="for when the cores are busy")
    args = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = str(args.threads)
    header = ["ROUGE-1", "ROUGE-2", "Words", "Repeats %", "Most / least confident", "Documents/s"]
    for corpus in args.corpora:
        records = list(read_records([corpus / "test.jsonl"], ReadOptions()))
        texts, references = [r.text for r in records], [r.title for r in records]
        table = []
        for system in args.systems:
            given = (system, corpus, texts, args.work)
            is_timed = not args.no_timing and system not in BASELINES
            cells = row(details(*given), references)
            table.append([system, *cells, speed(*given) if is_timed else None])
        print(tabulate(table, [corpus.name, *header], "github", floatfmt=".1f"), "\n", flush=True)


if __name__ == "__main__":
    main()
