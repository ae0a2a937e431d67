"""What can be measured of a model's titles without real ones to compare them with."""

from collections import Counter
from dataclasses import dataclass
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from fairseq_asada.evaluation import bootstrap
from fairseq_asada.evaluation.runs import Rows
from fairseq_asada.text.tokenizer import fingerprint

LOW_CONFIDENCE = 0.2
# As titles.jsonl names it -> as the report does.
GUARD_ACTIONS = {
    "kept": "Passed as the model wrote it",
    "repaired": "Repaired, as by trimming a loose end or adding a question mark",
    "replaced": "Rejected, and another of the model's candidates was used",
    "fallback": "All candidates rejected, and a phrase of the document was used",
    "empty": "No title, since the document has no words",
}


class Agreement(NamedTuple):
    """ROUGE-1 against the teacher's titles."""

    documents: int
    model: float
    interval: tuple[float, float]
    first_words: float  # what the document's opening scores, with no model at all


@dataclass(frozen=True)
class Trust:
    """The first release and the papers' recipes record no confidence and have no guards."""

    documents: int
    titled: int
    confidences: list[float]
    guards: Counter[str]
    duplicates: list[tuple[str, int]]  # a title and how many documents have it, commonest first
    agreement: Agreement | None

    @classmethod
    def of(cls, rows: Rows) -> "Trust":
        rows = distinct(rows)
        written = [written_for(row) for row in rows]
        titled = [each for each in written if each["title"]]
        return cls(
            len(rows),
            len(titled),
            [each["confidence"] for each in titled if "confidence" in each],
            Counter(each["guards"] for each in written if "guards" in each),
            _duplicates([each["title"] for each in titled]),
            _agreement([row["teacher"] for row in rows if "teacher" in row]),
        )

    @property
    def median_confidence(self) -> float:
        return median(self.confidences)

    @property
    def unsure_share(self) -> float:
        return sum(value < LOW_CONFIDENCE for value in self.confidences) / max(self.titled, 1)

    @property
    def duplicate_share(self) -> float:
        """Of the titles, those that another document has too."""
        return sum(count for _, count in self.duplicates) / max(self.titled, 1)

    @property
    def rejected_share(self) -> float:
        return self.guard_share("replaced") + self.guard_share("fallback")

    def guard_share(self, action: str) -> float:
        return self.guards[action] / max(self.documents, 1)


def written_for(row: dict[str, Any]) -> dict[str, Any]:
    return row["systems"]["model"]


def distinct(rows: Rows) -> Rows:
    """The first copy of each document. Copies rightly share a title."""
    first: dict[int, dict[str, Any]] = {}
    for row in rows:
        first.setdefault(fingerprint(row["text"]), row)
    return list(first.values())


def _duplicates(titles: list[str]) -> list[tuple[str, int]]:
    spellings = {title.casefold(): title for title in reversed(titles)}
    counts = Counter(map(str.casefold, titles))
    return [(spellings[title], count) for title, count in counts.most_common() if count > 1]


def _agreement(compared: list[dict[str, Any]]) -> Agreement | None:
    if not compared:
        return None
    scores = np.array([[each["model_rouge1"], each["first_words_rouge1"]] for each in compared])
    model, first_words = scores.mean(0).tolist()
    low, high = bootstrap.interval(scores)[:, 0].tolist()
    return Agreement(len(compared), model, (low, high), first_words)
