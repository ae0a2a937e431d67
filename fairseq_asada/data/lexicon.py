"""An id for every spelling in a corpus, so that stored rows keep rare words and their case."""

from collections.abc import Iterable, Sequence

import numpy as np

from fairseq_asada.text import tokenizer

# fairseq's four special ids. Its <s> is free for paragraph breaks, which it then never prints.
BREAK, PAD, EOS, UNK = range(4)
# No token holds a space, so "<unk>" in a user's text is a word like any other.
SPECIALS = (tokenizer.BREAK, " pad", " end", " unknown")


class Lexicon:
    def __init__(self, words: Iterable[str] = SPECIALS) -> None:
        self.words = list(words)
        self.texts: dict[str, str] = {}  # of whole rows, where a prepared folder has them
        self._ids: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, tokens: Sequence[str]) -> np.ndarray:
        """Ids of the tokens; new ones are added."""
        ids = self._ids
        if not ids:  # training never encodes, and need not wait for this
            ids.update((word, index) for index, word in enumerate(self.words))
        for token in tokens:
            if token not in ids:
                ids[token] = len(self.words)
                self.words.append(token)
        return np.fromiter(map(ids.__getitem__, tokens), np.int32, len(tokens))

    def decode(self, ids: np.ndarray) -> list[str]:
        return list(map(self.words.__getitem__, ids.tolist()))
