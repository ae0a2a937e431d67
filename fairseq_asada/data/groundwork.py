"""What must be known of a corpus before its first document is prepared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.data.sampling import sample, training_records
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.errors import UserError
from fairseq_asada.files import key_of
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import read_records
from fairseq_asada.text.layer import TextLayer
from fairseq_asada.text.tokenizer import fingerprint

# The sample in which repeated lines are looked for.
_SAMPLED_DOCUMENTS, _SAMPLED_CHARACTERS = 3000, 20_000


class Lesson(NamedTuple):
    """What a teacher says of one document."""

    title: str
    confidence: float = 1.0
    alternatives: Sequence[str] = ()


@dataclass(frozen=True)
class Groundwork:
    text_layer: TextLayer
    cleaner: Cleaner | None
    lessons: Mapping[int, Lesson]  # by the fingerprint of a target-domain document
    hold_out: bool = True  # whether an unsplit file gives a part to validation and test

    @property
    def repeated(self) -> list[int]:
        return sorted(self.cleaner.repeated) if self.cleaner else []

    def key(self) -> str:
        lessons = sorted(self.lessons.items())
        return key_of(self.text_layer.state(), self.repeated, lessons, self.hold_out)


def lay_groundwork(settings: PrepareSettings, options: ReadOptions) -> Groundwork:
    cleaner = None
    if settings.clean:
        records = training_records(settings.target_domain or settings.source_domain, options)
        cleaner = Cleaner.learn(sample(records, _SAMPLED_DOCUMENTS, _SAMPLED_CHARACTERS).values())
    text_layer = TextLayer(settings.max_words, settings.tokenized)
    return Groundwork(text_layer, cleaner, _given_titles(settings.artificial_titles, options))


def _given_titles(path: Path | None, options: ReadOptions) -> dict[int, Lesson]:
    if path is None:
        return {}
    records = read_records([path], replace(options, generated=True))
    lessons = {fingerprint(record.text): Lesson(record.title) for record in records if record.title}
    if not lessons:
        raise UserError(f"{path} has no titles")
    return lessons
