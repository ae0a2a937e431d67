"""From records to records with titles, a chunk at a time, whatever makes the titles."""

import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from fairseq_asada.parallel import chunked_by_size
from fairseq_asada.records.fields import dotted_names, listed
from fairseq_asada.records.record import Record

Ours = dict[str, Any]  # the columns that are added: "title", and any others
Titler = Callable[[Iterator[list[str]]], Iterable[list[Ours]]]  # chunks of texts to their columns

CHUNK_RECORDS = 2048
CHUNK_CHARACTERS = 8_000_000  # several chunks are in memory at once


def titled_chunks(
    records: Iterable[Record], titler: Titler, fill: bool = False, size: int = CHUNK_RECORDS
) -> Iterator[list[tuple[Record, Ours]]]:
    """With ``fill``, a record that has a title keeps it, and any other columns are None."""
    waiting: deque[list[Record]] = deque()
    untitled = _Untitled()

    def is_kept(record: Record) -> bool:
        return fill and bool(record.title.strip())

    def texts() -> Iterator[list[str]]:
        for chunk in _chunks(records, size):
            waiting.append(chunk)
            yield ["" if is_kept(record) else record.text for record in chunk]

    for results in titler(texts()):
        titled = []
        for record, ours in zip(waiting.popleft(), results, strict=True):
            if is_kept(record):
                ours = {**dict.fromkeys(ours), "title": " ".join(record.title.split())}
            untitled.add(record, ours["title"])
            titled.append((record, ours))
        yield titled
    untitled.report()


def _chunks(records: Iterable[Record], size: int) -> Iterator[list[Record]]:
    """The first record is a chunk of its own, so that its title comes at once."""
    rest = iter(records)
    yield from ([first] for first in islice(rest, 1))
    yield from chunked_by_size(rest, size, CHUNK_CHARACTERS, lambda record: len(record.text))


class _Untitled:
    """How many documents got no title, and why."""

    def __init__(self) -> None:
        self.documents = 0
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, str] = {}

    def add(self, record: Record, title: str) -> None:
        self.documents += 1
        if title:
            return
        example = f"the first is number {self.documents}"
        if record.text.strip():
            cause = "no words to make a title of"
        elif record.text_keys:
            cause = "an empty text"
        else:
            cause = "no column of text; --text-field may be repeated to name more"
            example += f", with the columns {listed(dotted_names(record.columns))}"
        self.counts[cause] += 1
        self.examples.setdefault(cause, example)

    def report(self) -> None:
        if not self.documents:
            print("warning: the input has no documents", file=sys.stderr)
        for cause, count in self.counts.items():
            print(
                f"warning: no title for {count:,} of {self.documents:,} documents, which have "
                f"{cause} ({self.examples[cause]})",
                file=sys.stderr,
            )
