"""Text with no columns: lines, parallel files, whole files and CNN/Daily Mail stories."""

import re
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

from fairseq_asada.errors import UserError
from fairseq_asada.records.record import ReadOptions, Record, plain_record
from fairseq_asada.records.streams import document_lines, open_text, read_whole

TITLE_SIDE = {
    "src": "tgt",
    "source": "target",
    "document": "title",
    "documents": "titles",
    "article": "title",
    "articles": "titles",
    "text": "title",
}


def parallel_titles(path: Path) -> Path | None:
    """The file of titles beside a file of documents: train.tgt for train.src."""
    parts = re.split(r"([._-])", path.name)
    for index, part in enumerate(parts):
        # source.txt and target.txt are two domains, not two sides.
        if part in TITLE_SIDE and not (part == "source" and index == 0):
            sibling = path.with_name(
                "".join([*parts[:index], TITLE_SIDE[part], *parts[index + 1 :]])
            )
            if sibling.is_file():
                return sibling
    return None


def lines_of(path: Path, encoding: str) -> Iterator[str]:
    with open_text(path, encoding) as stream:
        yield from document_lines(stream)


def read_lines(path: Path, options: ReadOptions) -> Iterator[Record]:
    titles: Iterator[str] = repeat("")
    if options.titles and (sibling := parallel_titles(path)):
        counts = [sum(1 for _ in lines_of(side, options.encoding)) for side in (path, sibling)]
        if counts[0] != counts[1]:
            raise UserError(f"it has {counts[0]} lines, and {sibling} has {counts[1]}")
        titles = lines_of(sibling, options.encoding)
    yield from map(plain_record, lines_of(path, options.encoding), titles)


def read_document(path: Path, options: ReadOptions) -> Iterator[Record]:
    text = read_whole(path, options.encoding)
    yield Record(text, "", {"file": str(path), "text": text})


def read_story(path: Path, options: ReadOptions) -> Iterator[Record]:
    """Stories have no headline, so the first highlight stands for one."""
    story = read_whole(path, options.encoding)
    article, *highlights = re.split(r"^@highlight\s*$", story, flags=re.MULTILINE)
    yield plain_record(article.strip(), highlights[0].strip() if highlights else "")
