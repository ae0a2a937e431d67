"""Streams of work on all cores."""

import os
from collections import deque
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


def usable_cores() -> int:
    """--threads sets OMP_NUM_THREADS, which the stages inherit."""
    from joblib import cpu_count

    limit = os.getenv("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdecimal() and int(limit) else cpu_count()


def parallel_map(function: Callable[[T], R], jobs: Iterable[T], workers: int = 0) -> Iterator[R]:
    """Results in order, from ``workers`` processes that share the cores; 0 means one for each."""
    jobs = iter(jobs)
    first = list(islice(jobs, 4))
    if len(first) < 4 or (workers := workers or usable_cores()) == 1:
        return map(function, chain(first, jobs))  # starting workers would cost more than it saves
    return _in_processes(function, chain(first, jobs), workers)


def _in_processes(function: Callable[[T], R], jobs: Iterator[T], workers: int) -> Iterator[R]:
    """Only a few jobs run ahead of the reader. joblib.Parallel would pile up results for it."""
    from joblib.externals.loky import get_reusable_executor

    threads = str(max(1, usable_cores() // workers))
    pool = get_reusable_executor(workers, timeout=300, env={"OMP_NUM_THREADS": threads})
    futures = (pool.submit(function, job) for job in jobs)
    try:
        ahead = deque(islice(futures, 2 * workers))
        while ahead:
            ahead.extend(islice(futures, 1))
            yield ahead.popleft().result()
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
