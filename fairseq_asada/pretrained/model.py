"""A pretrained model, as a model that a titler can ask."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any

from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.guards.document import Document
from fairseq_asada.pretrained.conversion import converted, folder_named, is_converted
from fairseq_asada.pretrained.engines import Engine
from fairseq_asada.pretrained.prompts import CONVERSATION_PROMPT, DEFAULT_PROMPT
from fairseq_asada.titling.folder import MANIFEST, manifest_of
from fairseq_asada.titling.model import Candidate, Proposal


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

    @cached_property
    def is_fine_tuned(self) -> bool:
        folder = folder_named(self.name)
        return is_converted(folder) and (folder / MANIFEST).is_file()

    @cached_property
    def usual_length(self) -> float:
        """The mean words of the titles that it was fine-tuned on, or else 0."""
        if not self.is_fine_tuned:
            return 0.0
        length = manifest_of(folder_named(self.name)).get("usual_length", 0)
        return SearchSettings(title_length=length).title_length  # it refuses a damaged one

    def propose(self, texts: Sequence[str]) -> list[Proposal]:
        by_prompt = defaultdict(list)
        for text in filter(None, dict.fromkeys(texts)):
            by_prompt[self._prompt_for(text)].append(text)
        found: dict[str, list[Candidate]] = {}
        for prompt, group in by_prompt.items():
            found.update(zip(group, self.engine.candidates(prompt, group, self.beam), strict=True))
        settings = Proposal(
            candidates=[],
            chances={},
            title_length=self.title_length or self.usual_length,
            is_length_asked=bool(self.title_length),
            competes_with_phrases=not self.is_fine_tuned,  # they lack the style that it learned
            has_own_style=self.is_fine_tuned,
        )
        return [settings._replace(candidates=found.get(text, [])) for text in texts]

    def answers(self, tickets: Sequence[str]) -> list[list[Candidate]]:
        if self._has_one_prompt or self.title_length:
            return [[] for _ in tickets]
        return self.engine.answers(tickets)

    @property
    def _has_one_prompt(self) -> bool:
        return self.prompt != DEFAULT_PROMPT or self.is_fine_tuned

    def _prompt_for(self, text: str) -> str:
        if self._has_one_prompt:
            return self.prompt
        return CONVERSATION_PROMPT if Document(text).is_conversation else DEFAULT_PROMPT

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process or machine finds the model by its name."""
        return type(self), astuple(self)
