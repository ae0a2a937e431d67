"""Which of a record's columns hold its document and its title."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from fairseq_asada.errors import UserError
from fairseq_asada.records.record import Keys, ReadOptions, Record, cell_text
from fairseq_asada.records.rich_text import flattened, is_rich_document
from fairseq_asada.text.secrets import without_secrets

# A later group of names is used only where no earlier one matches.
TEXT_NAMES = (("text", "body", "article", "content", "document"), ("description", "message"))
TITLE_NAMES = (("title", "headline", "subject", "highlights"), ("summary",))
CONVERSATION_NAMES = ("messages", "conversation", "conversations", "chat_messages", "turns")
RECORDS_SEARCHED = 1000  # a file is refused if none of so many has the needed column
# Objects that hold the record's own fields. Any other, such as its author or its milestone, has a
# description that is not the record's.
_ENVELOPES = frozenset(
    "fields attributes properties data node source _source payload record item ticket issue "
    "request post system".split()
)
_ALL_TEXT_NAMES = frozenset(name for names in TEXT_NAMES for name in names)
_GENERATED = re.compile(r"(generated_)*title")


def records_from_rows(rows: Iterable[dict[str, Any]], options: ReadOptions) -> Iterator[Record]:
    records = _records(rows, options)
    leading = []
    for record in islice(records, RECORDS_SEARCHED):
        leading.append(record)
        if record.text_keys if options.documents else record.title_keys:
            break
    else:
        if leading:
            raise missing_column(dotted_names(leading[0].columns), options)
    yield from leading
    yield from records


def _records(rows: Iterable[dict[str, Any]], options: ReadOptions) -> Iterator[Record]:
    columns: dict[str, Keys] | None = None
    text: Keys = ()
    title: Keys = ()
    for number, row in enumerate(rows, 1):
        if (found := reachable(row, options)) != columns:
            columns = found
            text, title = _chosen(row, columns, options)
        heading = _text_at(row, title, f"the title of record {number}")
        if title and title[-1].lower() == "highlights":
            heading = heading.strip().partition("\n")[0]
        yield Record(_text_at(row, text, f"the text of record {number}"), heading, row, text, title)


def _text_at(row: dict[str, Any], keys: Keys, what: str) -> str:
    value = value_at(row, keys) if keys else None
    if isinstance(value, list) and keys[-1].lower() in CONVERSATION_NAMES:
        value = [turn if isinstance(turn, dict) else {"text": turn} for turn in value]
    value = flattened(value)
    if isinstance(value, dict):
        inner = [".".join([*keys, name]) for name in dotted_names(value)]
        raise UserError(f"{what} holds a dict, not text: name one of {listed(inner)}")
    return cell_text(value, what)


def _chosen(
    row: dict[str, Any], columns: dict[str, Keys], options: ReadOptions
) -> tuple[Keys, Keys]:
    texts = needed_fields(row, columns, options) if options.documents else []
    titles = []
    if options.titles:
        others = [name for name in columns if name not in texts]
        titles = _candidates(others, options.title_field, TITLE_NAMES, options)
    if options.generated and (ours := list(filter(_GENERATED.fullmatch, columns))):
        titles = [max(ours, key=len)]
    for found, flag in ((texts, "--text-field"), (titles, "--title-field")):
        if len(found) > 1:
            raise UserError(
                f"both {found[0]!r} and {found[1]!r} could be meant: choose one with {flag}. "
                f"The columns are {listed(list(columns))}"
            )
    return columns[texts[0]] if texts else (), columns[titles[0]] if titles else ()


def needed_columns(names: Sequence[str], options: ReadOptions, groups: int = 2) -> list[str]:
    """The documents' columns, or the titles' if only they are read, by the first ``groups``."""
    if options.documents:
        return _candidates(names, options.text_field, TEXT_NAMES[:groups], options)
    return _candidates(names, options.title_field, TITLE_NAMES[:groups], options)


def needed_fields(row: dict[str, Any], columns: dict[str, Keys], options: ReadOptions) -> list[str]:
    """As `needed_columns`, or else the lists of turns."""
    found = needed_columns(list(columns), options)
    if found or not options.documents:
        return found
    lists = [name for name, keys in columns.items() if isinstance(value_at(row, keys), list)]
    return _candidates(lists, options.text_field, [CONVERSATION_NAMES], options)


def _candidates(
    columns: Sequence[str],
    named: Sequence[str],
    usual: Sequence[Sequence[str]],
    options: ReadOptions,
) -> list[str]:
    if named and ((found := matching(columns, named)) or not options.usual_too):
        return found
    matches = filter(None, (matching(columns, names) for names in usual))
    return min(matches, key=lambda found: found[0].count("."), default=[])


def matching(columns: Iterable[str], names: Sequence[str]) -> list[str]:
    """The columns with these names in any letter case; failing those, such in an envelope."""
    wanted = {name.strip().lower() for name in names}
    by_depth: dict[int, list[str]] = {}
    for column in columns:
        *outer, last = column.strip().lower().split(".")
        if column.strip().lower() in wanted:
            by_depth.setdefault(0, []).append(column)
        elif last in wanted and all(key in _ENVELOPES or key in _ALL_TEXT_NAMES for key in outer):
            by_depth.setdefault(len(outer), []).append(column)
    found = by_depth[min(by_depth)] if by_depth else []
    exact = [column for column in found if column in names]
    return exact if exact and len({name.lower() for name in found}) == 1 else found


def reachable(row: dict[str, Any], options: ReadOptions, outer: Keys = ()) -> dict[str, Keys]:
    """The columns by dotted name, with envelopes and the objects on a named path opened."""
    columns: dict[str, Keys] = {}
    for key, value in row.items():
        keys = (*outer, key)
        if isinstance(value, dict) and _is_opened(keys, value, options):
            columns = columns | reachable(value, options, keys)
        else:
            columns[".".join(keys) if outer else key] = keys
    return columns


def _is_opened(keys: Keys, value: dict[str, Any], options: ReadOptions) -> bool:
    if is_rich_document(value):
        return False
    start, key = ".".join(keys).lower() + ".", keys[-1].lower()
    named = (*options.text_field, *options.title_field, options.group_by)
    return (
        key in _ENVELOPES
        or (key in _ALL_TEXT_NAMES and not _ALL_TEXT_NAMES.isdisjoint(map(str.lower, value)))
        or any(name.lower().startswith(start) for name in named)
    )


def value_at(row: Any, keys: Keys) -> Any:
    for key in keys:
        row = row[key]
    return row


def with_value(row: Any, keys: Keys, value: Any) -> Any:
    """A copy of ``row``, in which ``keys`` lead to ``value``."""
    if not keys:
        return value
    row = row or {}
    return {**row, keys[0]: with_value(row.get(keys[0]), keys[1:], value)}


def dotted_names(row: dict[str, Any]) -> list[str]:
    """Every name that could be given, the shallowest first."""
    names = []
    for key, value in row.items():
        is_nested = value and isinstance(value, dict) and not is_rich_document(value)
        names += [f"{key}.{name}" for name in dotted_names(value)] if is_nested else [key]
    return sorted(names, key=lambda name: name.count("."))


def missing_column(columns: Sequence[str], options: ReadOptions) -> UserError:
    if not columns:
        return UserError("it is empty")
    named, usual, flag = (
        (options.text_field, TEXT_NAMES, "--text-field")
        if options.documents
        else (options.title_field, TITLE_NAMES, "--title-field")
    )
    wanted = named or [name for names in usual for name in names]
    return UserError(
        f"no column is called any of {listed(wanted)}: name one with {flag}. "
        f"The columns are {listed(columns)}"
    )


def listed(names: Sequence[str]) -> str:
    return ", ".join(repr(without_secrets(name[:400])[:60]) for name in names[:30])
