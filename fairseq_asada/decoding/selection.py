"""Draws the next words when search samples."""

import torch
from torch import Tensor

from fairseq_asada.decoding.settings import SearchSettings


def sampled(probabilities: Tensor, count: int, settings: SearchSettings) -> tuple[Tensor, Tensor]:
    """``count`` independent draws for each row."""
    values, columns = probabilities.sort(1, descending=True)
    weights = values.clamp_min(0)
    weights[:, 0].clamp_min_(torch.finfo(weights.dtype).tiny)
    if settings.sampling_top_p > 0:
        before = (weights.cumsum(1) - weights) / weights.sum(1, keepdim=True)
        weights[before >= settings.sampling_top_p] = 0
    elif settings.sampling_top_k > 0:
        weights[:, settings.sampling_top_k :] = 0
    drawn = torch.multinomial(weights, count, replacement=True)
    return values.gather(1, drawn), columns.gather(1, drawn)
