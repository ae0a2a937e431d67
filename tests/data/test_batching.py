"""How an epoch is cut into batches."""

import numpy as np

from fairseq_asada.data.datasets import TitledDataset
from fairseq_asada.data.ragged import Ragged
from fairseq_asada.data.title_sets import TitleSet
from fairseq_asada.tasks.batching import plan_batches


def batches_of(documents, titles, max_tokens=None, max_documents=None, sorts_titles=True):
    """The rows of each batch, given the lengths of documents and titles."""
    sides = [Ragged.of([np.zeros(n, int) for n in lengths]) for lengths in (documents, titles)]
    sets = [TitleSet(0, *sides, np.arange(len(titles)))]
    dataset = TitledDataset(sets, None, None, True, sorts_titles)
    return [rows[:, 1] for rows in plan_batches(dataset, 1, 1, max_tokens, max_documents, 1)]


def test_documents_of_nearly_one_length_are_batched_by_their_titles():
    batches = batches_of([1, 2, 3, 4, 4, 5, 6, 8], [9, 2, 8, 1, 20, 3, 21, 4], max_documents=2)
    assert sorted(sorted(rows) for rows in batches) == [[0, 2], [1, 3], [4, 6], [5, 7]]


def test_titles_are_mixed_unless_sorting_is_asked_for():
    titles = np.arange(1, 65)
    batches = batches_of([5] * 64, titles, max_documents=8, sorts_titles=False)
    assert all(np.ptp(titles[rows]) > 7 for rows in batches)


def test_every_document_comes_once_and_no_batch_exceeds_its_tokens():
    documents, titles = np.random.default_rng(0).integers(1, 30, (2, 500))
    batches = batches_of(documents, titles, max_tokens=100)
    assert sorted(np.concatenate(batches)) == list(range(500))
    assert max(len(rows) * documents[rows].max() for rows in batches) <= 100
