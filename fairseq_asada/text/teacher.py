"""A pretrained Hugging Face model that writes titles, run in int8 by CTranslate2."""

import tempfile
from collections.abc import Sequence
from typing import Any

from fairseq_asada.errors import UserError

PROMPT_WORDS = 160
MAX_PROMPT_TOKENS = 320
MAX_TITLE_TOKENS = 32


def prompt_for(instruction: str, text: str) -> str:
    return f"{instruction} {' '.join(text.split()[:PROMPT_WORDS])}"


class Teacher:
    """Greedy titles from an encoder-decoder or a decoder-only model."""

    def __init__(self, model: str, instruction: str, threads: int) -> None:
        try:
            import ctranslate2
            import transformers
        except ImportError as error:
            raise UserError('--teacher needs the extra: pip install ".[teacher]"') from error
        self.instruction = instruction
        try:
            self.seq2seq = transformers.AutoConfig.from_pretrained(model).is_encoder_decoder
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(model)
            with tempfile.TemporaryDirectory() as converted:
                converter = ctranslate2.converters.TransformersConverter(model)
                converter.convert(converted, quantization="int8", force=True)
                engine = ctranslate2.Translator if self.seq2seq else ctranslate2.Generator
                self.engine = engine(converted, device="auto", intra_threads=threads)
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise UserError(f"cannot load the teacher {model}: {cause}") from error

    def titles(self, texts: Sequence[str]) -> list[str]:
        prompts = [self._prompt_tokens(text) for text in texts]
        if self.seq2seq:
            results = self.engine.translate_batch(
                prompts, max_batch_size=16, beam_size=1, max_decoding_length=MAX_TITLE_TOKENS
            )
            outputs = [self.tokenizer.convert_tokens_to_ids(r.hypotheses[0]) for r in results]
        else:
            results = self.engine.generate_batch(
                prompts,
                max_batch_size=16,
                max_length=MAX_TITLE_TOKENS,
                include_prompt_in_result=False,
            )
            outputs = [result.sequences_ids[0] for result in results]
        answers = [self.tokenizer.decode(ids, skip_special_tokens=True) for ids in outputs]
        return [answer.strip().partition("\n")[0].strip('" ') for answer in answers]

    def _prompt_tokens(self, text: str) -> list[str]:
        prompt = prompt_for(self.instruction, text)
        ids = self.tokenizer.encode(prompt, truncation=True, max_length=MAX_PROMPT_TOKENS)
        if not self.seq2seq:
            prompt = self.tokenizer.decode(ids, skip_special_tokens=True)
            if self.tokenizer.chat_template:
                prompt = self.tokenizer.apply_chat_template(
                    [{"role": "user", "content": prompt}],
                    add_generation_prompt=True,
                    tokenize=False,
                )
            else:
                prompt += "\nTitle:"
            ids = self.tokenizer.encode(prompt, add_special_tokens=False)
        return self.tokenizer.convert_ids_to_tokens(ids)
