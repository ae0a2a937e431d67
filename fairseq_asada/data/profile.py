"""A network's vocabulary, text layer, domain and title length, stored in every checkpoint."""

from dataclasses import dataclass, field
from typing import Any

import torch

from fairseq_asada.data.batcher import Batcher
from fairseq_asada.data.lexicon import Lexicon
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.text.layer import TextLayer


@dataclass(frozen=True)
class Profile:
    vocabulary: Vocabulary
    text: TextLayer
    domain: int  # that of the text to title
    title_length: float  # mean words of the real titles that training saw
    repeated: frozenset[int] = frozenset()  # hashes of the lines that the corpus repeats
    corrections: dict[int, str] = field(default_factory=dict)  # titles, by a text's fingerprint

    def batcher(self, lexicon: Lexicon | None = None) -> Batcher:
        """For the ids of a prepared folder's ``lexicon``, or else for new text."""
        return Batcher(lexicon or Lexicon(), self.vocabulary, self.text)

    def state(self) -> dict[str, Any]:
        return {
            "vocabulary": "\t".join(self.vocabulary.spellings),  # one string unpickles quickly
            "shares": torch.from_numpy(self.vocabulary.shares),
            "repeats": torch.from_numpy(self.vocabulary.repeats),
            **self.text.state(),
            "domain": self.domain,
            "title_length": self.title_length,
            "repeated": sorted(self.repeated),
            "corrections": self.corrections,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Profile":
        statistics = (state[name].float().numpy() for name in ("shares", "repeats"))
        vocabulary = Vocabulary(state["vocabulary"].split("\t"), *statistics)
        return cls(
            vocabulary,
            TextLayer.from_state(state),
            state["domain"],
            state["title_length"],
            frozenset(state.get("repeated", ())),
            dict(state.get("corrections", {})),
        )
