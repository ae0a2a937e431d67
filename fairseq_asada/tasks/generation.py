"""Our search, as the generator of fairseq-generate and fairseq-interactive."""

import sys
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from fairseq.dataclass.configs import GenerationConfig

from fairseq_asada.data.batcher import Batcher
from fairseq_asada.data.datasets import Sample
from fairseq_asada.data.lexicon import EOS, PAD
from fairseq_asada.data.tensors import map_tensors
from fairseq_asada.decoding.network_model import NetworkModel, Title
from fairseq_asada.decoding.search import Hypothesis
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError

# fairseq's name for each search setting -> ours.
_SETTINGS = {
    "beam": "beam",
    "min_len": "min_tokens",
    "max_len_b": "max_tokens",
    "lenpen": "length_penalty",
    "temperature": "temperature",
    "sampling": "sampling",
    "sampling_topk": "sampling_top_k",
    "sampling_topp": "sampling_top_p",
}
_NO_TITLE = Title([], Hypothesis(0.0, [], [0.0]))  # fairseq prints a line for every document


def search_settings(args: Any, stored: SearchSettings) -> SearchSettings:
    """The model's own settings, changed by the flags that the user gave."""
    unsupported = {
        "--constraints": args.constraints,
        "--diverse-beam-groups": args.diverse_beam_groups > 0,
        "--diversity-rate": args.diversity_rate > -1,
        "--match-source-len": args.match_source_len,
        "--max-len-a": args.max_len_a,
        "--print-alignment": args.print_alignment,
        "--lm-path": args.lm_path,
    }
    if given := [flag for flag, value in unsupported.items() if value]:
        raise UserError(f"{given[0]} does not work with adversarial_titling")
    changes = {ours: getattr(args, name) for name, ours in _SETTINGS.items() if _given(args, name)}
    if args.unnormalized:
        changes["length_penalty"] = 0.0
    if _given(args, "no_repeat_ngram_size"):
        changes["repeat_function_words"] = args.no_repeat_ngram_size != 1
    changes.setdefault("beam", max(stored.beam, args.nbest))
    args.beam = changes["beam"]  # fairseq-generate prints it beside the score
    return replace(stored, **changes)


def _given(args: Any, name: str) -> bool:
    """fairseq keeps no record of which flags were given, and its defaults suit translation."""
    flag = f"--{name.replace('_', '-')}"
    on_command_line = any(word.partition("=")[0] == flag for word in sys.argv)
    return on_command_line or getattr(args, name) != getattr(GenerationConfig, name)


class Generator:
    eos = EOS

    def __init__(self, model: NetworkModel, nbest: int, score_reference: bool) -> None:
        self.model = model
        self.nbest = nbest
        self.score_reference = score_reference

    def generate(
        self, sample: Sample, batcher: Batcher, prefix_tokens: torch.Tensor | None
    ) -> list[list[Sample]]:
        ids, domain = sample["net_input"]["src_tokens"].cpu().numpy(), sample.get("domain")
        if self.score_reference:
            return self._score(ids, batcher, domain, sample.get("target"))
        prefixes = None if prefix_tokens is None else _unpadded(prefix_tokens)
        return [
            [
                hypothesis(batcher.lexicon.encode(tokens), found.score, found.log_probabilities)
                for tokens, found in decoded.titles or [_NO_TITLE]
            ]
            for decoded in self.model.decode(ids, batcher, domain, self.nbest, prefixes)
        ]

    @torch.inference_mode()
    def _score(
        self, ids: np.ndarray, batcher: Batcher, domain: int | None, target: torch.Tensor | None
    ) -> list[list[Sample]]:
        if target is None:
            raise UserError("--score-reference needs a split with titles")
        rows, networks = _unpadded(target), self.model.search.networks
        documents = self.model.documents(ids, batcher, domain)
        titles = map_tensors(lambda tensor: tensor.to(target.device), batcher.titles(rows, ids))
        each = torch.stack([n.log_likelihoods(n.encode(documents), titles)[0] for n in networks])
        scores = (each.logsumexp(0) - np.log(len(networks))).tolist()
        scores = [score[: len(row) + 1] for row, score in zip(rows, scores, strict=True)]
        return [[hypothesis(r, float(np.mean(s)), s)] for r, s in zip(rows, scores, strict=True)]


def _unpadded(tokens: torch.Tensor) -> list[np.ndarray]:
    return [row[row != PAD] for row in tokens.cpu().numpy()]


def hypothesis(ids: np.ndarray, score: float, log_probabilities: list[float]) -> Sample:
    with torch.inference_mode(False):  # fairseq rescales the scores in place
        return {
            "tokens": torch.from_numpy(np.append(ids, EOS)),
            "score": score,
            "positional_scores": torch.tensor(log_probabilities),
            "alignment": None,
        }
