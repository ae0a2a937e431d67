"""Training's large products in bf16, on a processor that has it. The weights stay in float32."""

import torch
from torch import Tensor

_WORTH_LOWERING = 256  # a weight's shorter side


def cpu_has_bf16() -> bool:
    return torch.cpu._is_avx512_bf16_supported()


def product_type(weight: Tensor) -> torch.dtype:
    """The type in which to multiply by this weight. Validation and search keep its own."""
    is_learning = torch.is_grad_enabled() and weight.is_cpu and weight.dtype == torch.float32
    is_worth_it = min(weight.shape) >= _WORTH_LOWERING and cpu_has_bf16()
    return torch.bfloat16 if is_learning and is_worth_it else weight.dtype
