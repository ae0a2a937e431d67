"""Turns rows of lexicon ids into the tensors that a pretrained network reads."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
import torch

from fairseq_asada.data.batcher import Batcher, pad_rows
from fairseq_asada.data.lexicon import BREAK, PAD, SPECIALS, Lexicon
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.tensors import Documents, Titles
from fairseq_asada.pretrained.prompts import DEFAULT_PROMPT, MAX_TITLE_TOKENS, message_for

SHIFT = len(SPECIALS)  # added to subword ids, so that PAD means padding to the criterions too


class SubwordBatcher(Batcher):
    """Joins each row into text again, and splits that as the ready-made titler would."""

    def __init__(self, lexicon: Lexicon, profile: Profile, tokenizer: Any) -> None:
        super().__init__(lexicon, profile.vocabulary, profile.text)
        self._tokenizer = tokenizer

    def documents(self, ids: np.ndarray, domains: np.ndarray | int) -> Documents:
        """Only ``words`` and ``domains``: the rest describes whole words."""
        words = self._subwords(ids, lambda text: message_for(DEFAULT_PROMPT, text, self._tokenizer))
        return cast(
            Documents, {"words": words, "domains": torch.tensor(np.full(len(ids), domains))}
        )

    def titles(self, rows: Sequence[np.ndarray], document_ids: np.ndarray) -> Titles:
        return cast(Titles, {"words": self._subwords(rows, str)[:, : 2 * MAX_TITLE_TOKENS]})

    def _subwords(self, rows: Any, framed: Callable[[str], str]) -> torch.Tensor:
        tokens = (self.lexicon.decode(row[(row != PAD) & (row != BREAK)]) for row in rows)
        encoded = (self._tokenizer.encode(framed(self._text.join(each))) for each in tokens)
        return torch.from_numpy(pad_rows([np.array(each.ids) + SHIFT for each in encoded]))
