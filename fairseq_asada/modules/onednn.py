"""Products with a large output layer as 1 by 1 convolutions, whose pixels are the words.

A matrix product rearranges the large weight on every call. A convolution only streams it.
"""

import torch
from torch import Tensor

ONE_BY_ONE = ([1, 1], [0, 0], [1, 1])  # stride, padding and dilation
_WORTH_CONVOLVING = 4_000_000  # weights


def is_worth_convolving(weight: Tensor) -> bool:
    has_avx = torch.backends.cpu.get_cpu_capability().startswith("AVX")
    on_onednn = weight.is_cpu and has_avx and torch.backends.mkldnn.is_available()
    return on_onednn and weight.dtype == torch.float32 and weight.numel() >= _WORTH_CONVOLVING


def convolve(images: Tensor, filters: Tensor, groups: int = 1) -> Tensor:
    """F.conv2d fails on oneDNN's layout under autocast, or when oneDNN is switched off."""
    stride, padding, dilation = ONE_BY_ONE
    kernels = filters[..., None, None]
    return torch.mkldnn_convolution(images, kernels, None, padding, stride, dilation, groups)


def as_image(pixels: Tensor) -> Tensor:
    """(P, C) to (1, C, P, 1), with the channels last in memory."""
    return pixels.contiguous().view(1, len(pixels), 1, -1).permute(0, 3, 1, 2)
