"""What RAS and ABS share: both attend over plain word embeddings, and neither copies."""

from dataclasses import dataclass

from torch import Tensor, nn

from fairseq_asada.data.lexicon import PAD
from fairseq_asada.data.tensors import Documents, Encoded
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.modules.attention import dot_scores, normalise, read
from fairseq_asada.networks.base import TitleNetwork, embedding
from fairseq_asada.options import option

WINDOW = 5  # of RAS's convolution, and of ABS's smoothing and context


@dataclass
class AttentiveConfig:
    embed_dim: int = option(512, "width of word embeddings")
    hidden_dim: int = option(512, "width of the decoder")
    dropout: float = option(0.0, "on embeddings and before the output layer")
    input_words: int = option(50, "how many of a document's first words are read")


class AttentiveEncoded(Encoded):
    keys: Tensor  # (B, S, D) what attention compares a query with


class AttentiveNetwork(TitleNetwork[AttentiveEncoded]):
    def __init__(self, config: AttentiveConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.encoder_width = config.embed_dim
        self.document_embedding = embedding(len(vocabulary), config.embed_dim)
        self.title_embedding = embedding(len(vocabulary), config.embed_dim)
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(config.hidden_dim + config.embed_dim, len(vocabulary))

    def embed(self, table: nn.Embedding, words: Tensor) -> Tensor:
        raise NotImplementedError

    def keys_and_values(self, embedded: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        """Attention's keys and values, from embeddings (B, S, E) and a mask (B, S, 1) of tokens."""
        raise NotImplementedError

    def encode(self, documents: Documents) -> AttentiveEncoded:
        words = documents["words"][:, : self.config.input_words]
        real = (words != PAD)[..., None]
        embedded = self.embed(self.document_embedding, words) * real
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


def attend(queries: Tensor, encoded: AttentiveEncoded, scale: float = 1.0) -> Tensor:
    """From queries (N, T, D) to contexts (N, T, E)."""
    scores = dot_scores(queries, encoded["keys"]) * scale
    return read(normalise(scores, encoded["padding"]).exp(), encoded["states"])
