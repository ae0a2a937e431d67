"""The joint models that Xu et al. compare with: RAS (Chopra et al. 2016), ABS (Rush et al. 2015).

Both attend over plain word embeddings, and neither copies.
"""

from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fairseq_asada.data.lexicon import EOS, PAD
from fairseq_asada.data.tensors import Documents, Encoded, Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.modules.attention import dot_scores, normalise, read
from fairseq_asada.networks.base import Prediction, State, TitleNetwork, embedding
from fairseq_asada.options import option

WINDOW = 5  # of RAS's convolution, and of ABS's smoothing and context


@dataclass
class RasConfig:
    embed_dim: int = option(512, "width of word embeddings")
    hidden_dim: int = option(512, "width of the decoder")
    dropout: float = option(0.0, "on embeddings and before the output layer")
    input_words: int = option(50, "how many of a document's first words are read")


@dataclass
class AbsConfig(RasConfig):
    embed_dim: int = option(200, "width of word embeddings")
    hidden_dim: int = option(400, "width of the decoder")


class AttentiveEncoded(Encoded):
    keys: Tensor  # (B, S, D) what attention compares a query with


class AttentiveNetwork(TitleNetwork[AttentiveEncoded]):
    search = {"beam": 10}

    def __init__(self, config: RasConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.encoder_width = config.embed_dim
        self.document_embedding = embedding(len(vocabulary), config.embed_dim)
        self.title_embedding = embedding(len(vocabulary), config.embed_dim)
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(config.hidden_dim + config.embed_dim, len(vocabulary))

    def keys_and_values(self, embedded: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        """Attention's keys and values, from embeddings (B, S, E) and a mask (B, S, 1) of tokens."""
        raise NotImplementedError

    def encode(self, documents: Documents) -> AttentiveEncoded:
        words = documents["words"][:, : self.config.input_words]
        real = (words != PAD)[..., None]
        embedded = self._embed(self.document_embedding, words) * real
        keys, states = self.keys_and_values(embedded, real)
        concept = embedded.sum(1) / real.sum(1)
        return {
            **documents,
            "keys": keys,
            "states": states,
            "concept": concept,
            "padding": words == PAD,
        }

    def output_layer(self) -> tuple[Tensor, Tensor]:
        return self.output.weight, self.output.bias

    def _embed(self, table: nn.Embedding, words: Tensor) -> Tensor:
        return self.dropout(table(words) * self.config.embed_dim**0.5)

    def _context(self, queries: Tensor, encoded: AttentiveEncoded) -> Tensor:
        scores = dot_scores(queries, encoded["keys"]) * queries.size(2) ** -0.5
        return read(normalise(scores, encoded["padding"]).exp(), encoded["states"])


class RasElman(AttentiveNetwork):
    cell_type: type[nn.Module] = nn.RNNCell
    state_parts = 1

    def __init__(self, config: RasConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.positions = embedding(config.input_words, config.embed_dim)
        self.convolution = nn.Conv1d(config.embed_dim, config.hidden_dim, WINDOW, padding="same")
        self.cell = self.cell_type(2 * config.embed_dim, config.hidden_dim)

    def keys_and_values(self, embedded: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        positions = self._embed(self.positions, torch.arange(real.size(1), device=real.device))
        placed = (embedded + positions * real).transpose(1, 2)
        return self.convolution(placed).transpose(1, 2).contiguous(), embedded

    def initial_state(self, encoded: AttentiveEncoded) -> State:
        return (torch.zeros_like(encoded["keys"][:, 0]),) * self.state_parts

    def decode(
        self, encoded: AttentiveEncoded, state: State, previous: Titles
    ) -> tuple[Prediction, State]:
        features = []
        for word in self._embed(self.title_embedding, previous["words"]).unbind(1):
            context = self._context(state[0][:, None], encoded)[:, 0]
            inputs = torch.cat([word, context], 1)
            state = self.cell(inputs, state) if len(state) > 1 else (self.cell(inputs, *state),)
            features.append(torch.cat([state[0], context], 1))
        return Prediction(self.dropout(torch.stack(features, 1))), state


class RasLstm(RasElman):
    cell_type = nn.LSTMCell
    state_parts = 2


class Abs(AttentiveNetwork):
    """ABS; or ABS+, once the weights of its four overlap features have been tuned."""

    def __init__(self, config: AbsConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.hidden = nn.Linear(WINDOW * config.embed_dim, config.hidden_dim)
        self.query = nn.Linear(WINDOW * config.embed_dim, config.embed_dim, bias=False)
        self.overlap_weights: Tensor
        self.register_buffer("overlap_weights", torch.zeros(4))

    def keys_and_values(self, embedded: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        padded = F.pad(embedded, (0, 0, WINDOW // 2, WINDOW // 2))
        return embedded, padded.unfold(1, WINDOW, 1).mean(3)

    def initial_state(self, encoded: AttentiveEncoded) -> State:
        return (encoded["words"].new_full((len(encoded["words"]), WINDOW - 1), EOS),)

    def decode(
        self, encoded: AttentiveEncoded, state: State, previous: Titles
    ) -> tuple[Prediction, State]:
        history = torch.cat([state[0], previous["words"]], 1)
        windows = self._embed(self.title_embedding, history.unfold(1, WINDOW, 1)).flatten(2)
        context = self._context(self.query(windows), encoded)
        features = torch.cat([self.hidden(windows).tanh(), context], 2)
        return Prediction(self.dropout(features)), (history[:, 1 - WINDOW :],)

    def rescore(self, document: list[int], title: list[int]) -> float:
        features = overlap_features(document[: self.config.input_words], title)
        return sum(w * f for w, f in zip(self.overlap_weights.tolist(), features, strict=True))


def overlap_features(document: list[int], title: list[int]) -> list[int]:
    """The title's unigrams, bigrams and trigrams in the document, and its reordered pairs."""

    def ngrams(words: list[int], n: int) -> list[tuple[int, ...]]:
        return list(zip(*(words[i:] for i in range(n)), strict=False))

    matches = [sum(map(set(ngrams(document, n)).__contains__, ngrams(title, n))) for n in (1, 2, 3)]
    reordered = sum(
        second in document and first in document[document.index(second) + 1 :]
        for first, second in pairwise(title)
    )
    return [*matches, reordered]
