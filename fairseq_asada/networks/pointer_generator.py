"""The pointer-generator of See, Liu and Manning (2017)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from fairseq_asada.data.lexicon import PAD
from fairseq_asada.data.tensors import Documents, Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.modules.additive_attention import AdditiveAttention, Attended
from fairseq_asada.modules.bilstm import BiLSTM
from fairseq_asada.modules.dropout import RowDropout
from fairseq_asada.modules.packing import Packing
from fairseq_asada.modules.sparse_lookup import first_lookup, second_lookup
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


class PointerEncoded(Attended):
    cell: Tensor  # (B, 2H) the encoder's last cell states; "concept" has its last hidden states


class PointerGenerator(TitleNetwork[PointerEncoded]):
    """Sections 2.1 to 2.3. Sizes beside those of data/tensors.py: E embeddings, H hidden units."""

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

    def encode(self, documents: Documents) -> PointerEncoded:
        embedded = self.dropout(first_lookup(self.embedding, documents["words"]))  # (B, S, E)
        states, hidden, cell = self.encoder(embedded, documents["lengths"])  # h_i, and the last
        padding = documents["words"] == PAD
        return {**documents, "states": states, "concept": hidden, "cell": cell, "padding": padding}

    def initial_state(self, encoded: PointerEncoded) -> State:
        return (
            self.reduce_hidden(encoded["concept"]).relu(),  # (B, H)
            self.reduce_cell(encoded["cell"]).relu(),  # (B, H)
            torch.zeros_like(encoded["concept"]),  # the context vector (B, 2H)
            torch.zeros_like(encoded["padding"], dtype=torch.float32),  # the coverage vector (B, S)
        )

    def decode(
        self, encoded: PointerEncoded, state: State, previous: Titles
    ) -> tuple[Prediction, State]:
        hidden, cell, context, coverage = state
        attend = self.attention.over(encoded)
        words = self.dropout(second_lookup(self.embedding, previous["words"]))  # (N, T, E)
        packing, steps = Packing(previous["words"]), []
        for word in packing.split(words):
            if len(word) < len(hidden):
                hidden, cell, context, coverage = (
                    rows[: len(word)] for rows in (hidden, cell, context, coverage)
                )
            x = self.decoder_input(torch.cat([word, context], 1))  # x_t (N, E)
            hidden, cell = self.decoder(x, (hidden, cell))
            s = torch.cat([cell, hidden], 1)  # s_t (N, 2H)
            # Equations 1 to 3, or 11 for 1 with coverage: log a^t (N, S) and h*_t (N, 2H).
            log_attention, context = attend(s, coverage)
            steps.append((x, s, hidden, context, log_attention, coverage))
            if self.config.coverage:
                coverage = coverage + log_attention.exp()  # equation 10
        xs, ss, hiddens, contexts, log_attentions, coverages = map(
            torch.cat, zip(*steps, strict=True)
        )  # each (words, ...)

        # Equation 4 up to its last layer, and equation 8 before its sigmoid. TitleNetwork applies
        # both, and mixes generating and copying by equation 9.
        features = packing.padded(self.pre_output(torch.cat([hiddens, contexts], 1)))  # (N, T, H)
        gate = packing.padded(self.gate(torch.cat([contexts, ss, xs], 1))[:, 0])  # (N, T)
        coverage_loss = None
        if self.config.coverage:  # equation 12
            coverage_loss = packing.padded(torch.minimum(log_attentions.exp(), coverages).sum(1))
        prediction = Prediction(
            self.dropout(features), gate, packing.padded(log_attentions), coverage_loss
        )
        return prediction, (hidden, cell, context, coverage)

    def output_layer(self) -> tuple[Tensor, Tensor]:
        return self.output.weight, self.output.bias
