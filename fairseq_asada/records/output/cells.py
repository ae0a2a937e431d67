"""Values as each format can hold them."""

import base64
import json
import re
from collections.abc import Iterable
from typing import Any

from fairseq_asada.errors import UserError
from fairseq_asada.records.record import Keys, Record

Cells = dict[Keys, Any]  # what to write into one record
EXCEL_CELL_CHARACTERS = 32_767
_FORMULA = re.compile(r"[\t\r]|\"?\s*(?![-+]\d[\d.,]*(?:[eE][-+]?\d+)?%?$)[-=+@]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Some readers end a line at the first three, and UTF-8 cannot hold the rest.
_ESCAPED_IN_JSON = re.compile(r"[\x85\u2028\u2029\ud800-\udfff]")


def json_text(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_scalar_text)
    return _ESCAPED_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _scalar_text(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def flat(value: Any) -> Any:
    """For one cell of a table."""
    if isinstance(value, dict | list):
        return json_text(value)
    return _scalar_text(value) if isinstance(value, bytes) else value


def readable(value: Any) -> Any:
    """For one of our own cells in a table, where people read a list."""
    return " | ".join(value) if isinstance(value, list) else value


def inert(value: Any) -> Any:
    """In CSV, only a leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def as_written(cell: str) -> str:
    """The text that ``inert`` made this cell from."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def require_fit_for_excel(records: Iterable[Record]) -> None:
    for number, record in enumerate(records, 1):
        if not record.members and len(record.text) > EXCEL_CELL_CHARACTERS:
            raise UserError(
                f"document {number} is too long for an Excel cell: write .csv or .jsonl"
            )


def excel_text(text: str) -> str:
    text = _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    if len(text) > EXCEL_CELL_CHARACTERS:
        raise UserError("a text is too long for an Excel cell: write .csv or .jsonl")
    return text
