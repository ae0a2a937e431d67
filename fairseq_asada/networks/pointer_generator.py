"""The pointer-generator of See, Liu and Manning (2017)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fairseq_asada.data.batcher import Tensors
from fairseq_asada.data.lexicon import PAD
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.modules.attention import AdditiveAttention, normalise
from fairseq_asada.modules.bilstm import BiLSTM
from fairseq_asada.modules.dropout import RowDropout
from fairseq_asada.modules.repeated_product import RepeatedProduct
from fairseq_asada.networks.base import Prediction, State, TitleNetwork, embedding
from fairseq_asada.options import option


@dataclass
class PointerGeneratorConfig:
    embed_dim: int = option(128, "width of word embeddings")
    hidden_dim: int = option(256, "width of the decoder and of each direction of the encoder")
    dropout: float = option(0.0, "on embeddings and before the output layer")
    coverage: bool = option(False, "attend with coverage, and add its loss")


@dataclass
class SmallPointerGeneratorConfig(PointerGeneratorConfig):
    embed_dim: int = option(64, "width of word embeddings")
    hidden_dim: int = option(48, "width of the decoder and of each direction of the encoder")
    dropout: float = option(0.1, "on embeddings and before the output layer")


class PointerGenerator(TitleNetwork):
    search = {"short_document": 6}

    def __init__(self, config: PointerGeneratorConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        embed, hidden = config.embed_dim, config.hidden_dim
        self.encoder_width = wide = 2 * hidden
        self.embedding = embedding(len(vocabulary), embed)
        self.dropout = RowDropout(config.dropout)
        self.encoder = BiLSTM(embed, hidden)
        self.reduce_hidden = nn.Linear(wide, hidden)
        self.reduce_cell = nn.Linear(wide, hidden)
        self.attention = AdditiveAttention(wide, config.coverage)
        self.decoder_input = nn.Linear(embed + wide, embed)
        self.decoder = nn.LSTMCell(embed, hidden)
        self.gate = nn.Linear(wide + 2 * hidden + embed, 1)
        self.pre_output = nn.Linear(hidden + wide, hidden)
        self.output = nn.Linear(hidden, len(vocabulary))

    def encode(self, documents: Tensors) -> Tensors:
        embedded = self.dropout(self.embedding(documents["words"]))
        states, hidden, cell = self.encoder(embedded, documents["lengths"])
        padding = documents["words"] == PAD
        return {**documents, "states": states, "concept": hidden, "cell": cell, "padding": padding}

    def initial_state(self, encoded: Tensors) -> State:
        return (
            self.reduce_hidden(encoded["concept"]).relu(),
            self.reduce_cell(encoded["cell"]).relu(),
            torch.zeros_like(encoded["concept"]),  # context
            torch.zeros_like(encoded["padding"], dtype=torch.float32),  # coverage
        )

    def decode(self, encoded: Tensors, state: State, previous: Tensors) -> tuple[Prediction, State]:
        if "keys" not in encoded:  # documents that only the domain classifier sees need none
            encoded |= self.attention.keys(encoded["states"])
        hidden, cell, context, covered = state
        states, steps = encoded["states"], []
        weigh_states = RepeatedProduct(states)
        # Sparse, this gradient joins the encoder's dense one without a second table of zeros.
        words = F.embedding(previous["words"], self.embedding.weight, sparse=True)
        for word in self.dropout(words).unbind(1):
            x = self.decoder_input(torch.cat([word, context], 1))
            hidden, cell = self.decoder(x, (hidden, cell))
            scores = self.attention(torch.cat([cell, hidden], 1), encoded, covered)
            log_attention = normalise(scores, encoded["padding"])  # (N, 1, S)
            attention = log_attention.exp()
            context = weigh_states(attention.view(len(states), -1, states.size(1))).flatten(0, 1)
            steps.append((x, hidden, cell, context, log_attention[:, 0], covered))
            if self.config.coverage:
                covered = covered + attention[:, 0]
        xs, hiddens, cells, contexts, log_attentions, coverages = (
            torch.stack(parts, 1) for parts in zip(*steps, strict=True)
        )
        prediction = Prediction(
            self.dropout(self.pre_output(torch.cat([hiddens, contexts], 2))),
            self.gate(torch.cat([contexts, cells, hiddens, xs], 2))[..., 0],
            log_attentions,
            torch.minimum(log_attentions.exp(), coverages).sum(2) if self.config.coverage else None,
        )
        return prediction, (hidden, cell, context, covered)

    def output_layer(self) -> tuple[Tensor, Tensor]:
        return self.output.weight, self.output.bias
