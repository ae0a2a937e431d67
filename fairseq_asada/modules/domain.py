"""Gradient reversal, and the classifiers that tell the domains apart."""

import math
from typing import Any

import torch
from torch import Tensor, nn

from fairseq_asada.data.tensors import Encoded
from fairseq_asada.modules.attention import normalise, read


class _Reversal(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, features: Tensor, weight: float) -> Tensor:
        ctx.weight = weight
        return features.view_as(features)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None]:
        return grad * -ctx.weight, None


def reverse_gradient(features: Tensor, weight: float) -> Tensor:
    """The identity, whose gradient is multiplied by ``-weight``."""
    return _Reversal.apply(features, weight)


def reversal_schedule(update: int, ramp: int) -> float:
    """λ of Chen and Chen (2019), equation 4, held at 1 after the ramp."""
    return 1.0 if update >= ramp else 2 / (1 + math.exp(-10 * update / ramp)) - 1


class ConceptClassifier(nn.Module):
    """Chen and Chen (2019), section 3.1: two 100-unit layers on the encoder's final states."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(width, 100), nn.ReLU(), nn.Linear(100, 100), nn.ReLU(), nn.Linear(100, 2)
        )

    def forward(self, encoded: Encoded, reversal: float) -> Tensor:
        return self.layers(reverse_gradient(encoded["concept"], reversal))  # (B, 2)


class PooledClassifier(nn.Module):
    """Pryzant et al. (2017): attention pools the encoder's states for one 256-unit layer."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.scorer = nn.Linear(width, 1, bias=False)
        self.layers = nn.Sequential(nn.Linear(width, 256), nn.Tanh(), nn.Linear(256, 2))

    def forward(self, encoded: Encoded, reversal: float) -> Tensor:
        states = reverse_gradient(encoded["states"], reversal)  # (B, S, D)
        weights = normalise(self.scorer(states).transpose(1, 2), encoded["padding"]).exp()
        return self.layers(read(weights, states)[:, 0])  # (B, 2)
