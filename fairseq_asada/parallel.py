"""An ordered, lazy map over worker processes."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from fairseq_asada.errors import UserError

_FEWEST_JOBS = 4  # for fewer, starting workers would cost more than it saves

T = TypeVar("T")
R = TypeVar("R")


def chunked(items: Iterable[T], size: int, first: int | None = None) -> Iterator[list[T]]:
    iterator = iter(items)
    chunk = list(islice(iterator, first or size))
    while chunk:
        yield chunk
        chunk = list(islice(iterator, size))


def chunked_by_size(
    items: Iterable[T], count: int, size: int, size_of: Callable[[T], int]
) -> Iterator[list[T]]:
    """A chunk ends at ``count`` items, or sooner once their sizes add up to ``size``."""
    chunk: list[T] = []
    total = 0
    for item in items:
        chunk.append(item)
        total += size_of(item)
        if len(chunk) >= count or total >= size:
            yield chunk
            chunk, total = [], 0
    if chunk:
        yield chunk


def usable_cores() -> int:
    """The limit in OMP_NUM_THREADS, which --threads sets, or else the number of cores."""
    from joblib import cpu_count

    limit = os.getenv("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdecimal() and int(limit) else cpu_count()


def parallel_map(function: Callable[[T], R], jobs: Iterable[T], workers: int = 0) -> Iterator[R]:
    """Results in order, from ``workers`` processes that share the cores; 0 means one for each.

    As with ``map``, an error in reading a job comes after the results of all the earlier ones.
    """
    errors: list[Exception] = []

    def until_an_error() -> Iterator[T]:
        try:
            yield from jobs
        except Exception as error:
            errors.append(error)

    rest = until_an_error()
    first = list(islice(rest, _FEWEST_JOBS))
    if len(first) < _FEWEST_JOBS or (workers := workers or usable_cores()) == 1:
        yield from map(function, chain(first, rest))
    else:
        yield from _in_processes(function, chain(first, rest), workers)
    if errors:
        raise errors[0]


def _in_processes(function: Callable[[T], R], jobs: Iterator[T], workers: int) -> Iterator[R]:
    """Only a few jobs run ahead of the reader. joblib.Parallel would pile up results for it."""
    from joblib.externals.loky import BrokenProcessPool, get_reusable_executor

    threads = {"OMP_NUM_THREADS": str(max(1, usable_cores() // workers))}
    pool = get_reusable_executor(
        workers, timeout=300, initializer=_die_with, initargs=(os.getpid(),), env=threads
    )
    futures = (pool.submit(function, job) for job in jobs)
    try:
        ahead = deque(islice(futures, 2 * workers))
        while ahead:
            ahead.extend(islice(futures, 1))
            yield ahead.popleft().result()
    except BrokenProcessPool as error:
        raise UserError("a worker died, perhaps for lack of memory: lower --threads") from error
    except BaseException:
        time.sleep(0.1)  # loky trips over a job that it has not queued yet
        pool.shutdown(kill_workers=True)
        raise


def _die_with(parent: int) -> None:
    """Exit when the parent does: an orphan would hold the command's output open for ever."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which ends us

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
