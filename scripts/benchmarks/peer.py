"""Plain flan-t5-base, prompted, in the fastest way that we know to run it."""

from collections.abc import Sequence

import ctranslate2
from tokenizers import Tokenizer

from fairseq_asada.pretrained.conversion import TOKENIZER, converted

PEER = "google/flan-t5-base"
PROMPT, PROMPT_WORDS, MAX_PROMPT_TOKENS = "Write a title for this text:", 160, 512
BEAM, MAX_TITLE_TOKENS = 4, 32
BATCH = 4  # faster on a processor than 1, 2, 8 or 16


class Peer:
    def __init__(self, threads: int) -> None:
        folder = converted(PEER)
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self.tokenizer.enable_truncation(MAX_PROMPT_TOKENS)
        self.ids = self.tokenizer.get_vocab()
        self.model = ctranslate2.Translator(str(folder), inter_threads=threads, intra_threads=1)

    def titles(self, texts: Sequence[str]) -> list[str]:
        prompts = [" ".join([PROMPT, *text.split()[:PROMPT_WORDS]]) for text in texts]
        results = self.model.translate_batch(
            [self.tokenizer.encode(prompt).tokens for prompt in prompts],
            max_batch_size=BATCH,
            beam_size=BEAM,
            max_decoding_length=MAX_TITLE_TOKENS,
        )
        return [self.tokenizer.decode([self.ids[t] for t in r.hypotheses[0]]) for r in results]
