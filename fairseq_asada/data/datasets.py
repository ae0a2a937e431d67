"""fairseq datasets. Each plans its own batches, from a random generator that the task seeds."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from fairseq.data import FairseqDataset

from fairseq_asada.data.batcher import Batcher, pad_rows
from fairseq_asada.data.ragged import Ragged
from fairseq_asada.data.title_sets import TitleSet

Sample = dict[str, Any]

_BAND = 4  # documents whose lengths are this close are ordered by their titles' lengths


class PlannedDataset(FairseqDataset):
    """An index is a row of the plan, and says all that the collater needs.

    Loader workers never hear of a new epoch, so nothing else can carry its random choices.
    """

    shuffled = False

    def plan(self, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """An epoch's rows, those of like length together, and their documents' lengths."""
        raise NotImplementedError

    def __getitem__(self, index: np.ndarray) -> np.ndarray:
        return index


class TitledDataset(PlannedDataset):
    """A weighted mixture of title sets. Each example may bring a document of the other domain."""

    def __init__(
        self,
        sets: Sequence[TitleSet],
        batcher: Batcher,
        other: Ragged | None,
        shuffled: bool,
        sorts_titles: bool = False,
    ) -> None:
        self.sets = sets
        self.batcher = batcher
        self.other = other
        self.shuffled = shuffled
        self.sorts_titles = sorts_titles

    def __len__(self) -> int:
        return sum(len(titled.rows) for titled in self.sets)

    def plan(self, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Rows of (set, row in the set, row in the other domain)."""
        drawn = [self._draw_from(titled, random) for titled in self.sets]
        sets = np.repeat(np.arange(len(drawn)), [len(rows) for rows in drawn])
        pairs = list(zip(self.sets, drawn, strict=True))
        lengths = np.concatenate([titled.documents.lengths[rows] for titled, rows in pairs])
        if self.sorts_titles:
            title_lengths = np.concatenate([titled.titles.lengths[rows] for titled, rows in pairs])
            order = _by_both_lengths(lengths, title_lengths, random)
        else:
            order = np.lexsort([random.random(len(lengths)), lengths])
        others = np.zeros_like(sets)
        if self.other is not None:
            others = _draw(np.arange(len(self.other)), len(sets), random)
            others = others[np.argsort(self.other.lengths[others], kind="stable")]
        return np.stack([sets[order], np.concatenate(drawn)[order], others], 1), lengths[order]

    def _draw_from(self, titled: TitleSet, random: np.random.Generator) -> np.ndarray:
        count = max(1, round(len(self) * titled.weight))
        if titled.odds is None or not self.shuffled:
            return _draw(titled.rows, count, random)
        # Evenly spaced draws give each row its due, to within one.
        rows = random.permutation(titled.rows)
        ends = np.cumsum(titled.odds[rows], dtype=np.float64)
        return rows[np.searchsorted(ends, (np.arange(count) + random.random()) / count * ends[-1])]

    def collater(self, samples: Sequence[np.ndarray]) -> Sample:
        if not len(samples):
            return {}
        examples = [(self.sets[index], row) for index, row, _ in samples]
        # Long titles first, so that a decoder can leave the others behind.
        examples.sort(key=lambda example: -len(example[0].titles[example[1]]))
        ids = pad_rows([titled.documents[row] for titled, row in examples])
        titles = [titled.titles[row] for titled, row in examples]
        domains = np.array([titled.domain for titled, _ in examples])
        net_input = {
            "documents": self.batcher.documents(ids, domains),
            "titles": self.batcher.titles(titles, ids),
        }
        if self.other is not None:
            other_ids = pad_rows([self.other[row] for *_, row in samples])
            net_input["other_documents"] = self.batcher.documents(other_ids, 1 - domains)
        return {
            "net_input": net_input,
            "nsentences": len(titles),
            "ntokens": sum(map(len, titles)) + len(titles),
        }


def _by_both_lengths(
    documents: np.ndarray, titles: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """An order that pads little on either side: a decoder runs to its batch's longest title.

    Titles rise in one band and fall in the next, so a batch that spans two also has like titles.
    """
    bands = -(-documents // _BAND)
    return np.lexsort([random.random(len(bands)), np.where(bands % 2, titles, -titles), bands])


def _draw(rows: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Draw ``count`` rows at random, and repeat none until all have been drawn."""
    rounds = -(-count // len(rows))
    return np.concatenate([random.permutation(rows) for _ in range(rounds)])[:count]


class DecodingDataset(PlannedDataset):
    """Documents as lexicon ids, which is what fairseq's commands print."""

    def __init__(
        self, documents: Ragged | list[np.ndarray], titles: Ragged | None, domain: int | None
    ) -> None:
        self.documents = documents
        self.titles = titles
        self.domain = domain

    def __len__(self) -> int:
        return len(self.documents)

    def plan(self, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        lengths = np.array([len(document) for document in self.documents], np.int64)
        order = np.argsort(lengths, kind="stable")
        return order, lengths[order]

    def collater(self, samples: Sequence[int]) -> Sample:
        if not len(samples):
            return {}
        documents = [self.documents[row] for row in samples]
        target = None
        if self.titles is not None:
            target = torch.from_numpy(pad_rows([self.titles[row] for row in samples]))
        return {
            "id": torch.tensor(np.array(samples)),
            "nsentences": len(samples),
            "net_input": {
                "src_tokens": torch.from_numpy(pad_rows(documents)),
                "src_lengths": torch.tensor([len(document) for document in documents]),
            },
            "target": target,
            "domain": self.domain,
        }
