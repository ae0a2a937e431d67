"""A fixed output layer and its softmax, for search, in few passes over the vocabulary."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional as F

from fairseq_asada.modules.likelihood import IMPOSSIBLE, LOG2_E

Logits = Callable[[Tensor], Tensor]  # from (N, D) to base-2 logits (blocks, N, words of a block)

_WORTH_CONVOLVING = 4_000_000  # weights
_BLOCK = 768  # words
_LANES = 8
_SAFE_TOTALS = (1e-12, 1e20)


class WordSoftmax:
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        weight, bias, self._size = weight.detach(), bias.detach(), len(bias)
        has_avx = torch.backends.cpu.get_cpu_capability().startswith("AVX")
        on_onednn = weight.is_cpu and has_avx and torch.backends.mkldnn.is_available()
        large = weight.dtype == torch.float32 and weight.numel() >= _WORTH_CONVOLVING
        self._logits = (_convolution if on_onednn and large else _product)(weight, bias)

    def __call__(self, features: Tensor, mass: Tensor | float, slots: int) -> Tensor:
        """From (N, D) to (N, V + slots): each row's ``mass`` (N, 1) shared among the words."""
        weights = self._logits(features).exp2_()
        totals = weights.sum(2).sum(0)
        if not totals.equal(totals.clamp(*_SAFE_TOTALS)):  # so rare that checking beats shifting
            logits = self._logits(features)
            weights = logits.sub_(logits.amax((0, 2), keepdim=True)).exp2_()
            totals = weights.sum(2).sum(0)
        blocks, rows, block = weights.shape
        joined = weights.new_empty(rows, max(blocks * block, self._size + slots))
        words = joined[:, : blocks * block].view(rows, blocks, block).transpose(0, 1)
        torch.mul(weights, mass / totals[:, None], out=words)
        joined[:, self._size :] = 0
        return joined[:, : self._size + slots]


def _product(weight: Tensor, bias: Tensor) -> Logits:
    return lambda features: torch.addmm(
        bias, features.to(weight.dtype), weight.T, alpha=LOG2_E, beta=LOG2_E
    ).float()[None]


def _convolution(weight: Tensor, bias: Tensor) -> Logits:
    """The product as a 1 by 1 convolution: words are its pixels, and the N rows its filters.

    A matrix product rearranges the large weight on every call, which on few rows takes most of
    its time. Here the weight rests in oneDNN's own layout, and is only streamed.
    """
    size, width = weight.shape
    spare = -(width + 1) % _LANES
    pixels = F.pad(weight, (0, 1 + spare, 0, -size % _BLOCK))
    pixels[:size, width], pixels[size:, width] = bias, IMPOSSIBLE  # the bias is one more channel
    channels = pixels.size(1)
    images = pixels.view(-1, _BLOCK, channels).mT.contiguous()[..., None].to_mkldnn()
    # Scaled by a convolution, they come out in the layout that the next one prefers.
    images = _convolve(images, weight.new_full((channels, 1), LOG2_E), groups=channels)

    def logits(features: Tensor) -> Tensor:
        rows = len(features)
        filters = F.pad(F.pad(features.float(), (0, 1), value=1), (0, spare, 0, -rows % _LANES))
        return _convolve(images, filters).to_dense()[:, :rows, :, 0]

    return logits


def _convolve(images: Tensor, filters: Tensor, groups: int = 1) -> Tensor:
    """F.conv2d fails on oneDNN's layout under autocast, or when oneDNN is switched off."""
    padding, stride, dilation = (0, 0), (1, 1), (1, 1)
    kernels = filters[..., None, None]
    return torch.mkldnn_convolution(images, kernels, None, padding, stride, dilation, groups)
