"""Titles for an endless stream of texts, on all cores."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice

from fairseq_asada.allocator import keep_freed_memory
from fairseq_asada.loading import TitlerChoice
from fairseq_asada.parallel import parallel_map, usable_cores
from fairseq_asada.records.titled import Ours
from fairseq_asada.titling.titler import Titler

_USUAL_MOST_WORKERS = 4  # each holds torch and the model


def title_stream(
    choice: TitlerChoice, details: bool, workers: int, chunks: Iterator[list[str]]
) -> Iterator[list[Ours]]:
    """Each chunk's titles, in order. A small network gains far more from processes than threads."""
    _loaded.cache_clear()  # the folder may have changed since the last stream
    model = _loaded(choice).model
    titled = partial(_titled, choice, details)
    yield from map(titled, islice(chunks, 1))
    if workers == 1 or model.fills_the_machine:
        yield from map(titled, chunks)
    else:
        yield from parallel_map(titled, chunks, workers or min(usable_cores(), _USUAL_MOST_WORKERS))


@lru_cache(1)
def _loaded(choice: TitlerChoice) -> Titler:
    keep_freed_memory()
    return choice.load()


def _titled(choice: TitlerChoice, details: bool, texts: list[str]) -> list[Ours]:
    titler = _loaded(choice)
    if details:
        return list(map(dict, titler.details(texts)))
    return [{"title": title} for title in titler.titles(texts)]
