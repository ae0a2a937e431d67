"""Lets a decoder skip the titles that have ended."""

import torch
from torch import Tensor

from fairseq_asada.data.lexicon import PAD


class Packing:
    """Step t works on the first ``counts[t]`` rows, which is fewest when long titles come first."""

    def __init__(self, words: Tensor) -> None:
        """``words`` (N, T) are those that the decoder reads."""
        self._rows, steps = words.shape
        self.counts = [self._rows]
        if steps > 1:  # a single step is search's, whose padded rows are dead but keep their place
            numbers = torch.arange(1, self._rows + 1, device=words.device)[:, None]
            needed = (numbers * (words != PAD)).amax(0).flip(0).cummax(0).values.flip(0)
            self.counts = needed.clamp_min(1).tolist()
            self._kept = (numbers <= needed.clamp_min(1)).T  # (T, N)

    def split(self, padded: Tensor) -> list[Tensor]:
        """(N, T, ...) to each step's rows."""
        return [rows[:count] for rows, count in zip(padded.unbind(1), self.counts, strict=True)]

    def padded(self, packed: Tensor) -> Tensor:
        """The steps' rows, one step after another, to (N, T, ...) with zeros where none was."""
        if len(self.counts) == 1:
            return packed[:, None]
        zeros = packed.new_zeros(*self._kept.shape, *packed.shape[1:])
        return zeros.index_put((self._kept,), packed).transpose(0, 1)
