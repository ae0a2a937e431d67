"""Where the records are in an object such as {"tickets": [...], "next_page": null}."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from fairseq_asada.errors import UserError
from fairseq_asada.records.fields import (
    CONVERSATION_NAMES,
    RECORDS_SEARCHED,
    dotted_names,
    listed,
    missing_column,
    needed_columns,
    needed_fields,
    reachable,
    value_at,
)
from fairseq_asada.records.record import Keys, ReadOptions
from fairseq_asada.records.rich_text import is_rich_document

_IDENTIFIERS = {"id", "_id", "key", "number"}  # a record has one, and a wrapper has none
_TURN_LISTS = set(CONVERSATION_NAMES) - {"conversations"}  # which may list whole ones
_MAIN_LISTS = {"tickets", "issues", "items", "results", "records", "data"}  # not side-loaded ones


class Unwrapper:
    """For the top-level objects of one file, which may be the pages of one export."""

    def __init__(self, options: ReadOptions, is_one_value: bool) -> None:
        self.options = options
        self.is_one_value = is_one_value
        self.keys: Keys = ()  # of the last page's list

    def list_keys(self, value: dict[str, Any]) -> Keys:
        """The way to the list of records, or () if the object is a record itself."""
        columns = reachable(value, self.options)
        own = needed_fields(value, columns, self.options)
        places = [columns[name] for name in own]
        if places and self._holds_records(value, places[0]):
            self.keys = places[0]
            return self.keys
        if own and needed_columns([name for name in own if "." not in name], self.options, 1):
            return ()
        lists = dict(_lists(value))
        if self.keys in lists and places in ([], [self.keys]):  # another page, perhaps empty
            return self.keys
        named = [keys for keys in lists if _inside(keys, self.options) != self.options]
        found = named or self._unnamed(value, places, lists)
        self.keys = found[0] if found else self.keys
        return found[0] if found else ()

    def _holds_records(self, value: dict[str, Any], keys: Keys) -> bool:
        """Whether a list with a document's name is more than one document's turns or parts."""
        items = value_at(value, keys)
        if not (isinstance(items, list) and items and isinstance(items[0], dict)):
            return False
        if _has_identifier(value) or not (field := self._field_of(items)):
            return False
        is_slack_channel = {"ts", "type"} <= items[0].keys()
        are_not_turns = keys[-1].lower() not in _TURN_LISTS and _has_identifier(items[0])
        return is_slack_channel or are_not_turns or field.lower() in CONVERSATION_NAMES

    def _unnamed(
        self, value: dict[str, Any], own: list[Keys], lists: dict[Keys, list[Any]]
    ) -> list[Keys]:
        owners = [value, *(value_at(value, keys[:-1]) for keys in own)]
        has_identifier = any(map(_has_identifier, owners))
        if (own or has_identifier) if not self.is_one_value else (own and has_identifier):
            return []
        fields = {keys: self._field_of(items) for keys, items in lists.items()}
        found = [keys for keys, field in fields.items() if field and keys not in own]
        found = [keys for keys in found if keys[-1].lower() in _MAIN_LISTS] or found
        choices = [".".join(keys) for keys in own]
        choices += [".".join([*keys, fields[keys]]) for keys in found]
        if found and len(choices) > 1:
            flag = "--text-field" if self.options.documents else "--title-field"
            raise UserError(f"any of {listed(choices)} could be meant: choose one with {flag}")
        if not choices and self.is_one_value:
            inner = [
                ".".join([*keys, name])
                for keys, items in lists.items()
                if items and isinstance(items[0], dict)
                for name in dotted_names(items[0])
            ]
            raise missing_column([*inner, *dotted_names(value)], self.options)
        return found

    def _field_of(self, items: list[Any]) -> str:
        rows = (item for item in items[:RECORDS_SEARCHED] if isinstance(item, dict))
        found = (needed_fields(row, reachable(row, self.options), self.options) for row in rows)
        return next((names[0] for names in found if names), "")

    def record_options(self) -> ReadOptions:
        return _inside(self.keys, self.options)


def _inside(keys: Keys, options: ReadOptions) -> ReadOptions:
    """To a record of the list `tickets`, the name `tickets.note` is `note`."""
    start = ".".join(keys).lower() + "."

    def inner(names: Any) -> Any:
        found = [name[len(start) :] for name in names if name.lower().startswith(start)]
        return [*names, *found] if found else names

    return replace(
        options, text_field=inner(options.text_field), title_field=inner(options.title_field)
    )


def _lists(value: dict[str, Any], outer: Keys = ()) -> Iterator[tuple[Keys, list[Any]]]:
    for key, inner in value.items():
        if isinstance(inner, list):
            yield (*outer, key), inner
        elif isinstance(inner, dict) and not is_rich_document(inner):
            yield from _lists(inner, (*outer, key))


def _has_identifier(value: dict[str, Any]) -> bool:
    return any(key.lower() in _IDENTIFIERS for key in value)
