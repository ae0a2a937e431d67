"""A fixed linear layer, for search."""

from collections.abc import Callable

import torch
from torch import Tensor

_WORTH_PACKING = 1_000_000  # weights


def packed_linear(weight: Tensor, bias: Tensor) -> Callable[[Tensor], Tensor]:
    """On few rows, a plain product spends half its time rearranging a large weight each call."""
    on_onednn = weight.is_cpu and torch.backends.mkldnn.is_available()
    if not on_onednn or weight.dtype != torch.float32 or weight.numel() < _WORTH_PACKING:
        return lambda inputs: torch.nn.functional.linear(inputs, weight, bias)
    packed = torch.ops.mkldnn._reorder_linear_weight(weight.detach(), 64)
    return lambda inputs: torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, "none", [], "")
