"""From rows of lexicon ids to the tensors that networks read.

Sizes, here and in the networks: B documents of S tokens, titles of T tokens, and N rows in
the decoder, N / B of them for each document.

Documents:
    words       (B, S) vocabulary ids
    first       (B, S) where in its document each word first occurs
    stem_first  (B, S) the same for its stem
    shapes      (B, S) see text.shapes
    lengths     (B,)
    domains     (B,) 0 for the source domain, 1 for the target
Titles, which end in EOS:
    words       (N, T) vocabulary ids
    first       (N, T) where in the document each word first occurs, or -1
"""

from collections.abc import Sequence

import numpy as np
import torch

from fairseq_asada.data.lexicon import BREAK, EOS, PAD, SPECIALS, UNK, Lexicon
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.text.layer import TextLayer
from fairseq_asada.text.shapes import Shape

Tensors = dict[str, torch.Tensor]
_WORD, _FOLDED, _STEM, _SHAPE = range(4)


def pad_rows(rows: Sequence[np.ndarray]) -> np.ndarray:
    padded = np.full((len(rows), max(1, *map(len, rows))), PAD, np.int64)
    for index, row in enumerate(rows):
        padded[index, : len(row)] = row
    return padded


class Batcher:
    """Folds a lexicon, which may grow, into a vocabulary. Each word is looked up on first use."""

    def __init__(self, lexicon: Lexicon, vocabulary: Vocabulary, text: TextLayer) -> None:
        self.lexicon = lexicon
        self.vocabulary = vocabulary
        self._text = text
        self._classes = {special: index for index, special in enumerate(SPECIALS)}
        self._table = np.tile(np.arange(len(SPECIALS)), (4, 1))  # (4, lexicon)
        self._table[_SHAPE] = Shape.PADDING
        self._table[_SHAPE, BREAK] = Shape.PARAGRAPH

    def documents(self, ids: np.ndarray, domains: np.ndarray | int) -> Tensors:
        """``ids`` is (B, S), padded. An empty document becomes one paragraph break."""
        ids = ids.copy()
        ids[ids[:, 0] == PAD, 0] = BREAK
        columns = self._look_up(ids)
        return _tensors(
            words=columns[_WORD],
            first=_first_occurrences(columns[_FOLDED]),
            stem_first=_first_occurrences(columns[_STEM]),
            shapes=columns[_SHAPE],
            lengths=(ids != PAD).sum(1),
            domains=np.full(len(ids), domains),
        )

    def titles(self, rows: Sequence[np.ndarray], document_ids: np.ndarray) -> Tensors:
        ids = pad_rows([np.append(row, EOS) for row in rows])
        columns = self._look_up(ids)
        in_document = self._look_up(document_ids)[_FOLDED]
        same = columns[_FOLDED][:, :, None] == in_document[:, None, :]  # (B, T, S)
        first = np.where(same.any(2) & (ids != PAD), same.argmax(2), -1)
        return _tensors(words=columns[_WORD], first=first)

    def vocabulary_ids(self, ids: np.ndarray) -> np.ndarray:
        return self._look_up(ids)[_WORD]

    def _look_up(self, ids: np.ndarray) -> np.ndarray:
        known = self._table.shape[1]
        if known < len(self.lexicon):
            growth = max(len(self.lexicon) - known, known)
            self._table = np.pad(self._table, ((0, 0), (0, growth)), constant_values=-1)
        classes = self._classes
        for index in set(ids[self._table[_WORD, ids] < 0].tolist()):
            folded, stem, shape = self._text.forms(self.lexicon.words[index])
            self._table[:, index] = (
                self.vocabulary.ids.get(folded, UNK),
                classes.setdefault(folded, len(classes)),
                classes.setdefault(stem, len(classes)),
                shape,
            )
        return self._table.take(ids, axis=1)


def _first_occurrences(classes: np.ndarray) -> np.ndarray:
    rows, width = classes.shape
    apart = classes + np.arange(rows)[:, None] * (classes.max() + 1)
    _, first, inverse = np.unique(apart.ravel(), return_index=True, return_inverse=True)
    return (first[inverse] % width).reshape(rows, width)


def _tensors(**arrays: np.ndarray) -> Tensors:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}
