"""Training documents for what a network learns before fairseq trains it."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from fairseq_asada.data.batcher import Batcher
from fairseq_asada.data.prepared import Prepared


class Corpus:
    def __init__(self, data: Prepared, batcher: Batcher, seed: int) -> None:
        self._data = data
        self._batcher = batcher
        self.domains = data.domains
        self.seed = seed

    def size(self, domains: Sequence[str]) -> int:
        return sum(len(self._data.rows(domain, "train", "documents")) for domain in domains)

    def documents(self, domains: Sequence[str]) -> Iterator[np.ndarray]:
        """Vocabulary ids of the training splits; never of validation or test documents."""
        for domain in domains:
            yield from map(
                self._batcher.vocabulary_ids, self._data.rows(domain, "train", "documents")
            )

    def cached(
        self, name: str, compute: Callable[[], dict[str, np.ndarray]]
    ) -> dict[str, np.ndarray]:
        digest = self._batcher.vocabulary.digest
        return self._data.cached(f"{name}-seed{self.seed}-{digest:x}", compute)
