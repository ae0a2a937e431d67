"""Beam search on CTranslate2, for encoder-decoders and for decoder-only models."""

import ctypes
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
from tokenizers import Tokenizer

from fairseq_asada.errors import UserError
from fairseq_asada.files import read_manifest
from fairseq_asada.parallel import usable_cores
from fairseq_asada.pretrained.conversion import FORMAT, MANIFEST, TOKENIZER
from fairseq_asada.pretrained.prompts import (
    MAX_TITLE_TOKENS,
    TICKET_QUESTION,
    TICKET_TOKENS,
    message_for,
    opening_of,
)
from fairseq_asada.titling.model import CUT, Candidate

_PATIENCE = 1.5  # search goes on until it has this many titles for each place in the beam
_ANSWER_BEAM = 2
_BATCH_SIZES = {"cpu": 8, "cuda": 64}  # on a processor, larger batches fall out of its cache
_CUE = "Title:"  # begins a decoder's answer, so that it neither chats nor thinks aloud
_THOUGHT = re.compile(r"<think>.*?(?:</think>|$)", re.S)


class Engine:
    def __init__(self, folder: Path, device: str | None, threads: int) -> None:
        manifest = read_manifest(folder / MANIFEST, "a pretrained model's folder", FORMAT)
        if not manifest.keys() >= {"encoder_decoder", "chat"}:
            raise UserError(f"{folder / MANIFEST} is damaged")
        self._is_encoder_decoder, self._chat = manifest["encoder_decoder"], manifest["chat"]
        self._device, _, index = (device or _best_device()).partition(":")
        kind = ctranslate2.Translator if self._is_encoder_decoder else ctranslate2.Generator
        # A batch to each core is faster than all cores on one batch. They share the weights.
        workers = (threads or usable_cores()) if self._device == "cpu" else 1
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._model: Any = kind(
                str(folder),
                self._device,
                device_index=int(index or 0),
                inter_threads=workers,
                intra_threads=1,
            )
        except Exception as error:  # the tokenizers library raises nothing narrower
            raise UserError(f"cannot open {folder}: {error}") from error
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def candidates(self, prompt: str, texts: Sequence[str], beam: int) -> list[list[Candidate]]:
        found = self._search([self._tokens(prompt, text) for text in texts], beam)
        return [[one for one, is_cut in each if not is_cut] for each in found]

    def answers(self, texts: Sequence[str]) -> list[list[Candidate]]:
        """To the question what each ticket's matter is. Only an encoder-decoder is asked."""
        if not self._is_encoder_decoder:
            return [[] for _ in texts]
        openings = (opening_of(text, TICKET_TOKENS, self._tokenizer) for text in texts)
        inputs = [self._tokenizer.encode(f"{text} {TICKET_QUESTION}").tokens for text in openings]
        return [
            [one._replace(text=one.text + CUT * is_cut) for one, is_cut in each]
            for each in self._search(inputs, _ANSWER_BEAM)
        ]

    def _search(self, inputs: list[list[str]], beam: int) -> list[list[tuple[Candidate, bool]]]:
        """Each candidate comes with whether the limit on its length has cut it off."""
        search = {
            "max_batch_size": _BATCH_SIZES[self._device],
            "beam_size": beam,
            "patience": _PATIENCE if beam > 1 else 1,
            "num_hypotheses": int(beam * _PATIENCE),
            "return_scores": True,
            "disable_unk": self._is_encoder_decoder,
        }
        if self._is_encoder_decoder:
            results = self._model.translate_batch(
                inputs, max_decoding_length=MAX_TITLE_TOKENS, **search
            )
            found = [zip(r.hypotheses, r.scores, strict=True) for r in results]
        else:
            results = self._model.generate_batch(
                inputs, max_length=MAX_TITLE_TOKENS, include_prompt_in_result=False, **search
            )
            found = [zip(r.sequences, r.scores, strict=True) for r in results]
        limit = MAX_TITLE_TOKENS + (not self._is_encoder_decoder)  # a decoder's first line counts
        return [
            [(Candidate(self._title(t), s), len(t) >= limit) for t, s in each] for each in found
        ]

    def _tokens(self, prompt: str, text: str) -> list[str]:
        message = message_for(prompt, text, self._tokenizer)
        if self._chat:  # its template has the special tokens already
            message = message.join(self._chat) + _CUE
        elif not self._is_encoder_decoder:
            message += f"\n{_CUE}"
        return self._tokenizer.encode(message, add_special_tokens=not self._chat).tokens

    def _title(self, tokens: list[str]) -> str:
        ids = [i for i in map(self._tokenizer.token_to_id, tokens) if i is not None]
        return first_answer(self._tokenizer.decode(ids))


def first_answer(output: str) -> str:
    """The first line that is neither a thought nor an announcement such as "Here is a title:"."""
    lines = (line.strip(' *#"') for line in _THOUGHT.sub("", output).splitlines())
    return next((line for line in lines if line and not line.endswith(":")), "")


def _best_device() -> str:
    """CTranslate2 needs CUDA 12's cuBLAS, which a torch built for another CUDA does not bring."""
    if not ctranslate2.get_cuda_device_count():
        return "cpu"
    try:
        ctypes.CDLL("libcublas.so.12")
    except OSError:
        return "cpu"
    return "cuda"
