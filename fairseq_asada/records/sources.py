"""From the paths that a user gives to records: which files, which reader, which split."""

import hashlib
import lzma
import re
import sys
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
from fairseq_asada.records import delimited, excel, json_files, mail, parquet, plain, stack_exchange
from fairseq_asada.records.fields import matching, reachable
from fairseq_asada.records.groups import grouped, require_group_column
from fairseq_asada.records.record import ReadOptions, Record, plain_record
from fairseq_asada.records.streams import as_text, document_lines, format_suffix

Reader = Callable[[Path, ReadOptions], Iterator[Record]]

READERS: dict[str, Reader] = {
    ".jsonl": json_files.read_json,
    ".ndjson": json_files.read_json,
    ".json": json_files.read_json,
    ".csv": delimited.read_delimited,
    ".tsv": delimited.read_delimited,
    ".xlsx": excel.read_excel,
    ".xlsm": excel.read_excel,
    ".parquet": parquet.read_parquet,
    ".eml": mail.read_message,
    ".mbox": mail.read_mbox,
    ".xml": stack_exchange.read_dump,
    ".7z": stack_exchange.read_archive,
    ".story": plain.read_story,
}
TEXT_SUFFIXES = {".txt", ".text", ".md", "", *(f".{side}" for side in plain.TITLE_SIDE)}
_SPLIT_NAME = re.compile(r"(train|val|valid|validation|dev|test)(-\d+-of-\d+.*|\..*)?", re.I)
_NOT_DATA = re.compile(r"(readme|license)(\..*)?|dataset_(infos?|dict)\.json", re.I)
_URL_LISTS = {"all_train.txt": "train", "all_val.txt": "valid", "all_test.txt": "test"}


class Source(NamedTuple):
    path: Path
    reader: Reader
    split: str | None = None  # None leaves it to a hash of the text

    def records(self, options: ReadOptions) -> Iterator[Record]:
        with reading(self.path):
            rows = self.reader(self.path, options)
            yield from grouped(rows, options) if options.group_by else rows


def read_records(paths: Iterable[Path], options: ReadOptions) -> Iterator[Record]:
    return records_of(find_sources(paths), options)


def records_of(sources: list[Source], options: ReadOptions) -> Iterator[Record]:
    if options.group_by and not options.usual_too:
        _require_group_column(sources, options)
    return (record for source in sources for record in source.records(options))


def standard_input(options: ReadOptions) -> Iterator[Record]:
    with reading("standard input"):
        if options.group_by:
            raise UserError("it has no columns to group by: name a file")
        yield from map(plain_record, document_lines(as_text(sys.stdin.buffer, options.encoding)))


def _require_group_column(sources: list[Source], options: ReadOptions) -> None:
    require_group_column(records_of(sources, replace(options, group_by="")), options)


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
    sources = find_sources(paths)  # also refuses a missing file before any work
    for source in sources:
        for record in islice(source.records(replace(options, group_by="")), 100 if missing else 0):
            missing = {name for name in missing if not _has_column(record, name, options)}
    if missing:
        raise UserError(f"no input has a column called {min(missing)!r}")
    if options.group_by:
        _require_group_column(sources, options)
    return options


def _has_column(record: Record, name: str, options: ReadOptions) -> bool:
    """The name may start with that of the list around the record."""
    used = tuple(f".{'.'.join(keys)}".lower() for keys in (record.text_keys, record.title_keys))
    return name.lower().endswith(used) or bool(matching(reachable(record.columns, options), [name]))


def _reader(path: Path) -> Reader:
    suffix = format_suffix(path)
    if mail.is_in_maildir(path):
        return mail.read_message
    if suffix in READERS:
        return READERS[suffix]
    with reading(path):
        if mail.is_mbox(path):
            return mail.read_mbox
    if suffix in TEXT_SUFFIXES or suffix[1:] in plain.TITLE_SIDE.values():
        return plain.read_lines
    known = ", ".join([*READERS, ".txt"])
    raise UserError(f"{path}: {suffix} files cannot be read: save it as one of {known}")


def _folder_sources(folder: Path) -> list[Source]:
    files = _data_files(folder)
    url_lists = [path for path in files if path.name in _URL_LISTS]
    stories = [path for path in files if path.suffix == ".story"]
    if stories:
        _warn_left_out(folder, sorted({*files} - {*stories, *url_lists}), "are not stories")
        return _story_sources(stories, url_lists)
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
        known = READERS.keys() | TEXT_SUFFIXES
        readable = [p for p in files if format_suffix(p) in known or mail.is_in_maildir(p)]
        sources = [Source(p, _reader_in_folder(p, plain.parallel_titles(p))) for p in readable]
        reason = "are of types that cannot be read"
    taken = {side for s in sources for side in (s.path, plain.parallel_titles(s.path))}
    _warn_left_out(folder, [path for path in files if path not in taken], reason)
    if not sources:
        raise UserError(f"{folder}: the folder holds no file that can be read")
    return sources


def _data_files(folder: Path) -> list[Path]:
    entries = sorted(folder.rglob("*"))
    maildirs = set(filter(mail.is_maildir, {path.parent for path in entries}))
    is_slack_export = all((folder / name).is_file() for name in ("channels.json", "users.json"))

    def reason_to_leave(path: Path) -> str:
        if any(part.startswith(".") for part in path.relative_to(folder).parts):
            return "are hidden"
        if path.is_dir():
            return "are links to folders"
        in_tmp = path.parent.name == "tmp" and path.parent.parent in maildirs
        if path.name.startswith("~") or in_tmp:
            return "are temporary"
        # The other XML files of a dump hold users, votes and the like.
        if format_suffix(path) == ".xml" and not path.name.lower().startswith("posts"):
            return "are XML, but not posts"
        describes_export = path.parent in maildirs or (is_slack_export and path.parent == folder)
        return "describe the data" if describes_export or _NOT_DATA.fullmatch(path.name) else ""

    by_reason: dict[str, list[Path]] = {}
    for path in entries:
        if path.is_file() or (path.is_symlink() and path.is_dir()):
            by_reason.setdefault(reason_to_leave(path), []).append(path)
    files = by_reason.pop("", [])
    for reason, left in by_reason.items():
        _warn_left_out(folder, left, reason)
    return files


def _warn_left_out(folder: Path, paths: list[Path], reason: str) -> None:
    if paths:
        names = ", ".join(str(path.relative_to(folder)) for path in paths[:5])
        warn_once(f"{folder}: files that {reason}, left out: {len(paths):,} ({names})")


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
