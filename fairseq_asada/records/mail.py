"""Single messages, mbox files and Maildirs."""

import email
import email.policy
import mailbox
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from email.message import EmailMessage
from pathlib import Path

from fairseq_asada.errors import UserError
from fairseq_asada.records.fields import records_from_rows
from fairseq_asada.records.record import ReadOptions, Record
from fairseq_asada.records.streams import COMPRESSED, open_bytes

_HEADERS = ("message-id", "date", "from", "to", "subject")
_MBOX_START = re.compile(rb"From \S+ [^\n]*\d\d:\d\d[^\n]*\n[!-9;-~]+:")
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)


def is_mbox(path: Path) -> bool:
    if not path.is_file():  # a pipe can be read only once
        return False
    with open_bytes(path) as stream:
        return bool(_MBOX_START.match(stream.read(1000)))


def is_maildir(folder: Path) -> bool:
    return sum((folder / name).is_dir() for name in ("cur", "new", "tmp")) > 1


def is_in_maildir(path: Path) -> bool:
    return path.parent.name in ("cur", "new") and is_maildir(path.parent.parent)


def read_message(path: Path, options: ReadOptions) -> Iterator[Record]:
    with open_bytes(path) as stream:
        row = _row(stream.read().removeprefix(b"\xef\xbb\xbf").lstrip())
    yield from records_from_rows([{"file": str(path), **row}], options)


def read_mbox(path: Path, options: ReadOptions) -> Iterator[Record]:
    with _unpacked(path) as plain, closing(mailbox.mbox(plain, create=False)) as box:
        with plain.open("rb") as stream:  # `mailbox` would pass over all before the first message
            if stream.read(1000).lstrip()[:5] not in (b"From ", b""):
                raise UserError("it is not an mbox: its first line does not start with 'From '")
        messages = (_ESCAPED_FROM.sub(rb"\1", box.get_bytes(key)) for key in box.iterkeys())
        yield from records_from_rows(map(_row, messages), options)


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if path.suffix.lower() not in COMPRESSED:
        yield path
        return
    with open_bytes(path) as packed, tempfile.NamedTemporaryFile() as plain:
        shutil.copyfileobj(packed, plain)
        plain.flush()
        yield Path(plain.name)


def _row(source: bytes) -> dict[str, str]:
    message = email.message_from_bytes(source, policy=email.policy.default)
    raw = {name.lower(): value for name, value in message.raw_items()}
    # Read as free text, like a subject, since real addresses and dates often break the rules.
    headers = {
        name: str(email.policy.default.header_fetch_parse("subject", raw.get(name, ""))).strip()
        for name in _HEADERS
    }
    return {**headers, "text": _body(message, "plain") or _body(message, "html")}


def _body(message: EmailMessage, kind: str) -> str:
    part = message.get_body([kind])
    content = part.get_payload(decode=True) if part is not None else None
    if part is None or not isinstance(content, bytes):
        return ""
    try:
        text = content.decode(part.get_content_charset("utf-8"), "replace")
    except LookupError:  # such as "unknown-8bit"; one message must not stop a whole mailbox
        text = content.decode("utf-8", "replace")
    return text.replace("\r\n", "\n").strip()
