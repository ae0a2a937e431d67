"""The dictionary and tokenizer through which fairseq's commands print real words."""

from collections.abc import Callable
from typing import Any

import torch
from fairseq.data import Dictionary

from fairseq_asada.data.lexicon import SPECIALS, Lexicon
from fairseq_asada.text.layer import TextLayer


class LexiconDictionary(Dictionary):
    """A view of the task's current lexicon."""

    def __init__(self, lexicon: Callable[[], Lexicon]) -> None:
        super().__init__()
        self._lexicon = lexicon

    def __len__(self) -> int:
        return len(self._lexicon())

    def string(self, tensor: torch.Tensor, *args: Any, **kwargs: Any) -> str:
        ids = tensor.cpu().numpy()
        return " ".join(self._lexicon().decode(ids[ids >= len(SPECIALS)]))

    def encode_line(self, line: str, *args: Any, **kwargs: Any) -> torch.Tensor:
        return torch.from_numpy(self._lexicon().encode(line.split()))


class Detokenizer:
    """Joins printed titles, in the place of fairseq's --tokenizer. The task does the splitting."""

    def __init__(self, text: TextLayer) -> None:
        self._text = text

    def encode(self, line: str) -> str:
        return line

    def decode(self, line: str) -> str:
        return self._text.join(line.split())
