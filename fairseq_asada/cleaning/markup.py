"""From HTML, Markdown or plain text to lines."""

import re

import pyromark
from lxml import etree

from fairseq_asada.cleaning.dialects import as_markdown
from fairseq_asada.cleaning.lines import BLANK, Kind, Line

_BLOCKS = frozenset(
    "p div section article main header hr ul ol dl table details center address form".split()
)
_ITEMS = frozenset("li tr dt dd".split())
_INLINE = frozenset(
    "a b i u em strong span font code kbd tt sub sup small big mark img br wbr td th tbody thead "
    "tfoot col colgroup html body meta link o:p label abbr cite ins figure picture source".split()
)
_UNSEEN = frozenset("head title style script noscript svg video del s strike xml".split())
_KINDS = {
    **dict.fromkeys("h1 h2 h3 h4 h5 h6".split(), Kind.HEADING),
    **dict.fromkeys("summary nav footer button".split(), Kind.FURNITURE),
    "pre": Kind.CODE,
    "blockquote": Kind.QUOTE,
}
_TAG = "|".join(sorted(_BLOCKS | _ITEMS | _INLINE | _UNSEEN | set(_KINDS)))
# A tag named in a sentence, as in "the <style> tag", is never closed.
_OPENING_TAG = re.compile(r"<(?!!--|!\[|https?:)(/?)([A-Za-z][\w:]{0,20}(?=[\s/>]))?")
_VOID = frozenset("br hr img meta link wbr col p li td tr".split())
_CLOSING_TAG = re.compile(rf"</({_TAG})\s*>", re.I)

_HTML_PAGE = re.compile(
    r"\s*<(?:!doctype|\?xml|html|head|body|meta|style|div|p|table|span|font|h[1-6])\b", re.I
)
_MARKDOWN_BLOCK = re.compile(r"^ ?(?:#{1,6} |```|\*\*\w|[-*] \[)", re.M)
_ANY_MARKUP = re.compile(
    r"[`*]|^ {0,3}(?:[#>|=+-]|\d+[.)] )|</|<(?:!--|br|img|p>|http)|\]\(|~~|&#?\w+;|\b_\w", re.M
)
# What Markdown would take for markup, and people mean as it stands.
_LITERAL = re.compile(
    r"`[^`\n]+`"  # a code span is literal already
    r"|(?P<literal>\\(?![*_#\[\]()<>.!-])|__(?=\w{1,40}__)|(?<=\w)\*(?=\w)|(?<!~)~(?!~)|^>(?=[\d=]))",
    re.M,
)
_CODE = re.compile(r"(<code[^<>]*>)([^<]*)")
_REFERENCE = re.compile(r"&amp;(#\d+;)")
_ALL_BOLD = re.compile(r"^ {0,3}(\*\*?)(\w[^*\n]{0,200})\1:? *$", re.M)
_QUOTED_CLASS = re.compile(r"gmail_quote|yahoo_quoted|moz-cite")
_HIDDEN_STYLE = re.compile(r"display: ?none")
_MARKDOWN = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
)


def lines_of(text: str) -> list[Line]:
    text = as_markdown(text)
    if _HTML_PAGE.match(text) and not _MARKDOWN_BLOCK.search(text):
        return _html_lines(text, keeps_newlines=False)
    if _ANY_MARKUP.search(text):
        return _html_lines(_markdown_as_html(text), keeps_newlines=True)
    return [Line(Kind.TEXT, " ".join(line.split())) for line in text.split("\n")]


def _markdown_as_html(text: str) -> str:
    closed = _VOID.union(tag.lower() for tag in _CLOSING_TAG.findall(text))
    text = _OPENING_TAG.sub(
        lambda m: m[0] if (m[2] or "").lower() in closed else "&#60;" + m[0][1:], text
    )
    text = _LITERAL.sub(lambda m: _as_references(m["literal"]) if m["literal"] else m[0], text)
    text = _ALL_BOLD.sub(r"\n#### \2\n", text)  # forms use a bold line as a heading
    # Mail goes on right under a quoted line, where Markdown would continue the quotation.
    text = re.sub(r"(?m)^(>.*\n)(?=[^>\n])", r"\1\n", text)
    page = _MARKDOWN.html(text)
    return _CODE.sub(lambda m: m[1] + _REFERENCE.sub(r"&\1", m[2]), page)


def _as_references(characters: str) -> str:
    return "".join(f"&#{ord(character)};" for character in characters)


def _html_lines(page: str, keeps_newlines: bool) -> list[Line]:
    # A target gets events and builds no tree, so deep nesting costs no more than wide.
    parser = etree.HTMLParser(target=_LineCollector(keeps_newlines), huge_tree=True)
    parser.feed("<html>" + page)
    return parser.close()


class _LineCollector:
    """Receives lxml's events."""

    def __init__(self, keeps_newlines: bool) -> None:
        self._keeps_newlines = keeps_newlines
        self._lines: list[Line] = []
        self._pieces: list[str] = []
        self._kinds: list[Kind | None] = [Kind.TEXT]  # of each open element; None if not shown
        self._starts_item = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        kind = self._kinds[-1]
        self._boundary(tag)
        if tag in _UNSEEN or (attributes and _HIDDEN_STYLE.search(attributes.get("style", ""))):
            kind = None
        elif attributes and _QUOTED_CLASS.search(attributes.get("class", "")):
            kind = kind and Kind.QUOTE
        elif kind is Kind.TEXT:
            kind = _KINDS.get(tag, kind)
        self._kinds.append(kind)
        if tag == "br":
            self._pieces.append("\n")
        self._starts_item |= tag in _ITEMS

    def end(self, tag: str) -> None:
        self._boundary(tag)
        if tag in ("td", "th"):
            self._pieces.append(" | ")
        if len(self._kinds) > 1:
            self._kinds.pop()

    def data(self, text: str) -> None:
        if kind := self._kinds[-1]:
            flows = not self._keeps_newlines and kind is not Kind.CODE
            self._pieces.append(text.replace("\n", " ") if flows else text)

    def close(self) -> list[Line]:
        self._boundary("p")
        return self._lines

    def _boundary(self, tag: str) -> None:
        if tag in _INLINE or tag in _UNSEEN or not self._pieces:
            return
        text, self._pieces = "".join(self._pieces).strip(" |\n"), []
        if not text:
            return
        kind = self._kinds[-1] or Kind.TEXT
        lines = [Line(kind, " ".join(line.split())) for line in text.split("\n")]
        if self._starts_item and kind is Kind.TEXT:
            lines[0] = Line(Kind.ITEM, lines[0].text)
        self._starts_item = False
        self._lines += [*lines, BLANK]
