"""The likelihood of gold words, without the full output distribution."""

import math
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

IMPOSSIBLE = -1e9  # finite, so that no gradient becomes NaN
LOG2_E = math.log2(math.e)  # torch's exp2 is twice as fast as its exp
# A CPU works on pieces that stay in its cache; a GPU takes the whole at once.
_PIECE_WORDS, _PIECE_FLOATS = 1024, 400_000


def _logits(features: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    logits = features.new_empty(len(features), len(bias))
    words = _PIECE_WORDS if logits.is_cpu else len(bias)
    for start in range(0, len(bias), words):
        piece = slice(start, start + words)
        torch.addmm(bias[piece], features, weight[piece].T, out=logits[:, piece])
    return logits.float()


def _exponentiate(logits: Tensor) -> tuple[Tensor, Tensor]:
    """To softmax's numerators, in place. Returns what was taken from each row, and its total."""
    shifts = logits.amax(1, keepdim=True)
    torch.add(shifts * -LOG2_E, logits, alpha=LOG2_E, out=logits)
    return shifts, logits.exp2_().sum(1, keepdim=True)


class _GoldLogSoftmax(torch.autograd.Function):
    """One (words, V) buffer serves as logits, probabilities and gradient in turn."""

    @staticmethod
    def forward(ctx: Any, features: Tensor, weight: Tensor, bias: Tensor, gold: Tensor) -> Tensor:
        logits = _logits(features, weight, bias)
        gold_logits = logits.gather(1, gold[:, None])
        rows = max(1, _PIECE_FLOATS // len(bias)) if logits.is_cpu else len(logits)
        shifts, totals = map(torch.cat, zip(*map(_exponentiate, logits.split(rows)), strict=True))
        # Times -grad / totals, these are the logits' gradient: softmax less the gold indicator.
        ctx.save_for_backward(
            features, weight, logits.scatter_add_(1, gold[:, None], -totals), totals
        )
        return (gold_logits - shifts - totals.log())[:, 0]

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        features, weight, excess, totals = ctx.saved_tensors
        scale = -grad[:, None] / totals  # applied to the small factors only
        if weight.dtype != excess.dtype:  # half precision cannot hold the unscaled values
            excess, scale = (excess * scale).to(weight.dtype), torch.ones_like(features[:, :1])
        return (excess @ weight) * scale, excess.T @ (features * scale), scale[:, 0] @ excess, None


def gold_log_softmax(features: Tensor, weight: Tensor, bias: Tensor, gold: Tensor) -> Tensor:
    """``log_softmax(features @ weight.T + bias)`` at ``gold``: (words, D) to (words,)."""
    return _GoldLogSoftmax.apply(features.to(weight.dtype), weight, bias, gold)


def copy_log_likelihood(
    generated: Tensor, can_generate: Tensor, gate: Tensor, log_attention: Tensor, is_gold: Tensor
) -> Tensor:
    """Equation 9 of See et al. (2017), in log space: p_gen P_vocab(w) + (1 - p_gen) Σ a_i.

    ``generated``, ``can_generate`` and the ``gate``'s logit are (words,); ``log_attention`` and
    ``is_gold``, which marks the document's copies of the word, are (words, S).
    """
    gate = gate.float()
    copied = log_attention.masked_fill(~is_gold, IMPOSSIBLE).logsumexp(1)
    generated = generated.masked_fill(~can_generate, IMPOSSIBLE)
    return torch.logaddexp(F.logsigmoid(gate) + generated, F.logsigmoid(-gate) + copied)
