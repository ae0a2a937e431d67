"""Cuts an epoch into batches, and shares them among ranks."""

import numpy as np
from fairseq.data import data_utils

from fairseq_asada.data.datasets import PlannedDataset


def plan_batches(
    dataset: PlannedDataset,
    epoch: int,
    seed: int,
    max_tokens: int | None,
    max_documents: int | None,
    shards: int,
) -> list[np.ndarray]:
    """Each ``shards`` in a row share one batch, so several ranks equal one with a larger batch."""
    random = np.random.default_rng([seed, epoch] if dataset.shuffled else 0)
    rows, lengths = dataset.plan(random)
    groups = data_utils.batch_by_size(
        np.arange(len(rows)),
        num_tokens_fn=None,
        num_tokens_vec=lengths.clip(1, max_tokens),
        max_tokens=max_tokens and max_tokens * shards,
        max_sentences=max_documents and max_documents * shards,
        required_batch_size_multiple=1,  # with any other, fairseq drops the last documents
    )
    order = random.permutation(len(groups)) if dataset.shuffled else np.arange(len(groups))
    return [rows[groups[index][shard::shards]] for index in order for shard in range(shards)]
