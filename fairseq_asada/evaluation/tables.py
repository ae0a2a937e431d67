"""Tables for the terminal. They are valid Markdown too."""

from typing import Any

from tabulate import tabulate

from fairseq_asada.evaluation.rouge import METRICS


def tally_rows(tally: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
    """What `prepare` kept and dropped: the header, and a row for each thing that happened."""
    columns = {
        f"{domain} {split}": counts
        for domain in sorted(tally)
        for split, counts in tally[domain].items()
    }
    events = {event for counts in columns.values() for event, count in counts.items() if count}
    order = sorted(events, key=lambda e: (e != "read", not e.startswith("dropped"), e != "kept", e))
    rows = [[event, *(counts.get(event, 0) for counts in columns.values())] for event in order]
    return ["documents", *columns], rows


def tally_table(tally: dict[str, Any]) -> str:
    header, rows = tally_rows(tally)
    return tabulate(rows, header, "github", intfmt=",")


def score_table(scores: dict[str, dict[str, Any]]) -> str:
    rows = [
        [name, *(system[key] for key in (*METRICS, "length", "copy_rate"))]
        for name, system in scores.items()
    ]
    header = ["system", "ROUGE-1", "ROUGE-2", "ROUGE-L", "words", "copied %"]
    return tabulate(rows, header, "github", floatfmt=".1f")
