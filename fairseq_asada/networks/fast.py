"""Our small pointer-generator. It trains on a whole title at once, and is given word features."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from fairseq_asada.data.lexicon import PAD, UNK
from fairseq_asada.data.tensors import Documents, Encoded, Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.modules.attention import dot_scores, normalise, per_row, read
from fairseq_asada.modules.bilstm import BiLSTM
from fairseq_asada.modules.dropout import RowDropout
from fairseq_asada.modules.word_features import WordFeatures, group_sums, sentence_numbers
from fairseq_asada.networks.base import Prediction, State, TitleNetwork, embedding
from fairseq_asada.options import option

ALWAYS_KNOWN = 300  # the commonest words carry the grammar
_CUES = 5  # hints that are added to the attention scores; `decode` lists them


@dataclass
class FastConfig:
    embed_dim: int = option(64, "width of word embeddings")
    hidden_dim: int = option(64, "width of each direction of the encoder; the decoder has twice")
    output_words: int = option(2000, "how many of the commonest words can be written uncopied")
    dropout: float = option(0.1, "on the encoder's input and before the output layer")
    word_dropout: float = option(0.2, "share of rarer words embedded as unknown in training")
    no_word_features: bool = option(False, "leave out count, rarity, shape and position")


class FastEncoded(Encoded):
    in_title: Tensor  # (B, S) logit that each word is in the title
    seen: Tensor  # (B, S) the words after word dropout


class FastPointerGenerator(TitleNetwork[FastEncoded]):
    search = {"early_cost": 0.7, "salience": 1.5, "short_document": 6}

    def __init__(self, config: FastConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        embed = config.embed_dim
        self.encoder_width = wide = 2 * config.hidden_dim
        self.embedding = embedding(len(vocabulary), embed)
        self.features = None if config.no_word_features else WordFeatures(vocabulary, embed)
        self.dropout = RowDropout(config.dropout)
        self.encoder = BiLSTM(embed, config.hidden_dim)
        self.own = nn.Linear(wide, wide)
        self.same_stem = nn.Linear(wide, wide, bias=False)
        self.in_title = nn.Linear(wide, 1)
        self.start = nn.Linear(wide, wide)
        self.decoder = nn.LSTM(embed + wide, wide, batch_first=True)
        self.query = nn.Linear(wide, wide + _CUES)
        self.pre_output = nn.Sequential(nn.Linear(2 * wide, wide), nn.Tanh())
        self.to_output = nn.Linear(wide, embed + 1)  # the last is the gate
        self.output_bias = nn.Parameter(torch.zeros(min(config.output_words, len(vocabulary))))

    def encode(self, documents: Documents) -> FastEncoded:
        words, padding = documents["words"], documents["words"] == PAD
        if self.training:
            drawn = torch.rand(words.shape, device=words.device).gather(1, documents["stem_first"])
            hidden = (drawn < self.config.word_dropout) & (words >= ALWAYS_KNOWN)
            words = words.masked_fill(hidden, UNK)
        embedded = self.embedding(words)
        if self.features is not None:
            embedded = embedded + self.features(documents, sentence_numbers(documents["shapes"]))
        inputs = self.dropout(embedded * self.config.embed_dim**0.5 / 2)
        states, concept, _ = self.encoder(inputs, documents["lengths"])
        # Each mention of a word learns what the others know, such as being in the question.
        stems = documents["stem_first"]
        mentions = group_sums(torch.ones_like(states[..., :1]), stems)
        states = (self.own(states) + self.same_stem(group_sums(states, stems) / mentions)).tanh()
        in_title = group_sums(self.in_title(states), stems) / mentions  # logits
        return {
            **documents,
            "in_title": in_title[..., 0],
            "seen": words,
            "states": states,
            "concept": concept,
            "padding": padding,
        }

    def initial_state(self, encoded: FastEncoded) -> State:
        cell = self.start(encoded["concept"])
        no_positions = torch.zeros_like(encoded["padding"], dtype=cell.dtype)
        return cell.tanh(), cell, no_positions, no_positions

    def decode(
        self, encoded: FastEncoded, state: State, previous: Titles
    ) -> tuple[Prediction, State]:
        hidden, cell, last_match, used = state
        states = encoded["states"]
        first, stems, seen = (
            per_row(tensor, len(cell))
            for tensor in (encoded["first"], encoded["stem_first"], encoded["seen"])
        )
        copied, position = previous["first"] >= 0, previous["first"].clamp_min(0)  # (N, T)

        # (N, T, S): where the document has the last word, and the last two words in a row.
        match = (first[:, None] == previous["first"][..., None]).to(states.dtype)
        earlier = torch.cat([last_match[:, None], match[:, :-1]], 1)
        pair = match * _shifted(earlier, 1)
        same_stem = (stems[:, None] == stems.gather(1, position)[..., None]) & copied[..., None]
        used = (used[:, None] + same_stem.cumsum(1)).clamp_max(1)

        # The last word was probably copied from a match, above all from one that ends a pair.
        copied_from = match + 8 * pair
        copied_state = read(copied_from / copied_from.sum(2, keepdim=True).clamp_min(1), states)
        words = torch.where(copied, seen.gather(1, position), previous["words"])
        inputs = torch.cat(
            [self.embedding(words) * self.config.embed_dim**0.5 / 2, copied_state], 2
        )
        outputs, (hidden, cell) = self.decoder(self.dropout(inputs), (hidden[None], cell[None]))

        query, cue_weights = self.query(outputs).split([states.size(2), _CUES], 2)
        scores = dot_scores(query, states)
        chances = per_row(encoded["in_title"], len(scores)).sigmoid()[:, None]
        for index, cue in enumerate(
            [_shifted(match, 1), _shifted(pair, 1), _shifted(match, 2), used, chances]
        ):
            scores = scores.addcmul(cue_weights[..., index, None], cue, value=4)
        log_attention = normalise(scores, encoded["padding"])
        context = read(log_attention.exp(), states)
        output = self.to_output(self.dropout(self.pre_output(torch.cat([outputs, context], 2))))
        prediction = Prediction(output[..., :-1] * 2, output[..., -1], log_attention)
        return prediction, (hidden[0], cell[0], match[:, -1], used[:, -1])

    def log_likelihoods(self, encoded: FastEncoded, titles: Titles) -> tuple[Tensor, Tensor]:
        """The penalty is the error in guessing a title's stems from the document alone."""
        scores, _ = super().log_likelihoods(encoded, titles)
        stems, first = encoded["stem_first"], titles["first"]
        wanted = stems.gather(1, first.clamp_min(0)).masked_fill(first < 0, -1)  # (B, T)
        errors = F.binary_cross_entropy_with_logits(
            encoded["in_title"].float(),
            (stems[..., None] == wanted[:, None]).any(2).float(),
            reduction="none",
        )
        once = (stems == torch.arange(stems.size(1), device=stems.device)) & ~encoded["padding"]
        return scores, (errors * once).sum(1, keepdim=True) * 0.5

    def chances(self, encoded: FastEncoded) -> Tensor:
        return encoded["in_title"].float().sigmoid().masked_fill(encoded["padding"], 0)

    def output_layer(self) -> tuple[Tensor, Tensor]:
        return self.embedding.weight[: len(self.output_bias)], self.output_bias


def _shifted(marks: Tensor, by: int) -> Tensor:
    """Marks moved ``by`` positions later in the document."""
    return F.pad(marks, (by, 0))[..., :-by]
