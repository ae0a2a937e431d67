"""The untitled training documents, for a network that pretrains on them, as doc2vec does."""

from collections.abc import Callable, Iterator

import numpy as np

from fairseq_asada.data.batcher import Batcher
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.title_sets import select


class Corpus:
    def __init__(self, data: Prepared, batcher: Batcher, seed: int, train_share: float) -> None:
        self._data = data
        self._batcher = batcher
        self._train_share = train_share
        self.domains = data.domains
        self.seed = seed

    def documents(self, domain: str) -> Iterator[np.ndarray]:
        """The vocabulary ids of each training document that --train-share leaves in."""
        documents = self._data.rows(domain, "train", "documents")
        wanted = np.ones(len(documents), bool)
        if domain == "source":
            titled = select(self._data, domain, "train").share(self._train_share)
            wanted = titled.titles.lengths == 0
            wanted[titled.rows] = True
        return (
            self._batcher.vocabulary_ids(documents[row]) for row in np.flatnonzero(wanted).tolist()
        )

    def cached(
        self, name: str, compute: Callable[[], dict[str, np.ndarray]]
    ) -> dict[str, np.ndarray]:
        digest = self._batcher.vocabulary.digest
        return self._data.cached(f"{name}-{self.seed}-{self._train_share}-{digest:x}", compute)
