"""From the paths that a user gives to records: which files, which reader, which split."""

import hashlib
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from xml.parsers.expat import ExpatError

from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.records import json_files, plain, stack_exchange, tables
from fairseq_asada.records.record import ReadOptions, Record, matching
from fairseq_asada.records.streams import format_suffix

Reader = Callable[[Path, ReadOptions], Iterator[Record]]

READERS: dict[str, Reader] = {
    ".jsonl": json_files.read_json,
    ".ndjson": json_files.read_json,
    ".json": json_files.read_json,
    ".csv": tables.read_delimited,
    ".tsv": tables.read_delimited,
    ".xlsx": tables.read_excel,
    ".xlsm": tables.read_excel,
    ".parquet": tables.read_parquet,
    ".xml": stack_exchange.read_dump,
    ".7z": stack_exchange.read_archive,
    ".story": plain.read_story,
}
TEXT_SUFFIXES = {".txt", ".text", ".md", "", *(f".{side}" for side in plain.TITLE_SIDE)}
_SPLIT_NAME = re.compile(r"(train|val|valid|validation|dev|test)(-\d+-of-\d+.*|\..*)?", re.I)
_NOT_DATA = re.compile(r"[.~].*|(readme|license)(\..*)?|dataset_(infos?|dict)\.json", re.I)
_URL_LISTS = {"all_train.txt": "train", "all_val.txt": "valid", "all_test.txt": "test"}


class Source(NamedTuple):
    path: Path
    reader: Reader
    split: str | None = None  # None leaves it to a hash of the text

    def records(self, options: ReadOptions) -> Iterator[Record]:
        with reading(self.path):
            yield from self.reader(self.path, options)


def read_records(paths: Iterable[Path], options: ReadOptions) -> Iterator[Record]:
    sources = find_sources(paths)
    return (record for source in sources for record in source.records(options))


@contextmanager
def reading(name: Path | str) -> Iterator[None]:
    """Turn whatever a bad file raises into one line that names it."""
    try:
        yield
    except UnicodeError as error:
        raise UserError(
            f"{name}: it is not {getattr(error, 'encoding', 'Unicode')} text: save it as UTF-8, "
            "or, for CSV and text, name its encoding, as in --encoding cp1252"
        ) from error
    except RecursionError as error:
        raise UserError(
            f"{name}: a record nests deeper than the limit of {json_files.MAX_NESTING}"
        ) from error
    except (UserError, OSError) as error:
        raise UserError(f"{name}: {getattr(error, 'strerror', None) or error}") from error
    except Exception as error:
        damaged = (EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, ExpatError)
        cause = "it is damaged or cut off" if isinstance(error, damaged) else "cannot be read"
        raise UserError(f"{name}: {cause}: {error}") from error


def find_sources(paths: Iterable[Path], titles: bool = True) -> list[Source]:
    """With ``titles``, the titles' side of parallel files is read with its documents."""
    sources: list[Source] = []
    for path in paths:
        if not path.exists():
            raise UserError(f"{path}: no such file or folder")
        found = _folder_sources(path) if path.is_dir() else [Source(path, _reader(path))]
        sources += _without_title_sides(found)
    return _without_title_sides(sources) if titles else sources


def _without_title_sides(sources: list[Source]) -> list[Source]:
    sides = {plain.parallel_titles(s.path) for s in sources if s.reader is plain.read_lines}
    return [source for source in sources if source.path not in sides]


def for_all_inputs(paths: Iterable[Path], options: ReadOptions) -> ReadOptions:
    """Once each named column is known to be in some input, the others may have the usual ones."""
    if options.usual_too:  # `run` has checked, before it calls `prepare`
        return options
    options = replace(options, usual_too=True)
    missing = {*options.text_field, *options.title_field}
    for source in find_sources(paths):  # also refuses a missing file before any work
        for record in islice(source.records(options), 100 if missing else 0):
            missing = {name for name in missing if not matching(record.columns, [name])}
    if missing:
        raise UserError(f"no input has a column called {min(missing)!r}")
    return options


def _reader(path: Path) -> Reader:
    suffix = format_suffix(path)
    if suffix in READERS:
        return READERS[suffix]
    if suffix in TEXT_SUFFIXES or suffix[1:] in plain.TITLE_SIDE.values():
        return plain.read_lines
    known = ", ".join([*READERS, ".txt"])
    raise UserError(f"{path}: {suffix} files cannot be read: save it as one of {known}")


def _folder_sources(folder: Path) -> list[Source]:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(map(_NOT_DATA.fullmatch, path.relative_to(folder).parts))
    ]
    url_lists = [path for path in files if path.name in _URL_LISTS]
    stories = [path for path in files if path.suffix == ".story"]
    if stories:
        return _story_sources(stories, url_lists)
    # The other XML files of a dump hold users, votes and the like.
    files = [p for p in files if format_suffix(p) != ".xml" or p.name.lower().startswith("posts")]
    splits = {path: split for path in files if (split := _split_of(path.relative_to(folder)))}
    # Among many text files, train.txt and test.txt are documents like the rest.
    loose = [path for path in files if path not in splits and format_suffix(path) in TEXT_SUFFIXES]
    if "train" in splits.values() and len(set(splits.values())) > 1 and len(loose) < len(splits):
        sources = [
            Source(path, _reader_in_folder(path, _SPLIT_NAME.fullmatch(path.name)), split)
            for path, split in splits.items()
        ]
        reason = "belong to no split"
    else:
        readable = [p for p in files if format_suffix(p) in READERS.keys() | TEXT_SUFFIXES]
        sources = [Source(p, _reader_in_folder(p, plain.parallel_titles(p))) for p in readable]
        reason = "are of types that cannot be read"
    taken = {side for s in sources for side in (s.path, plain.parallel_titles(s.path))}
    if left := [path.name for path in files if path not in taken]:
        warn_once(f"{folder}: {len(left)} files {reason}, and are left out: {', '.join(left[:5])}")
    if not sources:
        raise UserError(f"{folder}: the folder holds no file that can be read")
    return sources


def _reader_in_folder(path: Path, holds_many: object) -> Reader:
    """In a folder a text file is one document, unless its name says otherwise."""
    reader = _reader(path)
    return plain.read_document if reader is plain.read_lines and not holds_many else reader


def _split_of(relative: Path) -> str | None:
    for part in relative.parts:
        if match := _SPLIT_NAME.fullmatch(part):
            name = match[1].lower()
            return name if name in ("train", "test") else "valid"
    return None


def _story_sources(stories: list[Path], url_lists: list[Path]) -> list[Source]:
    """A story's name is the SHA-1 of its URL; the standard lists put each URL in a split."""
    split_of = {
        hashlib.sha1(url).hexdigest(): _URL_LISTS[path.name]
        for path in url_lists
        for url in path.read_bytes().split()
    }
    return [Source(path, plain.read_story, split_of.get(path.stem)) for path in stories]
