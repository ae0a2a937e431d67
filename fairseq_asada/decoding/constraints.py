"""Bans on a title's next word: special tokens, repeats, and endings that come too soon."""

import torch
from torch import Tensor
from torch.nn import functional as F

from fairseq_asada.data.lexicon import BREAK, EOS, PAD, UNK
from fairseq_asada.data.tensors import Searched
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.modules.attention import per_row
from fairseq_asada.text.english import DANGLING, FUNCTION_WORDS
from fairseq_asada.text.tokenizer import is_word

BANNED = -1.0  # in place of a probability


class Constraints:
    def __init__(self, vocabulary: Vocabulary, settings: SearchSettings, device: torch.device):
        def among(words: frozenset[str]) -> Tensor:
            marks = torch.zeros(len(vocabulary), dtype=torch.bool)
            marks[[vocabulary.ids[word] for word in words if word in vocabulary.ids]] = True
            return marks.to(device)

        self.settings = settings
        marks = frozenset(w for w in vocabulary.folded if not w.isalnum() and not is_word(w))
        self.punctuation = among(marks)
        self._dangling = among(DANGLING)
        self._repeatable = among(FUNCTION_WORDS | marks) & settings.repeat_function_words

    def apply(
        self, probabilities: Tensor, encoded: Searched, outputs: Tensor, words: Tensor
    ) -> None:
        """Ban in place, given each row's output ids and vocabulary ids so far, both (N, t)."""
        length = outputs.size(1)
        probabilities[:, BREAK] = probabilities[:, PAD] = probabilities[:, UNK] = BANNED
        if length >= self.settings.max_tokens:
            probabilities[:, EOS + 1 :] = BANNED
            return
        self._keep_to_short_documents(probabilities, encoded)
        if length == 0:
            probabilities[:, EOS] = BANNED
            return
        # No content word twice, no word twice in a row, and no pair of words twice.
        repeats = ~self._repeatable[words]
        repeats[:, -1] = True
        repeats[:, 1:] |= outputs[:, :-1] == outputs[:, -1:]
        probabilities.scatter_(1, outputs.masked_fill(~repeats, PAD), BANNED)
        # Unlikely rather than banned: a tiny vocabulary may leave nothing else to say.
        unfinished = self._dangling[words[:, -1]] | self.punctuation[words].all(1)
        probabilities[:, EOS].masked_fill_(unfinished | (length < self.settings.min_tokens), 0)

    def _keep_to_short_documents(self, probabilities: Tensor, encoded: Searched) -> None:
        """Allow a very short document only its own words: a network would make the rest up."""
        distinct = per_row(encoded["distinct"], len(probabilities))
        short = (distinct > 0) & (distinct <= self.settings.short_document)
        if short.any():
            own = F.pad(per_row(encoded["output_ids"], len(short))[short], (0, 1), value=EOS)
            rows = short.nonzero()
            kept = probabilities[rows, own]
            probabilities[short] = BANNED
            probabilities[rows, own] = kept
