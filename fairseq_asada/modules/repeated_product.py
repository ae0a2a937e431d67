"""A fast backward pass for a matrix that every step of a recurrence multiplies."""

from typing import Any

import torch
from torch import Tensor

Tape = dict[int, tuple[Tensor, Tensor]]  # each step's left factor, and its product's gradient


class _Collect(torch.autograd.Function):
    """The identity. Its backward pass runs after all the steps', and sums their gradients."""

    @staticmethod
    def forward(ctx: Any, right: Tensor, tape: Tape) -> Tensor:
        ctx.tape = tape
        ctx.set_materialize_grads(False)
        return right.view_as(right)

    @staticmethod
    def backward(ctx: Any, _: None) -> tuple[Tensor, None]:
        lefts, grads = (torch.cat(parts, -2) for parts in zip(*ctx.tape.values(), strict=True))
        ctx.tape.clear()
        return lefts.mT @ grads, None


class _Step(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, left: Tensor, right: Tensor, tape: Tape) -> Tensor:
        ctx.tape = tape
        ctx.save_for_backward(left, right)
        return left @ right

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None, None]:
        left, right = ctx.saved_tensors
        grad = grad.to(right.dtype)  # autocast may have lowered the product
        ctx.tape[id(ctx)] = left.detach(), grad
        return grad @ right.mT, None, None


class RepeatedProduct:
    """``left @ right`` for many a ``left``, with one product for the whole gradient of ``right``.

    Plain autograd writes a gradient of the full size at each step, and then adds them up.
    """

    def __init__(self, right: Tensor) -> None:
        self._tape: Tape = {}
        self._right = _Collect.apply(right, self._tape)

    def __call__(self, left: Tensor) -> Tensor:
        return _Step.apply(left.to(self._right.dtype), self._right, self._tape)
