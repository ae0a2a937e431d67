"""The additive attention of the pointer-generator, with the shortcuts that make it fast."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fairseq_asada.data.tensors import Encoded
from fairseq_asada.modules.attention import normalise
from fairseq_asada.modules.bf16 import product_type
from fairseq_asada.modules.recurrence import FirstRows, RepeatedProduct

_LARGEST_EXPONENT = 87  # of float32


class Attended(Encoded, total=False):
    """Attention adds these on first use, since documents that are only classified need none."""

    keys: Tensor  # (B, 1, S, A) 2 W_h h
    key_exponentials: Tensor  # (B, 1, S, A)


def _exponentials(doubled: Tensor) -> Tensor:
    """exp, kept finite and above zero so that no product of two is NaN."""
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

    def over(self, encoded: Attended) -> Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]:
        """A function that attends over these documents, once in each step of a decoder.

        It maps the decoder's state (N, A) and the coverage (N, S) to the log attention (N, S) and
        the context vector (N, A). With fewer rows than documents, it attends over the first ones.
        """
        states = encoded["states"]  # (B, S, A)
        if "keys" not in encoded:
            kind = product_type(self.key.weight)
            keys = F.linear(states.to(kind), 2 * self.key.weight.to(kind))
            encoded["keys"] = keys.to(states.dtype)[:, None]
            encoded["key_exponentials"] = _exponentials(encoded["keys"])
        first_keys, weigh_states = FirstRows(encoded["keys"]), RepeatedProduct(states)

        def attend(state: Tensor, coverage: Tensor) -> tuple[Tensor, Tensor]:
            count = min(len(state), len(states))
            scores = self(state, first_keys(count), encoded["key_exponentials"][:count], coverage)
            log_attention = normalise(scores, encoded["padding"][:count])[:, 0]
            by_document = log_attention.exp().view(count, -1, states.size(1))  # (B, N / B, S)
            return log_attention, weigh_states(by_document).flatten(0, 1)

        return attend

    def forward(self, state: Tensor, keys: Tensor, exponentials: Tensor, covered: Tensor) -> Tensor:
        """From the state (N, A) and summed past attention (N, S) to scores (N, 1, S)."""
        batch, _, length, width = keys.shape
        if self.coverage is not None:
            keys = keys + covered.view(batch, -1, length, 1).to(keys.dtype) * (2 * self.coverage)
            exponentials = _exponentials(keys)
        queries = 2 * self.query(state).view(batch, -1, 1, width)
        return _Energy.apply(keys, exponentials, queries, self.energy.weight[0]).view(-1, 1, length)
