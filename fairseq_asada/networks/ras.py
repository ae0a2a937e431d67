"""RAS (Chopra et al. 2016): a recurrent decoder that attends over word embeddings."""

import torch
from torch import Tensor, nn

from fairseq_asada.data.tensors import Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.networks.attentive import (
    WINDOW,
    AttentiveConfig,
    AttentiveEncoded,
    AttentiveNetwork,
    attend,
)
from fairseq_asada.networks.base import Prediction, State, embedding


class RasElman(AttentiveNetwork):
    search = {"beam": 10}
    cell_type: type[nn.Module] = nn.RNNCell
    state_parts = 1

    def __init__(self, config: AttentiveConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.positions = embedding(config.input_words, config.embed_dim)
        self.convolution = nn.Conv1d(config.embed_dim, config.hidden_dim, WINDOW, padding="same")
        self.cell = self.cell_type(2 * config.embed_dim, config.hidden_dim)

    def embed(self, table: nn.Embedding, words: Tensor) -> Tensor:
        return self.dropout(table(words) * self.config.embed_dim**0.5)

    def keys_and_values(self, embedded: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        positions = self.embed(self.positions, torch.arange(real.size(1), device=real.device))
        placed = (embedded + positions * real).transpose(1, 2)
        return self.convolution(placed).transpose(1, 2).contiguous(), embedded

    def initial_state(self, encoded: AttentiveEncoded) -> State:
        return (torch.zeros_like(encoded["keys"][:, 0]),) * self.state_parts

    def decode(
        self, encoded: AttentiveEncoded, state: State, previous: Titles
    ) -> tuple[Prediction, State]:
        features = []
        for word in self.embed(self.title_embedding, previous["words"]).unbind(1):
            context = attend(state[0][:, None], encoded, self.config.hidden_dim**-0.5)[:, 0]
            inputs = torch.cat([word, context], 1)
            state = self.cell(inputs, state) if len(state) > 1 else (self.cell(inputs, *state),)
            features.append(torch.cat([state[0], context], 1))
        return Prediction(self.dropout(torch.stack(features, 1))), state


class RasLstm(RasElman):
    cell_type = nn.LSTMCell
    state_parts = 2
