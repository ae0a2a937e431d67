"""What search wants of a title beside its likelihood: a usual length, and the salient words."""

import torch
from torch import Tensor

from fairseq_asada.data.batcher import Tensors
from fairseq_asada.data.lexicon import EOS
from fairseq_asada.decoding.constraints import BANNED
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.modules.attention import per_row
from fairseq_asada.text.shapes import Shape

_LATE_GAIN = 0.7  # nats for each word past the aim
_USUAL_CHANCE = 0.15  # that a word which the network would write is in the real title
_OVERLAP_WEIGHT = 6  # of expected F against mean log-probability, times the salience weight


def distinct_words(documents: Tensors) -> Tensor:
    first = documents["first"]
    is_new = first == torch.arange(first.size(1), device=first.device)
    return (is_new & (documents["shapes"] > Shape.PUNCTUATION)).sum(1).float()  # (B,)


def steer(
    probabilities: Tensor, encoded: Tensors, written: Tensor, settings: SearchSettings
) -> None:
    """Scale the next words' probabilities in place. ``written`` (N,) counts the words so far."""
    rows = len(probabilities)
    ids, distinct = per_row(encoded["output_ids"], rows), per_row(encoded["distinct"], rows)
    short = (distinct > 0) & (distinct <= settings.short_document)
    if short.any():  # with so little to go on, a network would make the rest up
        foreign = torch.ones_like(probabilities, dtype=torch.bool).scatter_(1, ids, False)
        foreign[:, EOS] = False
        probabilities.masked_fill_(foreign & short[:, None], BANNED)
    if settings.title_length:
        excess = written - distinct.clamp_max(settings.title_length)
        slope = torch.where(excess < 0, settings.early_cost, _LATE_GAIN)
        probabilities[:, EOS] *= (excess * slope).exp()
    if settings.salience:
        boosts = (settings.salience * (encoded["chances"] - _USUAL_CHANCE)).exp()
        probabilities.scatter_(1, ids, probabilities.gather(1, ids) * per_row(boosts, rows))


def overlap_bonus(title: list[int], chances: dict[int, float], settings: SearchSettings) -> float:
    """For a finished title's expected unigram F against a real one. Keys are output ids."""
    hits = sum([chances.get(word, _USUAL_CHANCE) for word in dict.fromkeys(title)])
    expected_f = 2 * hits / (len(title) + (settings.title_length or sum(chances.values())))
    return _OVERLAP_WEIGHT * settings.salience * expected_f
