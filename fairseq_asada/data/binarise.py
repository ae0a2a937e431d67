"""One domain's records into id files, with a tally of what was kept and dropped."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from fairseq_asada.data.examples import Example, ExampleMaker
from fairseq_asada.data.groundwork import Lesson
from fairseq_asada.data.lexicon import Lexicon
from fairseq_asada.data.prepared import CONFIDENCES, SPLITS
from fairseq_asada.data.ragged import RaggedWriter
from fairseq_asada.data.texts import TEXTS, write_text
from fairseq_asada.parallel import chunked_by_size, parallel_map
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import Source
from fairseq_asada.text.secrets import without_secrets
from fairseq_asada.text.tokenizer import BREAK, is_word

Tally = dict[str, Counter[str]]  # split -> what happened -> how often
# Held-out splits go first, so that a document in two splits is dropped from training.
_READING_ORDER = ("test", "valid", None, "train")
_CHUNK_RECORDS, _CHUNK_CHARACTERS = 500, 2_000_000  # each worker holds a few chunks
_NO_LESSON = Lesson("", 0.0)


class Binariser:
    def __init__(self, folder: Path, options: ReadOptions, workers: int) -> None:
        self.folder = folder
        self.options = options
        self.workers = workers
        self.lexicon = Lexicon()
        self._held_out: dict[int, str] = {}  # fingerprint -> split, over both domains
        # Of the text itself, since ids shift with the titles. Stages that read no target-domain
        # titles are then shared between folders prepared with and without them.
        self.digests = {
            name: hashlib.blake2b(digest_size=8) for name in ("digest", "titles_digest")
        }

    def add_domain(
        self, domain: str, sources: list[Source], maker: ExampleMaker, lessons: Mapping[int, Lesson]
    ) -> Tally:
        tally: Tally = {split: Counter() for split in SPLITS}
        seen: set[int] = set()
        confidences: list[float] = []
        with ExitStack() as stack:
            writers = {
                (split, side): stack.enter_context(
                    closing(RaggedWriter(self.folder, f"{domain}.{split}.{side}"))
                )
                for split in SPLITS
                for side in ("documents", "titles", "teacher", "alternatives")
            }
            originals = stack.enter_context((self.folder / f"{domain}.test.jsonl").open("w"))
            texts = stack.enter_context((self.folder / TEXTS).open("a"))
            for example in self._examples(domain, sources, maker):
                counts = tally[example.split]
                counts["read"] += 1
                counts["title was also the first line, which was cut"] += (
                    example.title_was_first_line
                )
                if reason := self._reason_to_drop(example, domain, seen):
                    counts[f"dropped: {reason}"] += 1
                    continue
                seen.add(example.fingerprint)
                if example.split != "train":
                    self._held_out.setdefault(example.fingerprint, example.split)
                lesson = lessons.get(example.fingerprint, _NO_LESSON)
                teacher, *others = (
                    [] if example.original else maker.text_layer.split_title(without_secrets(title))
                    for title in (lesson.title, *lesson.alternatives)
                )
                if example.split == "train":
                    confidences.append(lesson.confidence)
                _count_kept(counts, example, domain, bool(teacher))
                sides = {
                    "documents": example.document,
                    "titles": example.title,
                    "teacher": teacher,
                    "alternatives": [token for other in others for token in (*other, BREAK)],
                }
                for side, tokens in sides.items():
                    writers[example.split, side].append(self.lexicon.encode(tokens))
                    self._digest(domain, example.split, side, tokens)
                    if tokens and side in example.texts:
                        write_text(texts, tokens, example.texts[side])
                        self._digest(domain, example.split, side, [example.texts[side]])
                if example.original:
                    text, title = example.original
                    print(json.dumps({"text": text, "title": title}), file=originals)
        if lessons:
            np.save(self.folder / CONFIDENCES, np.array(confidences, np.float32))
            self.digests["titles_digest"].update((self.folder / CONFIDENCES).read_bytes())
        return tally

    def _digest(self, domain: str, split: str, side: str, tokens: list[str]) -> None:
        name = "titles_digest" if domain == "target" and side != "documents" else "digest"
        self.digests[name].update(" ".join([domain, split, *tokens, "\t"]).encode(errors="replace"))

    def _examples(
        self, domain: str, sources: list[Source], maker: ExampleMaker
    ) -> Iterator[Example]:
        records = (
            (record.text, record.title, source.split)
            for source in sorted(sources, key=lambda s: _READING_ORDER.index(s.split))
            for record in source.records(self.options)
        )
        chunks = chunked_by_size(records, _CHUNK_RECORDS, _CHUNK_CHARACTERS, lambda r: len(r[0]))
        with tqdm(desc=f"reading the {domain} domain", unit=" documents", mininterval=1) as bar:
            for examples in parallel_map(maker, chunks, self.workers):
                bar.update(len(examples))
                yield from examples

    def _reason_to_drop(self, example: Example, domain: str, seen: set[int]) -> str | None:
        if example.split == "test":
            return None  # every test document gets a title
        if not any(map(is_word, example.document)):
            return "empty document"
        if self._held_out.get(example.fingerprint, example.split) != example.split:
            return "also in a held-out split"
        return "repeated document" if example.fingerprint in seen else None


def _count_kept(counts: Counter[str], example: Example, domain: str, has_teacher: bool) -> None:
    counts["kept"] += 1
    counts["with a title"] += bool(example.title)
    counts["with a title from a teacher"] += has_teacher
    counts["title too long, kept as untitled"] += example.too_long
    if domain == "source" and not (example.title or example.too_long):
        counts["empty title, kept as untitled"] += 1
