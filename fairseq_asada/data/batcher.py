"""Turns rows of lexicon ids into the tensors that networks read."""

from collections.abc import Sequence

import numpy as np
import torch

from fairseq_asada.data.lexicon import BREAK, EOS, PAD, SPECIALS, UNK, Lexicon
from fairseq_asada.data.tensors import Documents, Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.text.layer import TextLayer
from fairseq_asada.text.shapes import Shape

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

    def documents(self, ids: np.ndarray, domains: np.ndarray | int) -> Documents:
        """``ids`` is (B, S), padded. An empty document becomes one paragraph break."""
        ids = ids.copy()
        ids[ids[:, 0] == PAD, 0] = BREAK
        columns = self._look_up(ids)
        return Documents(
            words=torch.from_numpy(columns[_WORD]),
            first=torch.from_numpy(_first_occurrences(columns[_FOLDED])),
            stem_first=torch.from_numpy(_first_occurrences(columns[_STEM])),
            shapes=torch.from_numpy(columns[_SHAPE]),
            lengths=torch.from_numpy((ids != PAD).sum(1)),
            domains=torch.from_numpy(np.full(len(ids), domains)),
        )

    def titles(self, rows: Sequence[np.ndarray], document_ids: np.ndarray) -> Titles:
        ids = pad_rows([np.append(row, EOS) for row in rows])
        columns = self._look_up(ids)
        in_document = self._look_up(document_ids)[_FOLDED]
        same = columns[_FOLDED][:, :, None] == in_document[:, None, :]  # (B, T, S)
        first = np.where(same.any(2) & (ids != PAD), same.argmax(2), -1)
        return Titles(words=torch.from_numpy(columns[_WORD]), first=torch.from_numpy(first))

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
