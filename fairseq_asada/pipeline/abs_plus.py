"""Tune the weights of ABS+'s features for ROUGE on the source domain's validation split."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import torch

from fairseq_asada.checkpoints import read_checkpoint, restore
from fairseq_asada.data.batcher import pad_rows
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.title_sets import select
from fairseq_asada.decoding.network_model import BATCH_SIZE, NetworkModel
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.evaluation.rouge import per_title
from fairseq_asada.files import atomic
from fairseq_asada.networks.overlap import FEATURES
from fairseq_asada.parallel import chunked

Weights = tuple[float, ...]  # one for each of FEATURES

TUNING_DOCUMENTS = 500
_TUNING_BEAM = 5  # every trial is a whole search
_STEPS = (2.0, 1.0)  # nats
_REORDERING = FEATURES.index("reordering")


def tune_weights(gain: Callable[[Weights], float]) -> Weights:
    """From zero, move each weight in turn for as long as that gains. Reordering is only a cost."""
    gain = cache(gain)
    best: Weights = (0.0,) * len(FEATURES)
    for step in _STEPS:
        for axis in range(len(FEATURES)):
            for change in (step, -step):
                while True:
                    trial = (*best[:axis], best[axis] + change, *best[axis + 1 :])
                    if trial[_REORDERING] > 0 or gain(trial) <= gain(best):
                        break
                    best = trial
    return best


def main(data_dir: Path, trained: Path, tuned: Path) -> None:
    data, checkpoint = Prepared(data_dir), read_checkpoint(trained)
    network, profile = restore(checkpoint, trained)
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    settings = replace(SearchSettings.usual(network, profile.title_length), beam=_TUNING_BEAM)
    model = NetworkModel([network], profile, settings)
    batcher = profile.batcher(data.lexicon)
    valid = select(data, "source", "valid").first(TUNING_DOCUMENTS)
    batches = [
        pad_rows([valid.documents[r] for r in rows]) for rows in chunked(valid.rows, BATCH_SIZE)
    ]
    references = [[" ".join(data.lexicon.decode(valid.titles[row]))] for row in valid.rows]

    def rouge_1(weights: Weights) -> float:
        network.get_buffer("feature_weights").copy_(torch.tensor(weights))
        titles = [
            " ".join(found.titles[0].tokens) if found.titles else ""
            for ids in batches
            for found in model.decode(ids, batcher, domain=0, count=1)
        ]
        return float(per_title(zip(titles, references, strict=True))[:, 0].mean())

    checkpoint["model"]["network.feature_weights"] = torch.tensor(tune_weights(rouge_1))
    with atomic(tuned) as path:
        torch.save(checkpoint, path)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
