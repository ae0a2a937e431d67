"""The largest values of long rows."""

import torch
from torch import Tensor

_BLOCK = 64


def largest(scores: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """``topk`` along rows, which is several times faster when it looks at the best blocks only."""
    rows, width = scores.shape
    whole = width - width % _BLOCK
    if whole < 4 * count * _BLOCK:
        values, columns = scores.topk(min(count, width), 1)
        return values, columns
    blocks = scores[:, :whole].unflatten(1, (-1, _BLOCK)).amax(2).topk(count, 1).indices
    within = torch.arange(_BLOCK, device=blocks.device)
    rest = torch.arange(whole, width, device=blocks.device).expand(rows, -1)
    columns = torch.cat([(blocks[..., None] * _BLOCK + within).flatten(1), rest], 1)
    values, best = scores.gather(1, columns).topk(count, 1)
    return values, columns.gather(1, best)
