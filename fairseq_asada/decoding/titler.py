"""From texts to titles."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from fairseq_asada.data.batcher import Batcher, Tensors, pad_rows
from fairseq_asada.data.lexicon import EOS, PAD, UNK, Lexicon
from fairseq_asada.data.profile import Profile
from fairseq_asada.decoding.search import Hypothesis, Search
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError
from fairseq_asada.networks.base import TitleNetwork
from fairseq_asada.parallel import chunked
from fairseq_asada.records.record import cell_text
from fairseq_asada.text.casing import spell, tidy
from fairseq_asada.text.shapes import Shape
from fairseq_asada.text.tokenizer import fold
from fairseq_asada.threads import stop_spinning

DOCUMENTS_AT_ONCE = 2048  # sorted by length, so that batches have little padding
BATCH_SIZE = 128
MAX_LEXICON = 200_000  # it starts afresh beyond this, so that memory stays flat


class Title(NamedTuple):
    tokens: list[str]
    hypothesis: Hypothesis


class Titler:
    def __init__(
        self, networks: Sequence[TitleNetwork], profile: Profile, settings: SearchSettings
    ) -> None:
        sizes = {len(network.output_layer()[1]) for network in networks}
        if len(sizes) > 1:
            raise UserError("the models of an ensemble must have the same output vocabulary")
        stop_spinning()
        self.network, self.output_size = networks[0], sizes.pop()
        self.profile = profile
        self.search = Search([n.eval() for n in networks], profile.vocabulary, settings)
        self._batcher = Batcher(Lexicon(), profile.vocabulary)
        self._one_caller = threading.Lock()  # the batcher's lexicon grows with each text

    def titles(self, texts: Iterable[str]) -> list[str]:
        """One title for each text, in order; an empty one for a text with no words."""
        if isinstance(texts, str):
            raise TypeError("titles() takes a list of texts: call titles([text]) for one")
        return [
            title for chunk in chunked(texts, DOCUMENTS_AT_ONCE) for title in self._titles(chunk)
        ]

    def _titles(self, texts: list[str]) -> list[str]:
        texts = [cell_text(text, "a text") for text in texts]  # pandas has None and NaN
        titles = [""] * len(texts)
        with self._one_caller:
            for places, ids, batcher in self.batches(texts):
                for place, (best,) in zip(places, self.decode(ids, batcher), strict=True):
                    titles[place] = self.profile.tokenizer.join(best.tokens)
        return titles

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[list[int], np.ndarray, Batcher]]:
        """Places in ``texts``, and those documents' padded ids in the batcher's lexicon."""
        if len(self._batcher.lexicon) > MAX_LEXICON:
            self._batcher = Batcher(Lexicon(), self.profile.vocabulary)
        batcher = self._batcher
        rows = [batcher.lexicon.encode(self.profile.tokenizer.split(text)) for text in texts]
        for places in chunked(sorted(range(len(rows)), key=lambda i: len(rows[i])), BATCH_SIZE):
            yield places, pad_rows([rows[place] for place in places]), batcher

    def decode(
        self,
        ids: np.ndarray,
        batcher: Batcher,
        domain: int | None = None,
        count: int = 1,
        prefixes: Sequence[np.ndarray] | None = None,
    ) -> list[list[Title]]:
        """Up to ``count`` titles for each of the padded documents, best first."""
        documents = self.documents(ids, batcher, domain)
        prefix = None if prefixes is None else self._prefix(batcher.titles(prefixes, ids))
        has_words = (documents["shapes"] > Shape.PUNCTUATION).any(1).tolist()
        titles = []
        for row, found, wordy in zip(ids, self.search(documents, prefix), has_words, strict=True):
            document = batcher.lexicon.decode(row[row != PAD])
            written = [Title(self._tokens(h, document), h) for h in found[:count] if wordy]
            titles.append(written or [Title([], Hypothesis(0.0, [], [0.0]))])
        return titles

    def documents(self, ids: np.ndarray, batcher: Batcher, domain: int | None = None) -> Tensors:
        documents = batcher.documents(ids, self.profile.domain if domain is None else domain)
        return {name: tensor.to(self.search.device) for name, tensor in documents.items()}

    def _prefix(self, titles: Tensors) -> torch.Tensor:
        """Output ids, as far as they can be written."""
        outputs = self.network.output_ids(titles)
        unwritable = (outputs != titles["words"]) & (titles["first"] < 0)
        stop = (unwritable | (titles["words"] == EOS) | (outputs == UNK)).cumsum(1) > 0
        return outputs.masked_fill(stop, PAD).to(self.search.device)

    def _tokens(self, hypothesis: Hypothesis, document: list[str]) -> list[str]:
        vocabulary, size = self.profile.vocabulary, self.output_size
        words = [
            vocabulary.folded[output] if output < size else fold(document[output - size])
            for output in hypothesis.outputs
        ]
        return spell(tidy(words), document, vocabulary.usual_spelling)
