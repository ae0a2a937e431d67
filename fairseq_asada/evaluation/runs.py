"""Finished runs, as the report reads them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.evaluation import bootstrap, rouge
from fairseq_asada.files import read_manifest
from fairseq_asada.records.sources import reading

RUN_FORMAT = 1
Rows = list[dict[str, Any]]  # the lines of titles.jsonl


@dataclass(frozen=True)
class Run:
    name: str
    facts: dict[str, Any]  # run.json
    rows: Rows

    @classmethod
    def read(cls, folder: Path, name: str) -> "Run":
        facts = read_manifest(folder / "run.json", "a finished run", RUN_FORMAT)
        with reading(folder / "titles.jsonl"), (folder / "titles.jsonl").open() as stream:
            return cls(name, facts, [json.loads(line) for line in stream])

    @property
    def cleaner(self) -> Cleaner:
        return Cleaner(frozenset(self.facts.get("repeated", ())))

    @property
    def is_guarded(self) -> bool:
        """False for the papers' recipes, and for any run of the first release."""
        return self.facts.get("cleaned", False)

    @property
    def domain_weight(self) -> float:
        """0 for a control."""
        return self.facts.get("domain_weight", 1.0)

    @property
    def has_real_titles(self) -> bool:
        return any(row["title"].strip() for row in self.rows)

    @property
    def wants_verdict(self) -> bool:
        """An unguarded run that has scores is an experiment, and they speak for it."""
        return self.is_guarded or not self.has_real_titles


def figures(rows: Rows, system: str, measure: str = "rouge") -> np.ndarray:
    """(titled documents, 4), as rouge.per_title gives them."""
    return np.array([row["systems"][system][measure] for row in rows if row["title"].strip()])


def system_scores(rows: Rows) -> dict[str, dict[str, Any]]:
    """The content of scores.json; empty if no test document has a title."""
    rows = [row for row in rows if row["title"].strip()]
    return {system: scores_of(rows, system) for system in (rows[0]["systems"] if rows else ())}


def scores_of(rows: Rows, system: str) -> dict[str, Any]:
    values = figures(rows, system)
    intervals = bootstrap.interval(values).round(2).T.tolist()
    titles = [row["systems"][system]["title"] for row in rows]
    return {
        **rouge.summarise(values),
        "copy_rate": rouge.copy_rate(titles, [row["text"] for row in rows]),
        "intervals": dict(zip(rouge.METRICS, intervals, strict=False)),
        "duc": rouge.summarise(figures(rows, system, "duc")),
        "documents": len(values),
    }
