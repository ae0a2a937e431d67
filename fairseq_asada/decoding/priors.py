"""What search wants of a title beside its likelihood: a usual length, and the salient words."""

import torch
from torch import Tensor
from torch.nn import functional as F

from fairseq_asada.data.lexicon import EOS
from fairseq_asada.data.tensors import Documents, Searched
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.modules.attention import per_row
from fairseq_asada.text.shapes import Shape

_LATE_GAIN = 0.7  # nats for each word past the aim
_FIRM_GAIN = 5.0  # in place of that and of the early cost, when the length is firm
_USUAL_CHANCE = 0.15  # that a word which the network would write is in the real title
_OVERLAP_WEIGHT = 6  # of expected F against mean log-probability, times the salience weight


def distinct_words(documents: Documents) -> Tensor:
    first = documents["first"]
    is_new = first == torch.arange(first.size(1), device=first.device)
    return (is_new & (documents["shapes"] > Shape.PUNCTUATION)).sum(1).float()  # (B,)


def steering(encoded: Searched, written: Tensor, settings: SearchSettings) -> tuple[Tensor, Tensor]:
    """Output ids, and factors for their probabilities, each (N, S + 1): the document's and EOS.

    ``written`` (N,) counts the words so far.
    """
    rows = len(written)
    boosts = per_row(settings.salience * (encoded["chances"] - _USUAL_CHANCE), rows)
    ending = torch.zeros_like(boosts[:, 0])
    if settings.title_length:
        excess = written - per_row(encoded["distinct"], rows).clamp_max(settings.title_length)
        if settings.firm_length:
            ending = ((excess + 1) * _FIRM_GAIN).clamp(-4 * _FIRM_GAIN, 4 * _FIRM_GAIN)
        else:
            ending = excess * torch.where(excess < 0, settings.early_cost, _LATE_GAIN)
    columns = F.pad(per_row(encoded["output_ids"], rows), (0, 1), value=EOS)
    return columns, torch.cat([boosts, ending[:, None]], 1).exp()


def overlap_bonus(title: list[int], chances: dict[int, float], settings: SearchSettings) -> float:
    """For a finished title's expected unigram F against a real one. Keys are output ids."""
    hits = sum([chances.get(word, _USUAL_CHANCE) for word in dict.fromkeys(title)])
    expected_f = 2 * hits / (len(title) + (settings.title_length or sum(chances.values())))
    return _OVERLAP_WEIGHT * settings.salience * expected_f
