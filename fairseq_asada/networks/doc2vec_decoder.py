"""The decoupled summariser of Xu et al. (2017): an LSTM conditioned on a doc2vec vector."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from fairseq_asada.data.corpus import Corpus
from fairseq_asada.data.tensors import Documents, Encoded, Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.modules.attention import per_row
from fairseq_asada.modules.doc2vec import Doc2VecConfig, Doc2VecEncoder
from fairseq_asada.networks.base import Prediction, State, TitleNetwork, embedding
from fairseq_asada.options import option
from fairseq_asada.text.shapes import Shape

COMBINATIONS = [f"{how}-{at}" for how in ("add", "stack", "mlp") for at in ("input", "hidden")]


@dataclass
class Doc2VecDecoderConfig(Doc2VecConfig):
    embed_dim: int = option(300, "width of word embeddings")
    hidden_dim: int = option(900, "width of the LSTM")
    dropout: float = option(0.1, "on the LSTM's input and output; the paper has 0.4 out of domain")
    combination: str = option("stack-input", f"one of {', '.join(COMBINATIONS)}")
    shuffle_vectors: bool = option(False, "a control: give each document another's vector")


class Combiner(nn.Module):
    """Joins the document vector to a layer by adding, stacking or an MLP: the paper's Table 1."""

    def __init__(self, how: str, width: int, vector_width: int) -> None:
        super().__init__()
        self.how = how
        self.width = width + vector_width if how == "stack" else width
        self.mlp = nn.Linear(width + vector_width, width) if how == "mlp" else None

    def forward(self, layer: Tensor, vectors: Tensor) -> Tensor:
        vectors = vectors[:, None].expand(-1, layer.size(1), -1)  # (N, T, D)
        if self.how == "add":
            return layer + vectors
        stacked = torch.cat([layer, vectors], 2)
        return stacked if self.mlp is None else self.mlp(stacked).tanh()


class Doc2VecDecoder(TitleNetwork[Encoded]):
    search = {"beam": 1}

    def __init__(self, config: Doc2VecDecoderConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        if config.combination not in COMBINATIONS:
            raise UserError(f"--combination must be one of {', '.join(COMBINATIONS)}")
        how, at = config.combination.split("-")
        self.at_input = at == "input"
        embed, hidden = config.embed_dim, config.hidden_dim
        flag, width = ("--embed-dim", embed) if self.at_input else ("--hidden-dim", hidden)
        if how == "add" and width != config.doc2vec_dim:
            raise UserError(
                f"{config.combination} needs {flag} ({width}) to equal --doc2vec-dim "
                f"({config.doc2vec_dim})"
            )
        self.encoder = Doc2VecEncoder(config, len(vocabulary))
        self.embedding = embedding(len(vocabulary), embed)
        self.dropout = nn.Dropout(config.dropout)
        self.combine = Combiner(how, width, config.doc2vec_dim)
        self.decoder = nn.LSTM(
            self.combine.width if self.at_input else embed, hidden, batch_first=True
        )
        self.output = nn.Linear(hidden if self.at_input else self.combine.width, len(vocabulary))

    def pretrain(self, corpus: Corpus) -> None:
        self.encoder.fit(corpus)

    def encode(self, documents: Documents) -> Encoded:
        if not self.training:
            self._warn_of_unknown_text(documents)
        vectors = self.encoder(documents["words"])
        return {
            **documents,
            "concept": vectors.roll(1, 0) if self.config.shuffle_vectors else vectors,
        }

    def _warn_of_unknown_text(self, documents: Documents) -> None:
        is_word = documents["shapes"] > Shape.PUNCTUATION  # (B, S)
        known = is_word & (self.encoder.counts[documents["words"]] > 0)
        if (is_word.any(1) & ~known[:, : self.config.doc2vec_words].any(1)).any():
            warn_once(
                f"doc2vec knows none of the first {self.config.doc2vec_words} words of some "
                "documents, so their titles say nothing about them"
            )

    def initial_state(self, encoded: Encoded) -> State:
        zeros = encoded["concept"].new_zeros(len(encoded["concept"]), self.config.hidden_dim)
        return zeros, zeros

    def decode(self, encoded: Encoded, state: State, previous: Titles) -> tuple[Prediction, State]:
        inputs = self.embedding(previous["words"])
        vectors = per_row(encoded["concept"], len(inputs))
        if self.at_input:
            inputs = self.combine(inputs, vectors)
        outputs, (hidden, cell) = self.decoder(
            self.dropout(inputs), (state[0][None], state[1][None])
        )
        if not self.at_input:
            outputs = self.combine(outputs, vectors)
        return Prediction(self.dropout(outputs)), (hidden[0], cell[0])

    def output_layer(self) -> tuple[Tensor, Tensor]:
        return self.output.weight, self.output.bias
