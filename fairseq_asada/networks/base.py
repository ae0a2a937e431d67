"""The base class of the title networks. data/tensors.py explains the sizes."""

from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fairseq_asada.data.batcher import Batcher
from fairseq_asada.data.corpus import Corpus
from fairseq_asada.data.lexicon import EOS, PAD, UNK, Lexicon
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.tensors import Documents, Encoded, Searched, Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.modules.attention import per_row
from fairseq_asada.modules.likelihood import copy_log_likelihood, gold_log_softmax
from fairseq_asada.modules.word_softmax import Softmax

State = tuple[Tensor, ...]  # a decoder's memory, each (N, ...)
E = TypeVar("E", bound=Encoded)  # what a network's encoder gives its decoder


class Prediction(NamedTuple):
    features: Tensor  # (N, T, D) input of the output layer
    gate: Tensor | None = None  # (N, T) logit of generating, where the network can copy
    log_attention: Tensor | None = None  # (N, T, S) where it would copy from
    penalty: Tensor | None = None  # (N, T) to add to the loss, such as that of coverage


class TitleNetwork(nn.Module, Generic[E]):
    """A subclass encodes and decodes; training and search both go through that one ``decode``."""

    search: ClassVar[dict[str, Any]] = {}  # where it departs from the defaults of SearchSettings
    encoder_width: int | None = None  # of "concept" and "states"; None if the encoder is frozen

    def __init__(self, config: Any, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config

    def pretrain(self, corpus: Corpus) -> None:
        """Learn from untitled text, before the first update."""

    def encode(self, documents: Documents) -> E:
        """The documents' tensors and whatever ``decode`` needs, each (B, ...)."""
        raise NotImplementedError

    def initial_state(self, encoded: E) -> State:
        raise NotImplementedError

    def decode(self, encoded: E, state: State, previous: Titles) -> tuple[Prediction, State]:
        """Read T title words, and predict the word after each."""
        raise NotImplementedError

    def output_layer(self) -> tuple[Tensor, Tensor]:
        """Weight (V, D) and bias (V,) over the first V words of the vocabulary."""
        raise NotImplementedError

    def chances(self, encoded: E) -> Tensor:
        """(B, S): each word's chance of being in the title; zeros if the network has no guess."""
        return torch.zeros_like(encoded["words"], dtype=torch.float32)

    def rescore(self, document: list[int], title: list[int]) -> float:
        """A bonus on a finished title's log-probability. Both arguments are output ids."""
        return 0.0

    def log_likelihoods(self, encoded: E, titles: Titles) -> tuple[Tensor, Tensor | None]:
        """Each title word's log-likelihood (B, T), 0 on padding; and any loss of its own."""
        real = titles["words"] != PAD
        previous: Titles = {
            "words": F.pad(titles["words"][:, :-1], (1, 0), value=EOS).masked_fill(~real, PAD),
            "first": F.pad(titles["first"][:, :-1], (1, 0), value=-1),
        }
        prediction, _ = self.decode(encoded, self.initial_state(encoded), previous)
        weight, bias = self.output_layer()
        gold = titles["words"][real]
        gold = gold.masked_fill(gold >= len(weight), UNK)
        scores = gold_log_softmax(prediction.features[real], weight, bias, gold)
        if prediction.gate is not None and prediction.log_attention is not None:
            is_gold = (encoded["first"][:, None] == titles["first"][..., None])[real]
            can_generate = (gold != UNK) | (titles["first"][real] < 0)
            scores = copy_log_likelihood(
                scores, can_generate, prediction.gate[real], prediction.log_attention[real], is_gold
            )
        penalty = None if prediction.penalty is None else prediction.penalty * real
        return scores.new_zeros(real.shape).masked_scatter(real, scores), penalty

    def batcher(self, profile: Profile, lexicon: Lexicon) -> Batcher:
        """What turns a prepared folder's rows into this network's tensors."""
        return profile.batcher(lexicon)

    def output_ids(self, documents: Documents | Titles) -> Tensor:
        """(B, S): a word's own id if it can be generated, or else its slot, V + first position."""
        words, size = documents["words"], len(self.output_layer()[1])
        return torch.where((words == UNK) | (words >= size), size + documents["first"], words)

    @torch.no_grad()
    def next_probabilities(
        self, encoded: E, state: State, previous: Titles, output: Softmax
    ) -> tuple[Tensor, State]:
        """The next word's distribution (N, V + S) over words and copy slots, during search."""
        prediction, state = self.decode(encoded, state, previous)
        ids, features = cast(Searched, encoded)["output_ids"], prediction.features[:, 0]
        if prediction.gate is None or prediction.log_attention is None:
            return output(features, 1.0, ids), state
        gate = prediction.gate.float()
        probabilities = output(features, gate.sigmoid(), ids)
        copied = prediction.log_attention[:, 0].exp() * (-gate).sigmoid()
        return probabilities.scatter_add_(1, per_row(ids, len(gate)), copied), state


def embedding(size: int, width: int) -> nn.Embedding:
    table = nn.Embedding(size, width)
    nn.init.normal_(table.weight, std=width**-0.5)
    return table
