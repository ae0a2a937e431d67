"""From HTML to lines."""

import re
import threading

from lxml import etree

from fairseq_asada.cleaning.lines import (
    BLANK,
    CODE,
    FURNITURE,
    HEADING,
    ITEM,
    QUOTE,
    TEXT,
    Kind,
    Line,
)
from fairseq_asada.cleaning.words import single_spaced

_BLOCKS = frozenset(
    "p div section article main header hr ul ol dl table details center address form".split()
)
_ITEMS = frozenset("li tr dt dd".split())
_INLINE = frozenset(
    "a b i u em strong span font code kbd tt sub sup small big mark img br wbr td th tbody thead "
    "tfoot col colgroup html head body meta link o:p label abbr cite ins figure picture "
    "source".split()
)
_UNSEEN = frozenset("title style script noscript svg video del s strike xml".split())
_KINDS = {
    **dict.fromkeys("h1 h2 h3 h4 h5 h6".split(), HEADING),
    **dict.fromkeys("summary nav footer button".split(), FURNITURE),
    "pre": CODE,
    "blockquote": QUOTE,
}
TAGS = _BLOCKS | _ITEMS | _INLINE | _UNSEEN | set(_KINDS)
_QUOTATION = re.compile(r"yahoo_quoted|moz-cite")
_SIGNATURE = re.compile(r"signature", re.I)
_ANY_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_MAX_DEPTH = 300
_HIDDEN = re.compile(r"display: ?none|line-through")


class _TooDeep(Exception):
    """libxml2 searches all open elements at each stray end tag, which would be quadratic."""


def html_lines(page: str, keeps_newlines: bool) -> list[Line]:
    _READER.collector.begin(keeps_newlines)
    try:
        return etree.fromstring("<html>" + page, _READER.parser)
    except _TooDeep:
        return html_lines(_ANY_TAG.sub(" ", page).replace("<", "&lt;"), keeps_newlines)


def _kind_by_attributes(attributes: dict[str, str], kind: Kind) -> Kind | None:
    if _HIDDEN.search(attributes.get("style", "")):
        return None
    names = attributes.get("class", "") + attributes.get("id", "")
    return FURNITURE if _SIGNATURE.search(names) else QUOTE if _QUOTATION.search(names) else kind


class _LineCollector:
    """Receives lxml's events."""

    def begin(self, keeps_newlines: bool) -> None:
        self._keeps_newlines = keeps_newlines
        self._lines: list[Line] = []
        self._pieces: list[str] = []
        self._kinds: list[Kind | None] = [TEXT]  # of each open element; None if not shown
        self._starts_item = False
        self._folds = 0  # open <details> elements

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._kinds) > _MAX_DEPTH:
            raise _TooDeep
        kind = self._kinds[-1]
        self._boundary(tag)
        if tag in _UNSEEN:
            kind = None
        elif tag == "table" and self._folds and kind is TEXT:
            kind = QUOTE  # a folded table lists versions and the like, and counts for as little
        elif kind is TEXT or (kind is QUOTE and tag == "pre"):
            kind = _KINDS.get(tag, kind)
        self._kinds.append(_kind_by_attributes(attributes, kind) if kind and attributes else kind)
        if tag == "br":
            self._pieces.append("\n")
        elif tag == "sup" and self._pieces and self._pieces[-1][-1:].isdigit():
            self._pieces.append("^")  # or ten to the sixth would read 106
        self._starts_item |= tag in _ITEMS
        self._folds += tag == "details"

    def end(self, tag: str) -> None:
        self._boundary(tag)
        self._folds -= tag == "details"
        if tag in ("td", "th"):
            self._pieces.append(" | ")
        if len(self._kinds) > 1:
            self._kinds.pop()

    def data(self, text: str) -> None:
        if (self._pieces or text != "\n") and (kind := self._kinds[-1]):
            flows = not self._keeps_newlines and kind is not CODE
            self._pieces.append(text.replace("\n", " ") if flows else text)

    def close(self) -> list[Line]:
        self._boundary("p")
        return self._lines

    def _boundary(self, tag: str) -> None:
        if not self._pieces or tag in _INLINE or tag in _UNSEEN:
            return
        text, self._pieces = "".join(self._pieces).strip(" |\n"), []
        if not text:
            return
        kind = self._kinds[-1] or TEXT
        if kind is CODE:
            self._lines += [Line(CODE, text), BLANK]
            return
        lines = [Line(kind, single_spaced(line)) for line in text.split("\n")]
        if self._starts_item and kind is TEXT:
            lines[0] = Line(ITEM, lines[0].text)
        self._starts_item = False
        self._lines += [*lines, BLANK]


class _Reader(threading.local):
    """Making a parser costs as much as using it, so each thread keeps its own."""

    def __init__(self) -> None:
        self.collector = _LineCollector()
        self.parser = etree.HTMLParser(target=self.collector, huge_tree=True)


_READER = _Reader()
