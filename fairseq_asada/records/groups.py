"""A row for each message, joined into a document for each conversation."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from fairseq_asada.errors import UserError
from fairseq_asada.records.fields import dotted_names, listed, matching, reachable, value_at
from fairseq_asada.records.record import ReadOptions, Record, cell_text
from fairseq_asada.records.rich_text import conversation, speaker_of

T = TypeVar("T")


def grouped(records: Iterable[Record], options: ReadOptions) -> Iterator[Record]:
    """Groups in the order of their first rows. A row with no value is a document of its own."""
    groups: dict[str | int, dict[int, Record]] = {}
    for place, record in enumerate(records):
        value = cell_text(group_value(record, options), f"{options.group_by} of record {place + 1}")
        groups.setdefault(value.strip() or place, {})[place] = record
    for key, members in groups.items():
        rows = list(members.values())
        if isinstance(key, int):
            yield rows[0]._replace(members=members)
            continue
        text = conversation((speaker_of(row.columns), row.text) for row in rows)
        title = next((row.title for row in rows if row.title.strip()), "")
        yield rows[0]._replace(text=text, title=title, members=members)


def group_value(record: Record, options: ReadOptions) -> Any:
    columns = reachable(record.columns, options)
    found = matching(columns, [options.group_by])
    return value_at(record.columns, columns[found[0]]) if found else None


def require_group_column(records: Iterable[Record], options: ReadOptions) -> None:
    """It may be missing from any row or file, as a thread is from a lone message; not from all."""
    names: list[str] = []
    for record in records:
        if matching(reachable(record.columns, options), [options.group_by]):
            return
        names = names or dotted_names(record.columns)
    if names:
        raise UserError(
            f"no input has a column called {options.group_by!r} to group by. "
            f"The columns are {listed(names)}"
        )


def ungrouped(results: Iterable[tuple[Record, T]]) -> Iterator[tuple[Record, T]]:
    """Each row with its group's result, in the file's order."""
    waiting: dict[int, tuple[Record, T]] = {}
    due = 0
    for document, result in results:
        members = document.members or {0: document}
        if 0 in members:  # a new file
            due = 0
        waiting.update({place: (row, result) for place, row in members.items()})
        while due in waiting:
            yield waiting.pop(due)
            due += 1
