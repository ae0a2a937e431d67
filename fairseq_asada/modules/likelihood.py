"""The likelihood of gold words, without the full output distribution."""

import math
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from fairseq_asada.modules.bf16 import product_type
from fairseq_asada.modules.onednn import as_image, convolve, is_worth_convolving

IMPOSSIBLE = -1e9  # finite, so that no gradient becomes NaN
LOG2_E = math.log2(math.e)  # torch's exp2 is twice as fast as its exp
_SAFE_TOTALS = (1e-12, 1e20)
_WORDS_STEP = 16


def are_safe(totals: Tensor) -> bool:
    """Whether exp could take the logits unshifted. That is so usual that checking is cheaper."""
    return totals.equal(totals.clamp(*_SAFE_TOTALS))


def _logits(features: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """(words, V), in base 2."""
    if is_worth_convolving(weight):
        products = convolve(as_image(weight), features)[0, :, :, 0]
    else:
        products = (features @ weight.T).float()
    return torch.add(bias.float() * LOG2_E, products, alpha=LOG2_E, out=products)


class _GoldLogSoftmax(torch.autograd.Function):
    """One (words, V) buffer serves as logits, probabilities and gradient in turn."""

    @staticmethod
    def forward(ctx: Any, features: Tensor, weight: Tensor, bias: Tensor, gold: Tensor) -> Tensor:
        # A GPU shifts at once: the check would make its host wait.
        for shifted in (False, True) if features.is_cpu else (True,):
            logits = _logits(features, weight, bias)
            if shifted:
                logits.sub_(logits.amax(1, keepdim=True))
            gold_logits = logits.gather(1, gold[:, None])
            totals = logits.exp2_().sum(1, keepdim=True)
            if shifted or are_safe(totals):
                break
        # Times -grad / totals, these are the logits' gradient: softmax less the gold indicator.
        ctx.save_for_backward(
            features, weight, logits.scatter_add_(1, gold[:, None], -totals), totals
        )
        return (gold_logits / LOG2_E - totals.log())[:, 0]

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        features, weight, excess, totals = ctx.saved_tensors
        scale = -grad[:, None] / totals  # applied to the small factors only
        bias_grad = scale[:, 0] @ excess
        if weight.dtype == torch.float16:  # it cannot hold the unscaled values
            excess, scale = excess * scale, torch.ones_like(scale)
        excess, scaled = excess.to(weight.dtype), (features * scale).to(weight.dtype)
        return (excess @ weight) * scale, excess.T @ scaled, bias_grad, None


def gold_log_softmax(features: Tensor, weight: Tensor, bias: Tensor, gold: Tensor) -> Tensor:
    """``log_softmax(features @ weight.T + bias)`` at ``gold``: (words, D) to (words,)."""
    kind = product_type(weight)
    # oneDNN keeps a bf16 kernel for each shape, and many of those fragment the heap.
    spare = 0 if kind == weight.dtype else -len(gold) % _WORDS_STEP
    features = F.pad(features.to(kind), (0, 0, 0, spare))
    scores = _GoldLogSoftmax.apply(features, weight.to(kind), bias, F.pad(gold, (0, spare)))
    return scores[: len(gold)]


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
