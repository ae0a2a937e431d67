"""ABS+'s features: how a title's next word would overlap with the document."""

import torch
from torch import Tensor
from torch.nn import functional as F

from fairseq_asada.data.lexicon import EOS

# All but the last belong to the document's words. The last belongs to EOS.
FEATURES = ("unigram", "bigram", "trigram", "reordering", "ending")


def overlap_features(words: Tensor, first: Tensor, recent: Tensor) -> Tensor:
    """(N, S, 4): which features each of the document's ``words`` (N, S) has as the next word.

    ``first`` (N, S) is where each word first occurs, and ``recent`` (N, 2) the title's last two.
    """
    before_last, last = recent.split(1, 1)
    opened = F.pad(words, (2, 0), value=EOS)  # a title's start matches the document's
    bigram = opened[:, 1:-1] == last
    trigram = bigram & (opened[:, :-2] == before_last)
    seen = (words == last).cumsum(1)
    reordering = (seen == 0) & (seen[:, -1:] > 0)
    by_place = torch.stack([torch.ones_like(bigram), bigram, trigram, reordering], 2).float()
    # A word has a feature if it has it at any of its places.
    first = first[..., None].expand_as(by_place)
    return torch.zeros_like(by_place).scatter_add_(1, first, by_place).gather(1, first) > 0
