"""A large output layer for beam search on a CPU: int8 finds the words that need float32."""

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional as F

from fairseq_asada.modules.attention import per_row
from fairseq_asada.modules.largest import largest
from fairseq_asada.modules.likelihood import IMPOSSIBLE, LOG2_E, are_safe
from fairseq_asada.modules.onednn import ONE_BY_ONE, as_image, is_worth_convolving
from fairseq_asada.modules.word_softmax import WordSoftmax

_COMMON = 1024  # words; a vocabulary starts with its commonest
_SPARE = 8  # rare words beyond the beam, for those that search bans or int8 ranks too low
_USUAL_SLOTS = 256
_LANES = 64
_MANY_ROWS = 64  # their layout of the weight suits more rows too
_WEIGHT_STEPS = 63  # with more, AVX2's sums of two products would overflow 16 bits
_FEATURE_STEPS, _FEATURE_ZERO = 127, 128


class ScreenedSoftmax:
    """Stands for a ``WordSoftmax`` where only the likeliest ``beam`` words of a row are used.

    The common words, the document's words and each row's likeliest rare ones get their exact
    logits. The others keep int8's, whose errors nearly cancel in the softmax's total.
    """

    def __init__(self, exact: WordSoftmax, beam: int) -> None:
        self._exact, self._count = exact, beam + _SPARE
        # Softmax ignores what all words share, and rare words share much. Left in, it would
        # make all their errors lean one way.
        self._shared = exact.weight[_COMMON:].mean(0)
        self._rough_logits = _int8_product(exact.weight - self._shared, exact.bias)

    @staticmethod
    def suits(exact: WordSoftmax) -> bool:
        has_int8 = hasattr(torch.ops.onednn, "qconv2d_pointwise")
        return is_worth_convolving(exact.weight) and has_int8 and len(exact.bias) > 8 * _COMMON

    def __call__(self, features: Tensor, mass: Tensor | float, ids: Tensor) -> Tensor:
        features, size = features.float(), len(self._exact.bias)
        logits = self._rough_logits(features)
        _, likeliest = largest(logits[:, _COMMON:], self._count)
        wanted = torch.cat([likeliest + _COMMON, per_row(ids, len(features))], 1)
        self._make_exact(logits, features, wanted)
        weights = logits.exp2_()
        totals = weights.sum(1, keepdim=True)
        if not are_safe(totals):
            return self._exact(features, mass, ids)
        weights.mul_(mass / totals)
        lacking = size + ids.size(1) - weights.size(1)
        return F.pad(weights, (0, lacking)) if lacking > 0 else weights[:, : size + ids.size(1)]

    @torch.autocast("cpu", enabled=False)
    def _make_exact(self, logits: Tensor, features: Tensor, wanted: Tensor) -> None:
        """In place, for the common words and for each row's ``wanted`` output ids (N, K)."""
        weight, bias = self._exact.weight, self._exact.bias
        shared = features @ self._shared
        common = F.linear(features, weight[:_COMMON], bias[:_COMMON])
        torch.mul(common.sub_(shared[:, None]), LOG2_E, out=logits[:, :_COMMON])
        rows, places = ((wanted >= _COMMON) & (wanted < len(bias))).nonzero(as_tuple=True)
        words = wanted[rows, places]
        products = weight.index_select(0, words).mul_(features.index_select(0, rows)).sum(1)
        logits[rows, words] = (products + bias[words] - shared[rows]) * LOG2_E


def _int8_product(weight: Tensor, bias: Tensor) -> Callable[[Tensor], Tensor]:
    """From (N, D) to base-2 logits (N, V and more), with impossible ones where slots will go.

    It is a 1 by 1 convolution, which oneDNN does faster than the same matrix product.
    """
    more = _USUAL_SLOTS + -len(bias) % _LANES
    steps = weight.abs().amax(1).clamp_min(1e-20) / _WEIGHT_STEPS
    rounded = F.pad((weight / steps[:, None]).round_().to(torch.int8), (0, 0, 0, more))
    scales = F.pad(steps * LOG2_E, (0, more), value=1)
    offsets = F.pad(bias * LOG2_E, (0, more), value=IMPOSSIBLE)
    zeros = torch.zeros_like(scales, dtype=torch.long)

    @cache
    def filters_for(rows: int) -> Tensor:
        """The layout depends on the rows, and in another one every call would rearrange it."""
        shape = [1, rounded.size(1), rows, 1]
        return torch.ops.onednn.qconv_prepack(
            rounded[..., None, None], scales, 1.0, _FEATURE_ZERO, *ONE_BY_ONE, 1, shape
        )

    def logits(features: Tensor) -> Tensor:
        rows = len(features)
        features = F.pad(features, (0, 0, 0, -rows % (16 if rows > 16 else 4)))  # fewer layouts
        step = max(float(features.abs().max()), 1e-20) / _FEATURE_STEPS
        pixels = (features / step).round_().add_(_FEATURE_ZERO).to(torch.uint8)
        filters = filters_for(min(len(pixels), _MANY_ROWS))
        return torch.ops.onednn.qconv2d_pointwise(
            as_image(pixels), step, _FEATURE_ZERO, filters, scales, zeros, offsets,
            *ONE_BY_ONE, 1, 1.0, 0, torch.float32, "none", [], "",
        )[0, :, :rows, 0].T  # fmt: skip

    return logits
