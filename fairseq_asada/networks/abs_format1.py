"""What lets an ABS or ABS+ stored in format 1 give the titles that it always gave."""

from itertools import pairwise

import torch
from torch import Tensor

from fairseq_asada.networks.attentive import WINDOW
from fairseq_asada.networks.overlap import FEATURES


def migrate(weights: dict[str, Tensor], prefix: str) -> None:
    """If the weights are of format 1, put equivalent ones in their place.

    That network had one title embedding and no projection. It multiplied embeddings
    by the root of their width, and divided attention's scores by it.
    """
    if f"{prefix}overlap_weights" not in weights:
        return
    title_embedding = weights[f"{prefix}title_embedding.weight"]
    width = title_embedding.size(1)
    scale = width**0.5
    changed = {
        "hidden.weight": weights[f"{prefix}hidden.weight"].float() * scale,
        "query_embedding.weight": title_embedding,
        "query.weight": weights[f"{prefix}query.weight"].float() * scale,
        "query.bias": torch.zeros(width),
        "smoothing_gain": torch.tensor([scale / WINDOW]),
        "projection.weight": torch.eye(width),
        "projection.bias": torch.zeros(width),
        "feature_weights": torch.zeros(len(FEATURES)),
        "rescoring_weights": weights.pop(f"{prefix}overlap_weights"),
    }
    weights.update({prefix + name: value for name, value in changed.items()})


def bonus(weights: list[float], document: list[int], title: list[int]) -> float:
    """Its ABS+ only reranked finished titles, which no weights on the next word can imitate."""
    if not any(weights):
        return 0.0

    def ngrams(words: list[int], n: int) -> list[tuple[int, ...]]:
        return list(zip(*(words[i:] for i in range(n)), strict=False))

    matches = [sum(map(set(ngrams(document, n)).__contains__, ngrams(title, n))) for n in (1, 2, 3)]
    reordered = sum(
        second in document and first in document[document.index(second) + 1 :]
        for first, second in pairwise(title)
    )
    return sum(w * count for w, count in zip(weights, [*matches, reordered], strict=True))
