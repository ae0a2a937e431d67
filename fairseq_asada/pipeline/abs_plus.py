"""Tune ABS+'s four weights for ROUGE on the source domain's validation split."""

import sys
from pathlib import Path

import numpy as np
import torch

from fairseq_asada.checkpoints import read_checkpoint, restore
from fairseq_asada.data.batcher import pad_rows
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.title_sets import select
from fairseq_asada.decoding.network_model import BATCH_SIZE, NetworkModel
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.evaluation.rouge import per_title
from fairseq_asada.files import atomic
from fairseq_asada.networks.attentive import overlap_features
from fairseq_asada.parallel import chunked

TUNING_DOCUMENTS = 500
_GRID = np.array([0, *(sign * 2.0**power for power in range(-3, 4) for sign in (1, -1))])


def tune_weights(scores: np.ndarray, features: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """Coordinate ascent on the mean gain of each document's best-scoring candidate.

    ``scores`` and ``gains`` are (documents, candidates); ``features`` has one more axis.
    """

    def mean_gain(weights: np.ndarray) -> float:
        best = (scores + features @ weights).argmax(1)
        return float(gains[np.arange(len(gains)), best].mean())

    weights = np.zeros(features.shape[2])
    for axis in [*range(len(weights))] * 3:
        trials = np.tile(weights, (len(_GRID), 1))
        trials[:, axis] = _GRID
        weights = max([weights, *trials], key=mean_gain)
    return weights


def main(data_dir: Path, trained: Path, tuned: Path) -> None:
    data, checkpoint = Prepared(data_dir), read_checkpoint(trained)
    network, profile = restore(checkpoint, trained)
    settings = SearchSettings.usual(network, profile.title_length)
    model = NetworkModel([network], profile, settings)
    batcher = profile.batcher(data.lexicon)
    valid = select(data, "source", "valid").first(TUNING_DOCUMENTS)
    table = []  # (documents, candidates, [score, gain, features])
    for rows in chunked(valid.rows, BATCH_SIZE):
        ids = pad_rows([valid.documents[row] for row in rows])
        read = network.output_ids(batcher.documents(ids, 0))[:, : network.config.input_words]
        decoded = [found.titles for found in model.decode(ids, batcher, 0)]
        for row, document, titles in zip(rows, read.tolist(), decoded, strict=True):
            if not titles:  # the document has no words
                continue
            reference = " ".join(data.lexicon.decode(valid.titles[row]))
            gains = per_title((" ".join(title.tokens), [reference]) for title in titles)[:, 0]
            candidates = []
            for (_, found), gain in zip(titles, gains, strict=True):
                features = np.array(overlap_features(document, found.outputs))
                candidates.append([found.score, gain, *features / len(found.log_probabilities)])
            table.append(candidates + candidates[:1] * (settings.beam - len(candidates)))
    columns = np.array(table)
    weights = tune_weights(columns[..., 0], columns[..., 2:], columns[..., 1])
    checkpoint["model"]["network.overlap_weights"] = torch.tensor(weights, dtype=torch.float32)
    with atomic(tuned) as path:
        torch.save(checkpoint, path)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
