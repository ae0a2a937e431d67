"""A teacher's titles for a sample of the target domain, saved so that a kill loses little."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.data.groundwork import Groundwork, Lesson
from fairseq_asada.data.sampling import sample, training_records
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.files import key_of
from fairseq_asada.parallel import chunked_by_size, usable_cores
from fairseq_asada.pipeline.presets import read_preset
from fairseq_asada.pipeline.settings import NO_TEACHER, RunSettings
from fairseq_asada.pretrained.conversion import identity
from fairseq_asada.pretrained.loading import load_pretrained
from fairseq_asada.pretrained.prompts import DEFAULT_MODEL
from fairseq_asada.provenance import code_digest
from fairseq_asada.records.record import ReadOptions, Record

# What is titled between two saves.
_DOCUMENTS_PER_CORE, _CHARACTERS_AT_ONCE = 48, 8_000_000


def choose_teacher(run: RunSettings, preparing: PrepareSettings, options: ReadOptions) -> str:
    """Empty for none. Unasked, one teaches adapt a target domain that is mostly untitled."""
    if run.teacher:
        return "" if run.teacher == NO_TEACHER else run.teacher
    if run.recipe != "adapt" or not preparing.target_domain or preparing.artificial_titles:
        return ""
    if (run.from_ and run.uses_target_titles) or read_preset(run.preset).is_pretrained:
        return ""
    if run.target_titles == "all":
        records = training_records(preparing.target_domain, options)
        titled = Counter(bool(record.title.strip()) for _, record in records)
        if titled[True] >= titled[False]:
            print("most documents have a real title, so no teacher is used", file=sys.stderr)
            return ""
    return DEFAULT_MODEL


def teacher_lessons(
    name: str,
    target: Sequence[Path],
    options: ReadOptions,
    run: RunSettings,
    groundwork: Groundwork,
    work: Path,
) -> dict[int, Lesson]:
    """The file has fingerprints in place of the documents, which may hold secrets."""
    wanted = sample(training_records(target, options), run.teacher_sample, characters=0)
    path = lessons_file(name, run, groundwork.repeated, work)
    lessons = _saved_lessons(path)
    if missing := wanted.keys() - lessons.keys():
        teacher = load_pretrained(name, run.teacher_prompt, run.threads)
        teacher = replace(teacher, cleaner=Cleaner(frozenset(groundwork.repeated)))
        documents = _texts_of(missing, training_records(target, options))
        count = _DOCUMENTS_PER_CORE * (run.threads or usable_cores())
        chunks = chunked_by_size(documents, count, _CHARACTERS_AT_ONCE, lambda pair: len(pair[1]))
        done = len(wanted) - len(missing)
        bar = tqdm(desc=f"titles by {name}", total=len(wanted), initial=done, unit=" documents")
        with bar, path.open("a") as stream:
            for chunk in chunks:
                keys, texts = zip(*chunk, strict=True)
                for document, details in zip(keys, teacher.details(texts), strict=True):
                    lessons[document] = Lesson(**details)
                    print(json.dumps({"document": document, **details}), file=stream)
                stream.flush()
                bar.update(len(chunk))
    return {document: lessons[document] for document in wanted}


def lessons_file(name: str, run: RunSettings, repeated: Iterable[int], work: Path) -> Path:
    """Named after all that decides the teacher's titles."""
    code = code_digest(load_pretrained.__module__)
    key = key_of(code, identity(name), run.teacher_prompt, sorted(repeated))
    return work / f"teacher-{key}.jsonl"


def _saved_lessons(path: Path) -> dict[int, Lesson]:
    with path.open("a+b") as stream:
        stream.seek(0)
        lines = stream.read().split(b"\n")[:-1]
        stream.truncate(sum(len(line) + 1 for line in lines))  # a kill may leave half a line
    return {row.pop("document"): Lesson(**row) for row in map(json.loads, lines)}


def _texts_of(keys: set[int], records: Iterator[tuple[int, Record]]) -> Iterator[tuple[int, str]]:
    """Of a document with copies, the first."""
    waiting = set(keys)
    for key, record in records:
        if key in waiting:
            waiting.remove(key)
            yield key, record.text
