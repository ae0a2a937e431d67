"""Embeddings of a word's count, rarity, shape and position, which unknown words have too."""

import torch
from torch import Tensor, nn

from fairseq_asada.data.tensors import Documents
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.text.shapes import Shape

_BUCKETS = 16  # values that each feature can take
_FEATURES = 10


def sentence_numbers(shapes: Tensor) -> Tensor:
    """(B, S): the sentence that each token is in, from 0. Closing marks stay with theirs."""
    closes = shapes <= Shape.QUESTION
    opens = closes[:, :-1] & ~closes[:, 1:]
    return nn.functional.pad(opens.cumsum(1), (1, 0))


def group_sums(values: Tensor, groups: Tensor) -> Tensor:
    """(B, S, ...): for each token, the sum over the tokens of its group. Groups are below S."""
    batch, width = groups.shape
    flat = (groups + torch.arange(batch, device=groups.device)[:, None] * width).flatten()
    rows = values.flatten(0, 1)
    return torch.zeros_like(rows).index_add_(0, flat, rows).index_select(0, flat).view_as(values)


def _log_bucket(values: Tensor, per_doubling: float) -> Tensor:
    return ((values + 1).log2() * per_doubling).long()


class WordFeatures(nn.Module):
    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        super().__init__()
        rarity = -torch.from_numpy(vocabulary.shares).clamp_min(2.0**-12).log2()
        burstiness = torch.from_numpy(vocabulary.repeats).clamp_min(0.8).log() * 6 + 2
        self.in_corpus: Tensor  # (2 domains, V, 2)
        self.register_buffer(
            "in_corpus", torch.stack([rarity, burstiness], 2).long(), persistent=False
        )
        self.table = nn.Embedding(_FEATURES * _BUCKETS, width)
        nn.init.normal_(self.table.weight, std=0.5 * width**-0.5)

    def forward(self, documents: Documents, sentences: Tensor) -> Tensor:
        shapes, stem_first = documents["shapes"], documents["stem_first"]
        positions = torch.arange(shapes.size(1), device=shapes.device).expand_as(shapes)
        in_question = group_sums((shapes == Shape.QUESTION).long(), sentences) > 0
        features = torch.stack(
            [
                shapes,
                *self.in_corpus[documents["domains"][:, None], documents["words"]].unbind(2),
                group_sums(torch.ones_like(shapes), stem_first).clamp_max(8),
                group_sums(in_question.long(), stem_first).clamp_max(3),
                _log_bucket(stem_first, 1.5),
                _log_bucket(positions, 1.5),
                sentences.clamp_max(6) * 2 + in_question,
                (sentences[:, -1:] - sentences).clamp_max(4) * 2 + (stem_first == positions),
                _log_bucket(documents["lengths"], 1.5)[:, None].expand_as(shapes),
            ],
            2,
        ).clamp_max(_BUCKETS - 1)  # (B, S, features)
        offsets = torch.arange(_FEATURES, device=shapes.device) * _BUCKETS
        weight = self.table.weight
        # A product with indicators has a far cheaper backward pass than so many look-ups.
        indicators = weight.new_zeros(*shapes.shape, len(weight)).scatter_(2, features + offsets, 1)
        return indicators @ weight
