"""The questions of a Stack Exchange dump."""

import re
import tempfile
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from xml.parsers import expat

from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.records.record import ReadOptions, Record, require_size
from fairseq_asada.records.streams import open_text

_BLOCK = 1 << 20
_QUESTION = "1"
# Control characters, raw or as references, are in real dumps although XML forbids them.
_ILLEGAL = re.compile(
    r"&#(?:x0*(?:[0-8BCEF]|1[0-9A-F]|FFF[EF]|D[89A-F][0-9A-F]{2})|0*(?:[0-8]|1[124-9]|2\d|3[01]));"
    r"|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]",
    re.IGNORECASE,
)
_BLOCK_TAGS = frozenset(
    "p div br hr li ul ol dl dt dd pre blockquote table tr h1 h2 h3 h4 h5 h6".split()
)


def read_dump(path: Path, options: ReadOptions) -> Iterator[Record]:
    rows: list[dict[str, str]] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda _, attributes: rows.append(attributes)
    parser.EntityDeclHandler = _refuse_entities
    any_post, unfinished, left_out = False, 0, 0
    with open_text(path) as stream:
        # The rest of the line keeps a reference from being cut in two.
        while block := stream.read(_BLOCK) + stream.readline(_BLOCK):
            parser.Parse(_ILLEGAL.sub(" ", block))
            unfinished = 0 if rows else unfinished + len(block)
            require_size(unfinished, "a post")
            any_post = any_post or any("PostTypeId" in row for row in rows)
            for row in rows:
                if row.get("PostTypeId") == _QUESTION and "DeletionDate" not in row:
                    text, title = html_to_text(row.get("Body", "")), row.get("Title", "")
                    yield Record(text, title, {**row, "Body": text}, ("Body",), ("Title",))
                elif "PostTypeId" in row:
                    left_out += 1
            rows.clear()
        parser.Parse("", True)
    if not any_post:
        raise UserError("it has no posts: the only XML that is read is a Stack Exchange Posts.xml")
    if left_out:
        warn_once(f"{path.name}: posts that are deleted or not questions, left out: {left_out:,}")


def read_archive(path: Path, options: ReadOptions) -> Iterator[Record]:
    import py7zr

    with tempfile.TemporaryDirectory() as folder:
        with py7zr.SevenZipFile(path) as archive:
            names = [name for name in archive.getnames() if Path(name).name == "Posts.xml"]
            if not names:
                raise UserError("the archive holds no Posts.xml")
            archive.extract(folder, names)
        for name in names:
            yield from read_dump(Path(folder, name), options)


def _refuse_entities(*_: object) -> None:
    raise UserError("it declares XML entities, which no dump does")


def html_to_text(html: str) -> str:
    """One line for each block. References are resolved once."""
    parser = _TextOfHtml()
    parser.feed(html)
    parser.close()
    lines = (" ".join(line.split()) for line in "".join(parser.pieces).split("\n"))
    return "\n".join(filter(None, lines))


class _TextOfHtml(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_data(self, data: str) -> None:
        self.pieces.append(data.replace("\n", " "))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCK_TAGS:
            self.pieces.append("\n")
        elif tag in ("td", "th", "img"):
            self.pieces.append(" ")
