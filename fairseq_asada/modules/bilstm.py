"""A bidirectional LSTM over padded rows."""

import torch
from torch import Tensor, nn

from fairseq_asada.modules.bf16 import product_type
from fairseq_asada.modules.side_by_side import side_by_side

_SATURATING = 1e4


class BiLSTM(nn.Module):
    """Equal to a packed ``nn.LSTM``, but unpacked, which takes torch's far faster oneDNN path."""

    def __init__(self, input_dim: int, hidden_dim: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(input_dim, hidden_dim, batch_first=True)
        self.backwards = nn.LSTM(input_dim, hidden_dim, batch_first=True)
        # Weights of one more input, set on padding: shut the input gate and open the forget
        # gate, so that the last real cell state survives to the end of the row.
        hold = torch.tensor([-_SATURATING, _SATURATING, 0, 0]).repeat_interleave(hidden_dim)
        self.hold: Tensor
        self.register_buffer("hold", hold[:, None], persistent=False)

    def forward(self, inputs: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """(B, S, I) to states (B, S, 2H), and the final hidden and cell states, each (B, 2H)."""
        batch, width, _ = inputs.shape
        positions = torch.arange(width, device=inputs.device)[:, None]  # time first from here
        rows = torch.arange(batch, device=inputs.device)
        padding = positions >= lengths  # (S, B)
        mirrored = torch.where(padding, positions, lengths - 1 - positions) * batch + rows
        last = (lengths - 1) * batch + rows

        def pick(sequence: Tensor, flat_index: Tensor) -> Tensor:
            picked = sequence.flatten(0, 1).index_select(0, flat_index.flatten())
            return picked.view(*flat_index.shape, -1)

        inputs = torch.cat([inputs.transpose(0, 1), padding[..., None].to(inputs.dtype)], 2)
        (ahead, ahead_cell), (back, back_cell) = side_by_side(
            self._run,
            [inputs, *self._weights(self.forwards)],
            [pick(inputs, mirrored), *self._weights(self.backwards)],
        )
        states = torch.cat([ahead.transpose(0, 1), pick(back, mirrored.T)], 2)
        hidden = torch.cat([pick(ahead, last), pick(back, last)], 1)
        return states, hidden, torch.cat([ahead_cell, back_cell], 1)

    def _weights(self, lstm: nn.LSTM) -> list[Tensor]:
        input_weight, *others = lstm.parameters()
        return [torch.cat([input_weight, self.hold], 1), *others]

    def _run(self, inputs: Tensor, *weights: Tensor) -> tuple[Tensor, Tensor]:
        kind = product_type(weights[1])
        zeros = inputs.new_zeros(1, inputs.size(1), self.forwards.hidden_size, dtype=kind)
        lowered = [weight.to(kind) for weight in weights]
        states, _, cell = torch.lstm(
            inputs.to(kind), (zeros, zeros), lowered, True, 1, 0.0, self.training, False, False
        )
        return states.to(inputs.dtype), cell[0].to(inputs.dtype)
