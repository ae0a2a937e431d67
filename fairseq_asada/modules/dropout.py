"""Dropout with one mask for all the positions of a row."""

from torch import Tensor, nn


class RowDropout(nn.Dropout):
    """On a CPU, drawing a mask for every position costs as much as the LSTM that reads it."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return input
        return input * super().forward(input.new_ones(len(input), 1, input.size(2)))
