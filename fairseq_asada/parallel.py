"""Streams of work on all cores."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def chunked(items: Iterable[T], size: int, first: int | None = None) -> Iterator[list[T]]:
    iterator = iter(items)
    chunk = list(islice(iterator, first or size))
    while chunk:
        yield chunk
        chunk = list(islice(iterator, size))


def parallel_map(function: Callable[[T], R], jobs: Iterable[T], workers: int) -> Iterator[R]:
    """Results in order, reading only a few jobs ahead. ``workers`` 0 means all cores."""
    from joblib import Parallel, delayed

    jobs = iter(jobs)
    first = list(islice(jobs, 4))
    if len(first) < 4:  # starting workers would cost more than it saves
        return map(function, first)
    parallel = Parallel(workers or -1, return_as="generator", batch_size=1)
    return parallel(map(delayed(function), chain(first, jobs)))
