"""The part of the report that says whether to trust one run's model."""

from typing import Any

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.evaluation import plots
from fairseq_asada.evaluation.advice import verdict_on
from fairseq_asada.evaluation.quoting import quoted
from fairseq_asada.evaluation.runs import Rows, Run
from fairseq_asada.evaluation.trust import LOW_CONFIDENCE, Trust, distinct, written_for

_EXTREMES = 5
_DUPLICATES, _DOCUMENTS_OF_A_DUPLICATE = 5, 2
_COMPARISONS = 5


def trust_section(run: Run) -> dict[str, Any]:
    trust, rows, cleaner = Trust.of(run.rows), distinct(run.rows), run.cleaner
    rated = [row for row in rows if written_for(row)["title"] and "confidence" in written_for(row)]
    rated.sort(key=lambda row: written_for(row)["confidence"])
    shown = min(_EXTREMES, len(rated) // 2)
    return {
        "name": run.name,
        "teacher": run.facts.get("teacher"),
        "trust": trust,
        "verdict": verdict_on(run, trust),
        "histogram": plots.confidence_histogram(trust.confidences, LOW_CONFIDENCE),
        "most": [_example(row, cleaner) for row in rated[::-1][:shown]],
        "least": [_example(row, cleaner) for row in rated[:shown]],
        "duplicates": [
            (count, [_example(row, cleaner) for row in _rows_titled(title, rows)])
            for title, count in trust.duplicates[:_DUPLICATES]
        ],
        "comparisons": [_example(row, cleaner) for row in _across_agreement(rows)],
    }


def _example(row: dict[str, Any], cleaner: Cleaner) -> dict[str, Any]:
    written = written_for(row)
    titles = {"model": written["title"]}
    if "teacher" in row:
        titles["teacher"] = row["teacher"]["title"]
    if row["title"].strip():
        titles["author"] = row["title"]
    return {**quoted(row["text"], titles, cleaner), "confidence": written.get("confidence")}


def _rows_titled(title: str, rows: Rows) -> Rows:
    sharing = [row for row in rows if written_for(row)["title"].casefold() == title.casefold()]
    return sharing[:_DOCUMENTS_OF_A_DUPLICATE]


def _across_agreement(rows: Rows) -> Rows:
    """At even steps from the closest to the teacher to the furthest."""
    taught = [row for row in rows if "teacher" in row]
    taught.sort(key=lambda row: -row["teacher"]["model_rouge1"])
    if len(taught) <= _COMPARISONS:
        return taught
    return [taught[step * (len(taught) - 1) // (_COMPARISONS - 1)] for step in range(_COMPARISONS)]
