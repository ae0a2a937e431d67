"""The groups of tensors that pass between batches, networks and search.

Sizes, here and in the networks: B documents of S tokens, titles of T tokens, a vocabulary of V
words, and N rows in the decoder, N / B of them for each document.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypedDict, TypeVar, cast

from torch import Tensor

Group = TypeVar("Group", bound=Mapping[str, Any])


class Documents(TypedDict):
    words: Tensor  # (B, S) vocabulary ids
    first: Tensor  # (B, S) where in its document each word first occurs
    stem_first: Tensor  # (B, S) the same for its stem
    shapes: Tensor  # (B, S) see text.shapes
    lengths: Tensor  # (B,)
    domains: Tensor  # (B,) 0 for the source domain, 1 for the target


class Titles(TypedDict):
    """Whole titles that end in EOS, or the words that a decoder reads next."""

    words: Tensor  # (N, T) vocabulary ids
    first: Tensor  # (N, T) where in the document each word first occurs, or -1


class Encoded(Documents, total=False):
    """An encoder's output. A network extends it with whatever else its decoder needs."""

    concept: Tensor  # (B, D) one vector for the whole document
    states: Tensor  # (B, S, D) one for each token; a frozen encoder has none
    padding: Tensor  # (B, S) true where ``states`` has no token


class Searched(Encoded):
    """An encoder's output, with what search adds to it."""

    output_ids: Tensor  # (B, S) the column of the output distribution that writes each token
    chances: Tensor  # (B, S) that each token is in the title
    distinct: Tensor  # (B,) how many different words the document has


def map_tensors(change: Callable[[Tensor], Tensor], group: Group) -> Group:
    return cast(Group, {name: change(tensor) for name, tensor in group.items()})
