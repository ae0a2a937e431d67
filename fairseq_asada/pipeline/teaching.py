"""A teacher's titles for a sample of the target domain, written so that a kill loses little."""

import heapq
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from fairseq_asada.data.examples import split_for
from fairseq_asada.errors import UserError
from fairseq_asada.files import digest_of, key_of
from fairseq_asada.parallel import chunked
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.provenance import code_digest
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import find_sources
from fairseq_asada.text.teacher import Teacher
from fairseq_asada.text.tokenizer import fingerprint

_SAVED_AT_ONCE = 128


def teacher_titles(
    target: Sequence[Path], options: ReadOptions, run: RunSettings, work: Path
) -> Path:
    texts = heapq.nsmallest(run.teacher_documents, _training_texts(target, options), fingerprint)
    if not texts:
        raise UserError("the target domain has no text to train on")
    questions = 2 * sum("?" in text for text in texts) > len(texts)
    prompt = run.teacher_prompt or (
        "Write a title for this question:" if questions else "Write a headline for this article:"
    )
    key = key_of(code_digest("fairseq_asada.text.teacher"), _identity(run.teacher), prompt, texts)
    path = work / f"teacher-{key}.jsonl"
    saved = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    if len(saved) == len(texts):
        return path
    teacher = Teacher(run.teacher, prompt, run.threads)
    bar = tqdm(desc=f"titles by {run.teacher}", total=len(texts), initial=len(saved))
    with bar, path.open("a") as stream:
        stream.truncate(sum(len(line) + 1 for line in saved))  # a kill may leave half a line
        for chunk in chunked(texts[len(saved) :], _SAVED_AT_ONCE):
            for text, title in zip(chunk, teacher.titles(chunk), strict=True):
                print(json.dumps({"text": text, "title": title}), file=stream)
            stream.flush()
            bar.update(len(chunk))
    return path


def _identity(teacher: str) -> str:
    """A model's name, or a digest of its folder, which may have been trained further."""
    folder = Path(teacher)
    return digest_of(sorted(filter(Path.is_file, folder.iterdir()))) if folder.is_dir() else teacher


def _training_texts(paths: Sequence[Path], options: ReadOptions) -> Iterator[str]:
    for source in find_sources(paths):
        for record in source.records(options) if source.split in (None, "train") else ():
            if (
                record.text.strip()
                and (source.split or split_for(fingerprint(record.text))) == "train"
            ):
                yield record.text
