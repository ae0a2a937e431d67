"""A fixed output layer and its softmax, for search, in few passes over the vocabulary."""

from collections.abc import Callable
from functools import cached_property

import torch
from torch import Tensor
from torch.nn import functional as F

from fairseq_asada.modules.likelihood import IMPOSSIBLE, LOG2_E, are_safe
from fairseq_asada.modules.onednn import convolve, is_worth_convolving

Logits = Callable[[Tensor], Tensor]  # from (N, D) to base-2 logits (blocks, N, words of a block)
Softmax = Callable[[Tensor, Tensor | float, Tensor], Tensor]  # a WordSoftmax, or what stands for it

_BLOCK = 768  # words
_LANES = 8


class WordSoftmax:
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self.weight, self.bias = weight.detach(), bias.detach()

    @cached_property
    def _logits(self) -> Logits:
        prepare = _convolution if is_worth_convolving(self.weight) else _product
        return prepare(self.weight, self.bias)

    def __call__(self, features: Tensor, mass: Tensor | float, ids: Tensor) -> Tensor:
        """From (N, D) to (N, V + S): each row's ``mass`` (N, 1) shared among the words.

        ``ids`` (B, S) are the documents' output ids. The S slots are left at 0.
        """
        size, slots = len(self.bias), ids.size(1)
        weights = self._logits(features).exp2_()
        totals = weights.sum(2).sum(0)
        if not are_safe(totals):
            logits = self._logits(features)
            weights = logits.sub_(logits.amax((0, 2), keepdim=True)).exp2_()
            totals = weights.sum(2).sum(0)
        blocks, rows, block = weights.shape
        joined = weights.new_empty(rows, max(blocks * block, size + slots))
        words = joined[:, : blocks * block].view(rows, blocks, block).transpose(0, 1)
        torch.mul(weights, mass / totals[:, None], out=words)
        joined[:, size:] = 0
        return joined[:, : size + slots]


def _product(weight: Tensor, bias: Tensor) -> Logits:
    return lambda features: torch.addmm(
        bias, features.to(weight.dtype), weight.T, alpha=LOG2_E, beta=LOG2_E
    ).float()[None]


def _convolution(weight: Tensor, bias: Tensor) -> Logits:
    """The N rows are the filters, and the weight rests in oneDNN's own layout."""
    size, width = weight.shape
    spare = -(width + 1) % _LANES
    pixels = F.pad(weight, (0, 1 + spare, 0, -size % _BLOCK))
    pixels[:size, width], pixels[size:, width] = bias, IMPOSSIBLE  # the bias is one more channel
    channels = pixels.size(1)
    images = pixels.view(-1, _BLOCK, channels).mT.contiguous()[..., None].to_mkldnn()
    # Scaled by a convolution, they come out in the layout that the next one prefers.
    images = convolve(images, weight.new_full((channels, 1), LOG2_E), groups=channels)

    def logits(features: Tensor) -> Tensor:
        rows = len(features)
        filters = F.pad(F.pad(features.float(), (0, 1), value=1), (0, spare, 0, -rows % _LANES))
        return convolve(images, filters).to_dense()[:, :rows, :, 0]

    return logits
