"""Uses of an embedding table that cost no gradient of the table's size."""

from torch import Tensor, nn
from torch.nn import functional as F

_ALLOWED = "allows_sparse_gradient"


def allow_sparse_gradient(parameter: Tensor) -> None:
    """For an optimiser to call, if it and all else that reads the gradient can take one."""
    setattr(parameter, _ALLOWED, True)


def first_lookup(table: nn.Embedding, words: Tensor) -> Tensor:
    """Equal to ``table(words)``. Its gradient is sparse if that has been allowed."""
    return F.embedding(words, table.weight, sparse=hasattr(table.weight, _ALLOWED))


def second_lookup(table: nn.Embedding, words: Tensor) -> Tensor:
    """Equal to ``table(words)``. Its gradient is sparse, and is added to the first use's."""
    return F.embedding(words, table.weight, sparse=True)
