"""ABS and ABS+ (Rush et al. 2015): a feed-forward model of the last words, with attention."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fairseq_asada.data.lexicon import EOS
from fairseq_asada.data.tensors import Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.modules.attention import per_row
from fairseq_asada.modules.word_softmax import Softmax
from fairseq_asada.networks import abs_format1
from fairseq_asada.networks.attentive import (
    WINDOW,
    AttentiveConfig,
    AttentiveEncoded,
    AttentiveNetwork,
    attend,
)
from fairseq_asada.networks.base import Prediction, State, embedding
from fairseq_asada.networks.overlap import FEATURES, overlap_features
from fairseq_asada.options import option


@dataclass
class AbsConfig(AttentiveConfig):
    embed_dim: int = option(200, "width of word embeddings")
    hidden_dim: int = option(400, "width of the decoder")


class Abs(AttentiveNetwork):
    """ABS; or ABS+, once ``feature_weights`` have been tuned."""

    search = {"beam": 10, "repeat_function_words": False}
    feature_weights: Tensor  # one for each of FEATURES
    rescoring_weights: Tensor  # zero except in an ABS+ of format 1

    def __init__(self, config: AbsConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        width = config.embed_dim
        self.hidden = nn.Linear(WINDOW * width, config.hidden_dim)
        self.query_embedding = embedding(len(vocabulary), width)
        self.query = nn.Linear(WINDOW * width, width)
        self.smoothing_gain = nn.Parameter(torch.tensor([1 / WINDOW]))
        self.projection = nn.Linear(width, width)
        self.register_buffer("feature_weights", torch.zeros(len(FEATURES)))
        self.register_buffer("rescoring_weights", torch.zeros(4))
        self._is_renormalised = False

    def train(self, mode: bool = True) -> "Abs":
        """Cut embeddings back to length 1 as training starts, and after each validation."""
        if mode and not self._is_renormalised:
            with torch.no_grad():
                for table in (self.document_embedding, self.title_embedding, self.query_embedding):
                    table.weight.renorm_(2, 0, 1)
        self._is_renormalised = mode
        return super().train(mode)

    def embed(self, table: nn.Embedding, words: Tensor) -> Tensor:
        return self.dropout(table(words))

    def keys_and_values(self, embedded: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        padded = F.pad(embedded, (0, 0, WINDOW // 2, WINDOW // 2))
        return embedded, padded.unfold(1, WINDOW, 1).sum(3) * self.smoothing_gain

    def initial_state(self, encoded: AttentiveEncoded) -> State:
        return (encoded["words"].new_full((len(encoded["words"]), WINDOW - 1), EOS),)

    def decode(
        self, encoded: AttentiveEncoded, state: State, previous: Titles
    ) -> tuple[Prediction, State]:
        history = torch.cat([state[0], previous["words"]], 1)
        windows = history.unfold(1, WINDOW, 1)  # (N, T, WINDOW)
        hidden = self.hidden(self.embed(self.title_embedding, windows).flatten(2)).tanh()
        queries = self.query(self.embed(self.query_embedding, windows).flatten(2))
        features = torch.cat([hidden, self.projection(attend(queries, encoded))], 2)
        return Prediction(self.dropout(features)), (history[:, 1 - WINDOW :],)

    def next_probabilities(
        self, encoded: AttentiveEncoded, state: State, previous: Titles, output: Softmax
    ) -> tuple[Tensor, State]:
        """ABS+ multiplies each by the exponent of its weighted features, so they steer search."""
        probabilities, state = super().next_probabilities(encoded, state, previous, output)
        if self.feature_weights.any():
            words, first = (
                per_row(tensor[:, : self.config.input_words], len(probabilities))
                for tensor in (encoded["words"], encoded["first"])
            )
            weights = self.feature_weights.float()
            bonuses = (overlap_features(words, first, state[0][:, -2:]) * weights[:-1]).sum(2)
            probabilities.scatter_(1, words, probabilities.gather(1, words) * bonuses.exp())
            probabilities[:, EOS] *= weights[-1].exp()
        return probabilities, state

    def rescore(self, document: list[int], title: list[int]) -> float:
        weights = self.rescoring_weights.tolist()
        return abs_format1.bonus(weights, document[: self.config.input_words], title)

    def _load_from_state_dict(
        self, state_dict: dict[str, Tensor], prefix: str, *args: Any, **kwargs: Any
    ) -> None:
        """fairseq's commands load weights without ``restore``, but every way comes through here."""
        abs_format1.migrate(state_dict, prefix)
        super()._load_from_state_dict(state_dict, prefix, *args, **kwargs)
