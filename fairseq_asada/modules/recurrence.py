"""Tensors that every step of a recurrence uses, with one gradient for all the steps.

Plain autograd writes a gradient of the full size at each step, and then adds them up.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

Tape = dict[int, tuple[Tensor, Tensor]]  # each step's left factor, and its product's gradient


class _Collect(torch.autograd.Function):
    """The identity. Its backward pass runs after all the steps', and asks for their total."""

    @staticmethod
    def forward(ctx: Any, tensor: Tensor, total: Callable[[], Tensor]) -> Tensor:
        ctx.total = total
        ctx.set_materialize_grads(False)
        return tensor.view_as(tensor)

    @staticmethod
    def backward(ctx: Any, _: None) -> tuple[Tensor, None]:
        return ctx.total(), None


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, left: Tensor, right: Tensor, tape: Tape) -> Tensor:
        ctx.tape = tape
        ctx.save_for_backward(left, right)
        return left @ _matching(right, left)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None, None]:
        left, right = ctx.saved_tensors
        grad = grad.to(right.dtype)  # autocast may have lowered the product
        ctx.tape[id(ctx)] = _filled(left.detach(), right), _filled(grad, right)
        return grad @ _matching(right, left).mT, None, None


class RepeatedProduct:
    """``left @ right`` for many a ``left``. Of a batch of matrices, it may take the first few."""

    def __init__(self, right: Tensor) -> None:
        self._tape: Tape = {}
        self._right = _Collect.apply(right, partial(_product_of, self._tape))

    def __call__(self, left: Tensor) -> Tensor:
        return _Product.apply(left.to(self._right.dtype), self._right, self._tape)


def _matching(right: Tensor, left: Tensor) -> Tensor:
    return right[: len(left)] if right.dim() == 3 else right


def _filled(factor: Tensor, right: Tensor) -> Tensor:
    return F.pad(factor, (0, 0, 0, 0, 0, len(right) - len(factor))) if right.dim() == 3 else factor


def _product_of(tape: Tape) -> Tensor:
    lefts, grads = (torch.cat(parts, -2) for parts in zip(*tape.values(), strict=True))
    tape.clear()
    return lefts.mT @ grads


class _Rows(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, tensor: Tensor, count: int, total: list[Tensor]) -> Tensor:
        ctx.total, ctx.shape = total, tensor.shape
        return tensor[:count]

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[None, None, None]:
        if not ctx.total:
            ctx.total.append(grad.new_zeros(ctx.shape))
        ctx.total[0][: len(grad)] += grad
        return None, None, None


class FirstRows:
    """``tensor[:count]`` for many a ``count``."""

    def __init__(self, tensor: Tensor) -> None:
        self._total: list[Tensor] = []
        self._tensor = _Collect.apply(tensor, self._total.pop)

    def __call__(self, count: int) -> Tensor:
        return _Rows.apply(self._tensor, count, self._total)
