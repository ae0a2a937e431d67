"""Opens the titler that a user asks for, whichever kind of model it has."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from fairseq_asada.errors import UserError
from fairseq_asada.pretrained.fine_tuned import is_fine_tuned, load_fine_tuned
from fairseq_asada.pretrained.loading import load_pretrained
from fairseq_asada.pretrained.prompts import DEFAULT_MODEL
from fairseq_asada.titling.model import DEFAULT_MAX_CHARS
from fairseq_asada.titling.titler import Titler


@dataclass(frozen=True)
class TitlerChoice:
    model_dir: Path | None = None  # None is the ready-made titler
    pretrained: str | None = None
    beam: int | None = None
    title_length: float | None = None
    max_chars: int = DEFAULT_MAX_CHARS
    device: str | None = None
    threads: int = 0

    def load(self) -> Titler:
        if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", str(self.device or "auto")):
            raise UserError(f"the device must be auto, cpu, cuda or cuda:N, not {self.device!r}")
        search = (self.beam, self.title_length, None if self.device == "auto" else self.device)
        if self.model_dir is None:
            titler = load_pretrained(self.pretrained or DEFAULT_MODEL, None, self.threads, *search)
        elif self.pretrained:
            raise UserError("give a model folder or a pretrained model, not both")
        elif is_fine_tuned(self.model_dir):
            titler = load_fine_tuned(self.model_dir, self.threads, *search)
        else:
            from fairseq_asada.decoding.model_folder import load_titler  # torch is slow to import

            titler = load_titler(self.model_dir, *search)
        return replace(titler, max_chars=self.max_chars)
