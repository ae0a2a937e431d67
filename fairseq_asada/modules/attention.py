"""Attention of N decoder rows over B documents. Rows of one document share its tensors."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fairseq_asada.modules.likelihood import IMPOSSIBLE

_LARGEST_EXPONENT = 87  # of float32


def per_row(tensor: Tensor, rows: int) -> Tensor:
    """(B, ...) to (N, ...)."""
    return tensor if len(tensor) == rows else tensor.repeat_interleave(rows // len(tensor), 0)


def dot_scores(queries: Tensor, keys: Tensor) -> Tensor:
    """(N, T, D) and (B, S, D) to (N, T, S)."""
    scores = queries.reshape(len(keys), -1, queries.size(2)) @ keys.transpose(1, 2)
    return scores.view(*queries.shape[:2], -1)


def normalise(scores: Tensor, padding: Tensor) -> Tensor:
    """Log attention (N, T, S), in float32. ``padding`` (B, S) is true where there is no token."""
    grouped = scores.float().view(len(padding), -1, scores.size(2))
    return grouped.masked_fill(padding[:, None], IMPOSSIBLE).log_softmax(2).view_as(scores)


def read(weights: Tensor, values: Tensor) -> Tensor:
    """(N, T, S) and (B, S, D) to the weighted sums (N, T, D)."""
    sums = weights.to(values.dtype).reshape(len(values), -1, weights.size(2)) @ values
    return sums.view(*weights.shape[:2], -1)


def _exponentials(doubled: Tensor) -> Tensor:
    """Finite and above zero, so that no product of two is NaN."""
    return doubled.detach().float().clamp(-_LARGEST_EXPONENT, _LARGEST_EXPONENT).exp_()


class _Energy(torch.autograd.Function):
    """v · tanh(k + q), less a constant that softmax ignores, with no tanh or exp for each pair.

    tanh(k + q) = 1 - 2 / (1 + exp(2k) exp(2q)). Keys (B, 1 or K, S, A) and queries (B, K, 1, A)
    come doubled, and the keys with their exponentials, which all steps share. It is exact while
    every k and q is within ±43.
    """

    @staticmethod
    def forward(ctx: Any, keys: Tensor, exponentials: Tensor, queries: Tensor, v: Tensor) -> Tensor:
        v = 2 * v.float()
        complements = torch.addcmul(v.new_ones(()), exponentials, _exponentials(queries))
        complements.reciprocal_()  # 1 - sigmoid(2k + 2q)
        ctx.save_for_backward(complements, v)
        return -F.linear(complements, v[None])[..., 0]  # (B, K, S)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None, Tensor, Tensor]:
        (complements, v), grad = ctx.saved_tensors, grad.float()
        inner = torch.ops.aten.sigmoid_backward(grad[..., None], complements).mul_(v)
        v_grad = -2 * grad.flatten() @ complements.flatten(0, 2)
        return inner, None, inner.sum(2, keepdim=True), v_grad


class AdditiveAttention(nn.Module):
    """Equations 1 and 11 of See et al. (2017): v · tanh(W_h h + W_s s + w_c c + b)."""

    def __init__(self, width: int, coverage: bool) -> None:
        super().__init__()
        self.key = nn.Linear(width, width, bias=False)
        self.query = nn.Linear(width, width)
        self.energy = nn.Linear(width, 1, bias=False)
        # Zero at first, so that switching coverage on does not disturb a trained model.
        self.coverage = nn.Parameter(torch.zeros(width)) if coverage else None

    def keys(self, states: Tensor) -> dict[str, Tensor]:
        """From (B, S, A) to what all the steps share, each (B, 1, S, A)."""
        keys = F.linear(states, 2 * self.key.weight)[:, None]
        return {"keys": keys, "key_exponentials": _exponentials(keys)}

    def forward(self, state: Tensor, encoded: dict[str, Tensor], covered: Tensor) -> Tensor:
        """From the state (N, A) and summed past attention (N, S) to scores (N, 1, S)."""
        keys, exponentials = encoded["keys"], encoded["key_exponentials"]
        batch, _, length, width = keys.shape
        if self.coverage is not None:
            keys = keys + covered.view(batch, -1, length, 1).to(keys.dtype) * (2 * self.coverage)
            exponentials = _exponentials(keys)
        queries = 2 * self.query(state).view(batch, -1, 1, width)
        return _Energy.apply(keys, exponentials, queries, self.energy.weight[0]).view(-1, 1, length)
