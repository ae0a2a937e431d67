"""Turns rows of lexicon ids into the tensors that a pretrained network reads."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import numpy as np
import torch

from fairseq_asada.data.batcher import Batcher, pad_rows
from fairseq_asada.data.lexicon import BREAK, PAD, SPECIALS, Lexicon
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.tensors import Documents, Titles
from fairseq_asada.files import key_of
from fairseq_asada.pretrained.prompts import DEFAULT_PROMPT, MAX_TITLE_TOKENS, message_for

SHIFT = len(SPECIALS)  # added to subword ids, so that PAD means padding to the criterions too


class SubwordBatcher(Batcher):
    """Finds each row's text, and splits that as the ready-made titler would."""

    def __init__(self, lexicon: Lexicon, profile: Profile, tokenizer: Any) -> None:
        super().__init__(lexicon, profile.vocabulary, profile.text)
        self._tokenizer = tokenizer

    def documents(self, ids: np.ndarray, domains: np.ndarray | int) -> Documents:
        """Only ``words`` and ``domains``: the rest describes whole words."""
        texts = map(self._written, ids)
        words = self._subwords(message_for(DEFAULT_PROMPT, text, self._tokenizer) for text in texts)
        return cast(
            Documents, {"words": words, "domains": torch.tensor(np.full(len(ids), domains))}
        )

    def titles(self, rows: Sequence[np.ndarray], document_ids: np.ndarray) -> Titles:
        words = self._subwords(map(self._title, rows, document_ids))
        return cast(Titles, {"words": words[:, : 2 * MAX_TITLE_TOKENS]})

    def _title(self, row: np.ndarray, document: np.ndarray) -> str:
        """One in capitals is cased as its document: they split into letters, which get misspelt."""
        tokens = self._tokens(row)
        if not " ".join(tokens).isupper():
            return self._written(row)
        known = self.lexicon.decode(document[document != PAD])
        return self._text.join(self._text.respell(tokens, known, self.vocabulary.usual_spelling))

    def _written(self, row: np.ndarray) -> str:
        """Its tokens are joined again where the folder has no text, as for an artificial title."""
        stored = self.lexicon.texts.get(key_of(self.lexicon.decode(row[row != PAD])))
        return stored or self._text.join(self._tokens(row))

    def _tokens(self, row: np.ndarray) -> list[str]:
        return self.lexicon.decode(row[(row != PAD) & (row != BREAK)])

    def _subwords(self, texts: Iterable[str]) -> torch.Tensor:
        encoded = map(self._tokenizer.encode, texts)
        return torch.from_numpy(pad_rows([np.array(each.ids) + SHIFT for each in encoded]))
