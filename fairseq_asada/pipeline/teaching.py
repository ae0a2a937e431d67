"""A teacher's titles for a sample of the target domain, saved so that a kill loses little."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from fairseq_asada.data.groundwork import Groundwork, Lesson
from fairseq_asada.data.sampling import sample, training_records
from fairseq_asada.files import digest_of, key_of
from fairseq_asada.parallel import chunked_by_size
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.provenance import code_digest
from fairseq_asada.records.record import ReadOptions, Record
from fairseq_asada.text.secrets import without_secrets
from fairseq_asada.text.teacher import Teacher

_SAVED_AT_ONCE, _CHARACTERS_AT_ONCE = 128, 8_000_000


def teacher_lessons(
    target: Sequence[Path],
    options: ReadOptions,
    run: RunSettings,
    groundwork: Groundwork,
    work: Path,
) -> dict[int, Lesson]:
    """The file has fingerprints in place of the documents, which may hold secrets."""
    wanted = sample(training_records(target, options), run.teacher_documents, characters=0)
    code = code_digest("fairseq_asada.text.teacher")
    key = key_of(code, _identity(run.teacher), run.teacher_prompt, groundwork.repeated)
    path = work / f"teacher-{key}.jsonl"
    lessons = _saved_lessons(path)
    if missing := wanted.keys() - lessons.keys():
        prompt = run.teacher_prompt or "Write a title for this text:"
        teacher = Teacher(run.teacher, prompt, run.threads)
        documents = _texts_of(missing, training_records(target, options))
        chunks = chunked_by_size(
            documents, _SAVED_AT_ONCE, _CHARACTERS_AT_ONCE, lambda pair: len(pair[1])
        )
        done = len(wanted) - len(missing)
        bar = tqdm(desc=f"titles by {run.teacher}", total=len(wanted), initial=done)
        with bar, path.open("a") as stream:
            for chunk in chunks:
                keys, texts = zip(*chunk, strict=True)
                titles = teacher.titles([without_secrets(text) for text in texts])
                for document, title in zip(keys, titles, strict=True):
                    lessons[document] = lesson = Lesson(title)
                    print(json.dumps({"document": document, **lesson._asdict()}), file=stream)
                stream.flush()
                bar.update(len(chunk))
    return {document: lessons[document] for document in wanted}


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


def _identity(teacher: str) -> str:
    """A model's name, or a digest of its folder, which may have been trained further."""
    folder = Path(teacher)
    return digest_of(sorted(filter(Path.is_file, folder.iterdir()))) if folder.is_dir() else teacher
