"""A domain's training documents before they are prepared, and fair samples of them."""

import heapq
from collections.abc import Iterator, Sequence
from pathlib import Path

from fairseq_asada.data.examples import split_for
from fairseq_asada.records.record import ReadOptions, Record
from fairseq_asada.records.sources import find_sources
from fairseq_asada.text.tokenizer import fingerprint


def training_records(
    paths: Sequence[Path], options: ReadOptions, hold_out: bool = True
) -> Iterator[tuple[int, Record]]:
    """Each with its text's fingerprint. Without ``hold_out``, all of an unsplit file counts."""
    for source in find_sources(paths):
        for record in source.records(options) if source.split in (None, "train") else ():
            key = fingerprint(record.text)
            if record.text.strip() and (source.split or split_for(key, hold_out)) == "train":
                yield key, record


def sample(records: Iterator[tuple[int, Record]], count: int, characters: int) -> dict[int, str]:
    """The openings of ``count`` different texts, by fingerprint.

    Those with the lowest fingerprints are taken, so the order of the file does not matter, and a
    larger sample holds a smaller one.
    """
    texts: dict[int, str] = {}
    highest_first: list[int] = []
    for key, record in records:
        if key not in texts:
            texts[key] = record.text[:characters]
            heapq.heappush(highest_first, -key)
            if len(texts) > count:
                del texts[-heapq.heappop(highest_first)]
    return dict(sorted(texts.items()))
