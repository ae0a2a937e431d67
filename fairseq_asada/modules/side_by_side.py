"""Runs a recurrence on two inputs at once, each on half of the CPU's threads.

A step of a recurrence is too short to share: threads would wait for each other, and fall asleep,
thousands of times in one update.
"""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, TypeVar

import torch
from torch import Tensor

T = TypeVar("T")
Recurrence = Callable[..., Sequence[Tensor]]


def side_by_side(
    function: Recurrence, first: Sequence[Tensor], second: Sequence[Tensor]
) -> Sequence[Sequence[Tensor]]:
    """``function(*first)`` and ``function(*second)``. It must draw no random numbers."""
    trains_on_cpu = first[0].is_cpu and torch.is_grad_enabled()
    if trains_on_cpu and torch.get_num_threads() > 1 and not torch.is_autocast_enabled("cpu"):
        return _halves(_SideBySide.apply(function, *first, *second))
    return function(*first), function(*second)


class _SideBySide(torch.autograd.Function):
    """Each side has a graph of its own, since autograd walks one graph on one thread."""

    @staticmethod
    def forward(ctx: Any, function: Recurrence, *inputs: Tensor) -> tuple[Tensor, ...]:
        leaves = [tensor.detach().requires_grad_() for tensor in inputs]
        outputs = _on_both(lambda side: function(*side), leaves)
        ctx.inputs = len(leaves)
        ctx.save_for_backward(*leaves, *outputs)
        return tuple(output.detach() for output in outputs)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, ...]:
        saved = ctx.saved_tensors
        leaves, outputs = saved[: ctx.inputs], saved[ctx.inputs :]
        # A side's graph is freed with the saved tensors, unless the caller retains them.
        differentiate = partial(torch.autograd.grad, retain_graph=True)
        return None, *_on_both(differentiate, outputs, leaves, grads)


def _halves(items: Sequence[T]) -> tuple[Sequence[T], Sequence[T]]:
    return items[: len(items) // 2], items[len(items) // 2 :]


def _on_both(function: Callable[..., Any], *arguments: Sequence[Tensor]) -> list[Tensor]:
    """Call it with the first halves of the arguments and with the second, and join the results."""
    first, second = _workers(torch.get_num_threads(), os.getpid()).map(
        function, *map(_halves, arguments)
    )
    return [*first, *second]


@cache
def _workers(threads: int, process: int) -> ThreadPoolExecutor:
    """Two that share ``threads``. A forked ``process`` inherits no threads, so it gets its own."""
    both = threading.Barrier(2)

    def take_half(_: int) -> None:
        torch.get_num_threads()  # a thread's first call resets its count
        torch.set_num_threads(-(-threads // 2))
        both.wait()

    workers = ThreadPoolExecutor(2)
    list(workers.map(take_half, range(2)))
    torch.set_num_threads(threads)  # the last count that was set is the default for new threads
    return workers
