"""Titles for an endless stream of texts, on all cores."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch

from fairseq_asada.allocator import keep_freed_memory
from fairseq_asada.decoding.model_folder import load_titler
from fairseq_asada.parallel import parallel_map, usable_cores
from fairseq_asada.titling.titler import Titler

_USUAL_MOST_WORKERS = 4  # each holds torch and the model


class ModelChoice(NamedTuple):
    folder: Path
    beam: int | None
    title_length: float | None


def title_stream(
    model: ModelChoice, chunks: Iterator[list[str]], workers: int = 0
) -> Iterator[list[str]]:
    """Each chunk's titles, in order. A small network gains far more from processes than threads."""
    _loaded.cache_clear()  # the folder may have changed since the last stream
    titler = _loaded(model)
    yield from map(titler.titles, islice(chunks, 1))
    if workers == 1 or torch.cuda.is_available():  # the model is then on the GPU
        yield from map(titler.titles, chunks)
    else:
        workers = workers or min(usable_cores(), _USUAL_MOST_WORKERS)
        yield from parallel_map(partial(_titles, model), chunks, workers)


@lru_cache(1)
def _loaded(model: ModelChoice) -> Titler:
    keep_freed_memory()
    return load_titler(*model)


def _titles(model: ModelChoice, texts: list[str]) -> list[str]:
    return _loaded(model).titles(texts)
