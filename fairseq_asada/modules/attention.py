"""Attention of N decoder rows over B documents. Rows of one document share its tensors."""

from torch import Tensor

from fairseq_asada.modules.likelihood import IMPOSSIBLE


def per_row(tensor: Tensor, rows: int) -> Tensor:
    """(B, ...) to (N, ...)."""
    return tensor if len(tensor) == rows else tensor.repeat_interleave(rows // len(tensor), 0)


def dot_scores(queries: Tensor, keys: Tensor) -> Tensor:
    """(N, T, D) and (B, S, D) to (N, T, S)."""
    scores = queries.reshape(len(keys), -1, queries.size(2)) @ keys.transpose(1, 2)
    return scores.view(*queries.shape[:2], -1)


def normalise(scores: Tensor, padding: Tensor) -> Tensor:
    """Log attention (N, T, S), in float32. ``padding`` (B, S) is true where there is no token."""
    grouped = scores.float().view(len(padding), -1, scores.size(2))
    return grouped.masked_fill(padding[:, None], IMPOSSIBLE).log_softmax(2).view_as(scores)


def read(weights: Tensor, values: Tensor) -> Tensor:
    """(N, T, S) and (B, S, D) to the weighted sums (N, T, D)."""
    sums = weights.to(values.dtype).reshape(len(values), -1, weights.size(2)) @ values
    return sums.view(*weights.shape[:2], -1)
