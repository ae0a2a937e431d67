"""A pretrained model, as a model that a titler can ask."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fairseq_asada.pretrained.conversion import converted
from fairseq_asada.pretrained.engines import Engine
from fairseq_asada.titling.folder import is_model_folder
from fairseq_asada.titling.model import Proposal


@dataclass(frozen=True)
class PretrainedModel:
    name: str
    prompt: str
    beam: int
    title_length: float  # words to aim at; 0 leaves the length to the model
    device: str | None
    threads: int
    documents_at_once = 256
    fills_the_machine = True

    @cached_property
    def engine(self) -> Engine:
        return Engine(converted(self.name), self.device, self.threads)

    def propose(self, texts: Sequence[str]) -> list[Proposal]:
        worded = [text for text in dict.fromkeys(texts) if text]
        found = dict(
            zip(worded, self.engine.candidates(self.prompt, worded, self.beam), strict=True)
        )
        length = self.title_length
        # A fine-tuned model has learned a style, which the document's phrases lack.
        is_untuned = not is_model_folder(Path(self.name))
        return [Proposal(found.get(t, []), {}, length, bool(length), is_untuned) for t in texts]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process or machine finds the model by its name."""
        return type(self), astuple(self)
