"""Measurements of a run's data and stages, for the report."""

from pathlib import Path
from typing import Any

import numpy as np
import torch

from fairseq_asada.checkpoints import network_weights, read_checkpoint, restore
from fairseq_asada.data.batcher import pad_rows
from fairseq_asada.data.prepared import DOMAINS, Prepared
from fairseq_asada.data.title_sets import STORED_SETS
from fairseq_asada.evaluation.training_log import read_log
from fairseq_asada.text.tokenizer import count_words

_EMBEDDED_DOCUMENTS = 50  # of each domain
_MEASURED_TITLES = 5000


def title_statistics(data: Prepared) -> list[dict[str, Any]]:
    """The number and length of each set's titles, as in the paper's Table 1."""
    table = []
    for name, (domain, side) in STORED_SETS.items():
        if count := data.title_count(domain, "train", side):
            titles = data.rows(domain, "train", side)
            rows = np.flatnonzero(titles.lengths)[:: -(-count // _MEASURED_TITLES)]
            words = np.array([count_words(data.lexicon.decode(titles[row])) for row in rows])
            table.append({"name": name, "count": count, "mean": words.mean(), "std": words.std()})
    return table


def vocabulary_coverage(data: Prepared) -> dict[str, list[int]]:
    """The paper's Figure 5: the target domain's tokens, by how often the source has their word.

    Bin 0 is never; bin k is from 2^(k-1) to 2^k - 1 times.
    """
    if len(data.domains) < 2:
        return {}
    counts = data.counts
    bins = np.ceil(np.log2(counts.in_documents[0] + counts.in_titles[0] + 1)).astype(int)
    target = counts.in_documents[1]
    weights = {"tokens": target, "words": target > 0}
    return {name: np.bincount(bins, w).astype(int).tolist() for name, w in weights.items()}


def describe_stage(folder: Path, data: Prepared) -> dict[str, Any]:
    """A stage's size, its curves, and its encoder's vectors midway through λ's ramp and after."""
    network, profile = restore(read_checkpoint(folder / "model.pt"), folder / "model.pt")
    batcher = network.batcher(profile, data.lexicon)

    @torch.inference_mode()
    def concepts() -> dict[str, list[list[float]]]:
        vectors = {}
        for domain in data.domains:
            documents = data.rows(domain, "test", "documents")
            rows = [documents[row] for row in range(min(_EMBEDDED_DOCUMENTS, len(documents)))]
            if rows:
                encoded = network.encode(batcher.documents(pad_rows(rows), DOMAINS.index(domain)))
                vectors[domain] = encoded["concept"].double().numpy().round(3).tolist()
        return vectors

    snapshots = {"end": concepts()}
    if (folder / "ramp_midway.pt").exists():
        network.load_state_dict(network_weights(read_checkpoint(folder / "ramp_midway.pt")))
        snapshots = {"midway": concepts(), **snapshots}
    return {
        "name": folder.name.rpartition("-")[0],
        "parameters": sum(weight.numel() for weight in network.parameters()),
        **read_log(folder / "train.log"),
        "concepts": snapshots,
    }
