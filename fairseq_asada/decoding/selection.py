"""Picks the next words that search considers, by rank or by sampling."""

import torch
from torch import Tensor

from fairseq_asada.decoding.settings import SearchSettings

_BLOCK = 64


def likeliest(probabilities: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """``topk`` along rows, which is several times faster when it looks at the best blocks only."""
    rows, width = probabilities.shape
    whole = width - width % _BLOCK
    if whole < 4 * count * _BLOCK:
        values, columns = probabilities.topk(min(count, width), 1)
        return values, columns
    blocks = probabilities[:, :whole].unflatten(1, (-1, _BLOCK)).amax(2).topk(count, 1).indices
    within = torch.arange(_BLOCK, device=blocks.device)
    rest = torch.arange(whole, width, device=blocks.device).expand(rows, -1)
    columns = torch.cat([(blocks[..., None] * _BLOCK + within).flatten(1), rest], 1)
    values, best = probabilities.gather(1, columns).topk(count, 1)
    return values, columns.gather(1, best)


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
