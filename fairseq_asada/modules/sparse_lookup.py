"""A second use of an embedding table that costs no second gradient of the table's size."""

from torch import Tensor, nn
from torch.nn import functional as F


def sparse_lookup(table: nn.Embedding, words: Tensor) -> Tensor:
    """Equal to ``table(words)``. Its gradient is sparse, and is added to the first use's."""
    return F.embedding(words, table.weight, sparse=True)
