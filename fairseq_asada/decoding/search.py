"""Batched beam search over words and copy slots.

fairseq's own search copies the encoder's output for every beam and sorts the whole vocabulary
at every step, and importing it would double the start-up of `title`.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple, cast

import torch
from torch import Tensor

from fairseq_asada.data.lexicon import EOS, PAD
from fairseq_asada.data.tensors import Documents, Searched, Titles, map_tensors
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.decoding import priors
from fairseq_asada.decoding.constraints import BANNED, Constraints
from fairseq_asada.decoding.selection import sampled
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.modules.attention import per_row
from fairseq_asada.modules.largest import largest
from fairseq_asada.modules.screened_softmax import ScreenedSoftmax
from fairseq_asada.modules.word_softmax import Softmax, WordSoftmax
from fairseq_asada.networks.base import TitleNetwork

_TINY = 1e-37
_DEAD = -torch.inf


class Hypothesis(NamedTuple):
    score: float
    outputs: list[int]  # words and slots, without EOS
    log_probabilities: list[float]  # with that of EOS


class Found(NamedTuple):
    titles: list[Hypothesis]  # best first
    chances: list[float]  # (S,) the first network's guess that each token is in the title


class Beams(NamedTuple):
    """The N unfinished titles, t words long; those of one document are neighbours."""

    scores: Tensor  # (N,)
    outputs: Tensor  # (N, t) words and slots
    words: Tensor  # (N, t) vocabulary ids
    log_probabilities: Tensor  # (N, t)


class Search:
    def __init__(
        self, networks: Sequence[TitleNetwork], vocabulary: Vocabulary, settings: SearchSettings
    ) -> None:
        self.networks = networks
        self._exact = [WordSoftmax(*network.output_layer()) for network in networks]
        self._quickest: Sequence[Softmax] = self._exact
        only_ranks = len(networks) == 1 and settings.temperature == 1 and not settings.sampling
        if only_ranks and ScreenedSoftmax.suits(self._exact[0]):
            self._quickest = [ScreenedSoftmax(self._exact[0], settings.beam)]
        self.settings = settings
        self.device = networks[0].output_layer()[0].device
        self.constraints = Constraints(vocabulary, settings, self.device)

    @torch.inference_mode()
    def __call__(self, documents: Documents, prefix: Tensor | None = None) -> list[Found]:
        """Each document's finished titles. ``prefix`` (B, P) holds output ids, or PAD."""
        ids = self.networks[0].output_ids(documents)
        encoded = self._encode(documents, ids)
        chances = encoded[0]["chances"]
        states = [n.initial_state(e) for n, e in zip(self.networks, encoded, strict=True)]
        nothing = ids[:, :0]
        beams = Beams(torch.zeros(len(ids), device=self.device), nothing, nothing, nothing.float())
        previous: Titles = {
            "words": torch.full_like(ids[:, :1], EOS),
            "first": torch.full_like(ids[:, :1], -1),
        }
        finished: list[list[Hypothesis]] = [[] for _ in ids]
        active = torch.arange(len(ids), device=self.device)  # documents still in the tensors
        room = torch.full_like(active, self.settings.beam)  # titles that each still lacks
        softmaxes = self._quickest if prefix is None else self._exact  # it may force any word

        for step in range(self.settings.max_tokens + 1):
            parts = [
                network.next_probabilities(tensors, state, previous, softmax)
                for network, tensors, state, softmax in zip(
                    self.networks, encoded, states, softmaxes, strict=True
                )
            ]
            probabilities = self._combine([part for part, _ in parts])
            forced = None if prefix is None or step >= prefix.size(1) else prefix[active, step]
            self._constrain(probabilities, beams, encoded[0], forced)
            rows, outputs, log_probabilities, scores = self._candidates(
                probabilities, beams, encoded[0]
            )  # each (documents, beam)

            # A finished title keeps its place, so the beam narrows as titles end.
            places = torch.arange(scores.size(1), device=self.device)
            if not self.settings.sampling:
                scores = scores.masked_fill(places >= room[:, None], _DEAD)
            ended = (outputs == EOS) & (scores > _DEAD)
            if ended.any():
                owners = active[:, None].expand_as(ended)[ended]
                self._collect(
                    finished, owners, beams, rows[ended], log_probabilities[ended], scores[ended]
                )
                room = room - ended.sum(1)
                scores = scores.masked_fill(ended, _DEAD)
            alive = (scores > _DEAD).any(1)
            if not alive.any():
                break
            if alive.float().mean() < 0.9:  # dropping documents copies their tensors
                encoded = [map_tensors(itemgetter(alive), each) for each in encoded]
                active, room, rows, outputs, log_probabilities, scores = (
                    tensor[alive]
                    for tensor in (active, room, rows, outputs, log_probabilities, scores)
                )

            rows, outputs = rows.flatten(), outputs.reshape(-1, 1)
            previous = self._as_input(outputs, encoded[0])
            states = [tuple(tensor.index_select(0, rows) for tensor in state) for _, state in parts]
            beams = Beams(
                scores.flatten(),
                torch.cat([beams.outputs[rows], outputs], 1),
                torch.cat([beams.words[rows], previous["words"]], 1),
                torch.cat([beams.log_probabilities[rows], log_probabilities.reshape(-1, 1)], 1),
            )
        return [
            Found(self._ranked(titles, document, guesses), guesses)
            for titles, document, guesses in zip(
                finished, ids.tolist(), chances.tolist(), strict=True
            )
        ]

    def _encode(self, documents: Documents, output_ids: Tensor) -> list[Searched]:
        """Each network's encoding. The first network's chances steer the whole ensemble."""
        encoded = [network.encode(documents) for network in self.networks]
        added = {
            "output_ids": output_ids,
            "chances": self.networks[0].chances(encoded[0]),
            "distinct": priors.distinct_words(documents),
        }
        return [cast(Searched, each | added) for each in encoded]

    def _combine(self, parts: list[Tensor]) -> Tensor:
        probabilities = parts[0] if len(parts) == 1 else torch.stack(parts).mean(0)
        if self.settings.temperature != 1:
            return (probabilities.log() / self.settings.temperature).softmax(1)
        return probabilities

    def _constrain(
        self, probabilities: Tensor, beams: Beams, encoded: Searched, forced: Tensor | None
    ) -> None:
        if forced is None:
            self.constraints.apply(probabilities, encoded, beams.outputs, beams.words)
            return
        forced = per_row(forced, len(probabilities))[:, None]
        only = torch.full_like(probabilities, BANNED).scatter_(
            1, forced, probabilities.gather(1, forced)
        )
        self.constraints.apply(probabilities, encoded, beams.outputs, beams.words)
        probabilities.copy_(torch.where(forced == PAD, probabilities, only))

    def _candidates(
        self, probabilities: Tensor, beams: Beams, encoded: Searched
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """For each document's best continuations: row, output id, log-probability and score."""
        beam, documents = self.settings.beam, len(encoded["words"])
        written = (~self.constraints.punctuation[beams.words]).sum(1)
        columns, factors = priors.steering(encoded, written, self.settings)
        unsteered = probabilities.gather(1, columns)
        probabilities.scatter_(1, columns, unsteered * factors)
        if self.settings.sampling:
            values, outputs = sampled(
                probabilities, beam * documents // len(written), self.settings
            )
        else:
            values, outputs = largest(probabilities, beam)
        scores = beams.scores[:, None] + values.clamp_min(_TINY).log()
        scores = scores.masked_fill(values < 0, _DEAD).view(documents, -1)
        best = torch.arange(scores.size(1), device=self.device).expand(documents, -1)
        if not self.settings.sampling:
            best = scores.topk(min(beam, scores.size(1)), 1).indices
        flat = best + torch.arange(documents, device=self.device)[:, None] * scores.size(1)
        probabilities.scatter_(1, columns, unsteered)
        log_probabilities = probabilities.gather(1, outputs).take(flat).clamp_min(_TINY).log()
        return flat // values.size(1), outputs.take(flat), log_probabilities, scores.take(flat)

    def _as_input(self, outputs: Tensor, encoded: Searched) -> Titles:
        """Turn output ids (N, 1) into the decoder's next input."""
        ids = encoded["output_ids"]
        found, first = (ids[:, None] == outputs.view(len(ids), -1, 1)).max(2)  # (documents, beam)
        copied = encoded["words"].gather(1, first).view_as(outputs)
        found, first = found.view_as(outputs), first.view_as(outputs)
        # A dead row may hold a slot that its document lacks.
        written = outputs.masked_fill(outputs >= len(self.networks[0].output_layer()[1]), PAD)
        return {
            "words": torch.where(found, copied, written),
            "first": first.masked_fill(~found, -1),
        }

    def _collect(
        self,
        finished: list[list[Hypothesis]],
        owners: Tensor,
        beams: Beams,
        rows: Tensor,
        endings: Tensor,
        scores: Tensor,
    ) -> None:
        log_probabilities = torch.cat([beams.log_probabilities[rows], endings[:, None]], 1)
        columns = (owners, scores, beams.outputs[rows], log_probabilities)
        for owner, *hypothesis in zip(*(column.tolist() for column in columns), strict=True):
            finished[owner].append(Hypothesis(*hypothesis))

    def _ranked(
        self, titles: list[Hypothesis], document: list[int], chances: list[float]
    ) -> list[Hypothesis]:
        settings, by_output = self.settings, dict(zip(document, chances, strict=True))

        def final_score(title: Hypothesis) -> float:
            total = title.score + self.networks[0].rescore(document, title.outputs)
            bonus = settings.salience and priors.overlap_bonus(title.outputs, by_output, settings)
            return total / len(title.log_probabilities) ** settings.length_penalty + bonus

        rescored = [title._replace(score=final_score(title)) for title in titles]
        return sorted(rescored, key=lambda title: -title.score)
