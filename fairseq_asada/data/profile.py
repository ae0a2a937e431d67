"""All that a trained network needs beside its weights. It travels in every checkpoint."""

from dataclasses import asdict, dataclass
from typing import Any

import torch

from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.text.tokenizer import Tokenizer


@dataclass(frozen=True)
class Profile:
    vocabulary: Vocabulary
    tokenizer: Tokenizer
    domain: int  # that of the text to title
    title_length: float  # mean words of the real titles that training saw

    def state(self) -> dict[str, Any]:
        return {
            "vocabulary": "\t".join(self.vocabulary.spellings),  # one string unpickles quickly
            "shares": torch.from_numpy(self.vocabulary.shares),
            "repeats": torch.from_numpy(self.vocabulary.repeats),
            "tokenizer": asdict(self.tokenizer),
            "domain": self.domain,
            "title_length": self.title_length,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Profile":
        statistics = (state[name].float().numpy() for name in ("shares", "repeats"))
        vocabulary = Vocabulary(state["vocabulary"].split("\t"), *statistics)
        return cls(
            vocabulary, Tokenizer(**state["tokenizer"]), state["domain"], state["title_length"]
        )
