"""Trained networks and their beam search, as a model that a titler can ask."""

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import torch

from fairseq_asada.data.batcher import Batcher, pad_rows
from fairseq_asada.data.lexicon import EOS, PAD, UNK
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.tensors import Documents, Titles, map_tensors
from fairseq_asada.decoding.search import Hypothesis, Search
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError
from fairseq_asada.networks.base import TitleNetwork
from fairseq_asada.parallel import chunked
from fairseq_asada.text.shapes import Shape
from fairseq_asada.text.tokenizer import fold
from fairseq_asada.text.words import root
from fairseq_asada.titling.model import Candidate, Proposal

BATCH_SIZE = 128
MAX_LEXICON = 200_000  # it starts afresh beyond this, so that memory stays flat


class Title(NamedTuple):
    tokens: list[str]
    hypothesis: Hypothesis


class Decoded(NamedTuple):
    """What search found for one document."""

    document: list[str]
    titles: list[Title]  # best first; none for a document without words
    chances: list[float]  # of each token being in the title; zeros if the network makes no guess


class NetworkModel:
    """One network, or an ensemble that shares a vocabulary."""

    documents_at_once = 2048  # enough to sort them into batches with little padding

    def __init__(
        self, networks: Sequence[TitleNetwork], profile: Profile, settings: SearchSettings
    ) -> None:
        sizes = {len(network.output_layer()[1]) for network in networks}
        if len(sizes) > 1:
            raise UserError("the models of an ensemble must have the same output vocabulary")
        self.network, self.output_size = networks[0], sizes.pop()
        self.profile = profile
        self.search = Search([n.eval() for n in networks], profile.vocabulary, settings)
        self.fills_the_machine = self.search.device.type != "cpu"
        self._batcher = profile.batcher()
        self._one_caller = threading.Lock()  # the batcher's lexicon grows with each text

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.search.networks, self.profile, self.search.settings)

    def propose(self, texts: Sequence[str]) -> list[Proposal]:
        """Every finished hypothesis of the beam is a candidate."""
        proposals: dict[int, Proposal] = {}
        with self._one_caller:
            for places, ids, batcher in self.batches(texts):
                decoded = self.decode(ids, batcher)
                proposals.update(zip(places, map(self._proposal, decoded), strict=True))
        return [proposals[place] for place in range(len(texts))]

    def answers(self, tickets: Sequence[str]) -> list[list[Candidate]]:
        return [[] for _ in tickets]

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[list[int], np.ndarray, Batcher]]:
        """Places in ``texts``, and those documents' padded ids in the batcher's lexicon."""
        if len(self._batcher.lexicon) > MAX_LEXICON:
            self._batcher = self.profile.batcher()
        batcher = self._batcher
        rows = [batcher.lexicon.encode(self.profile.text.split(text)) for text in texts]
        for places in chunked(sorted(range(len(rows)), key=lambda i: len(rows[i])), BATCH_SIZE):
            yield places, pad_rows([rows[place] for place in places]), batcher

    def decode(
        self,
        ids: np.ndarray,
        batcher: Batcher,
        domain: int | None = None,
        count: int | None = None,
        prefixes: Sequence[np.ndarray] | None = None,
    ) -> list[Decoded]:
        """Search for titles of the documents ``ids`` (B, S), and keep the best ``count`` or all."""
        documents = self.documents(ids, batcher, domain)
        prefix = None if prefixes is None else self._prefix(batcher.titles(prefixes, ids))
        has_words = (documents["shapes"] > Shape.PUNCTUATION).any(1).tolist()
        decoded = []
        for row, found, wordy in zip(ids, self.search(documents, prefix), has_words, strict=True):
            document = batcher.lexicon.decode(row[row != PAD])
            titles = [Title(self._tokens(h, document), h) for h in found.titles[:count] if wordy]
            decoded.append(Decoded(document, titles, found.chances[: len(document)]))
        return decoded

    def documents(self, ids: np.ndarray, batcher: Batcher, domain: int | None = None) -> Documents:
        """The network's input, on its device."""
        documents = batcher.documents(ids, self.profile.domain if domain is None else domain)
        return map_tensors(lambda tensor: tensor.to(self.search.device), documents)

    def _prefix(self, titles: Titles) -> torch.Tensor:
        """Output ids (B, T), up to the first word that the network can neither write nor copy."""
        outputs = self.network.output_ids(titles)
        unwritable = (outputs != titles["words"]) & (titles["first"] < 0)
        stop = (unwritable | (titles["words"] == EOS) | (outputs == UNK)).cumsum(1) > 0
        return outputs.masked_fill(stop, PAD).to(self.search.device)

    def _tokens(self, hypothesis: Hypothesis, document: list[str]) -> list[str]:
        vocabulary, size = self.profile.vocabulary, self.output_size
        words = [
            vocabulary.folded[output] if output < size else document[output - size]
            for output in hypothesis.outputs
        ]
        return self.profile.text.respell(words, document, vocabulary.usual_spelling)

    def _proposal(self, decoded: Decoded) -> Proposal:
        candidates = [
            Candidate(self.profile.text.join(tokens), fmean(hypothesis.log_probabilities))
            for tokens, hypothesis in decoded.titles
        ]
        # In rising order, so that of a word's forms the likeliest is kept.
        by_token = dict(zip(decoded.document, decoded.chances, strict=True))
        rising = sorted(by_token, key=by_token.__getitem__) if any(decoded.chances) else []
        chances = dict(zip(map(_root_of, rising), map(by_token.__getitem__, rising), strict=True))
        settings = self.search.settings
        return Proposal(candidates, chances, settings.title_length, settings.firm_length)


@lru_cache(maxsize=1 << 17)
def _root_of(token: str) -> str:
    return root(fold(token))
