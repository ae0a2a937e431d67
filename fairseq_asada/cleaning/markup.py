"""From HTML, Markdown or plain text to lines."""

import html
import re

import pyromark

from fairseq_asada.cleaning.dialects import as_markdown, visible
from fairseq_asada.cleaning.html import TAGS, html_lines
from fairseq_asada.cleaning.labels import is_label
from fairseq_asada.cleaning.lines import CODE, TEXT, Line
from fairseq_asada.cleaning.words import single_spaced

_OPENING_TAG = re.compile(r"<(?!!--|!\[|https?:)/?([A-Za-z][\w:]{0,20}(?=[\s/>])(?!> (?:tag|el)))?")
_NEEDS_NO_CLOSING = frozenset("br hr img meta link wbr col p li td tr".split())
_CLOSING_TAG = re.compile(r"</([\w:]{1,20})\s*>")
_HTML_PAGE = re.compile(
    r"\s*<(?:!doctype|\?xml|html|head|body|meta|style|div|p|table|span|font|h[1-6])\b", re.I
)
# These are searched in a text that has a line break put before it.
_MARKDOWN_BLOCK = re.compile(r"\n ?(?:#{1,6} |```|\*\*\w|[-*] \[)")
_ANY_MARKUP = re.compile(
    r"`|\*|\n {0,3}(?:[#>|=+_-]|\d+[.)] )|<(?:/|!--|br|img|p>|http)|\]\(|~~|&#?\w+;|_(?<= _)\w"
)
# What Markdown would take for markup, and people mean as it stands.
_LITERAL = re.compile(
    r"""`[^`\n]+`  # a code span is literal already
    | \\(?![*_\#\[\]()<>.!-])
    | __(?=(?:[A-Z\d]{1,40}|[^\W_]{1,30}_\w{1,30}|init|main|name|call|str|repr|len|iter|new|del
        |eq|dict|class|file|future|all|version|enter|exit|[gs]et(?:item|attr)|hash|slots|pycache
        |tests|proto|attribute|dirname)__ | \w{1,40}__[.(/][\w)])
    | \*(?<=[\w)]\*)\*?(?=[\w(]) | ~(?<!~~)(?!~)
    | >(?<![^\n]>)(?=[\d=]|\ \d{1,9}(?:\.\d+)?\ ?%) | \.(?<=\d{3}\.)(?=\ )
    | :(?<=\b[A-Z]:)\\[\w\\.]* | -(?<=\n-)-(?=\ ?\n)""",
    re.VERBOSE,
)
_CODE = re.compile(r"(<code[^<>]*>)([^<]*)")
_REFERENCE = re.compile(r"&amp;(#\d+;)")
_ALL_BOLD = re.compile(r"\n {0,3}(\*\*?)(\w(?:[^*\n]|\*\w{1,20}\*(?!\*)){0,600}?)\1:? *(?=\n|$)")
_UNDER_QUOTATION = re.compile(r"(\n>.*\n)(?=[^>\n])")
_FORM_HEADING = re.compile(r"\n(?:#{1,6} |\*\*)(.{1,70})(?=\n|$)")
_DESCRIPTION = re.compile(r"""alt=["']([^"'<>]+)|!\[([^\[\]]+)\]""")
_TAG_OR_TARGET = re.compile(r"</?[A-Za-z][^<>]*>|<!--|-->|\]\([^()]*\)|!\[")
_MARKDOWN = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
)


def lines_of(text: str) -> list[Line]:
    if text.startswith("&lt;") and "&lt;/" in text:  # as some exports store a page
        text = html.unescape(text)
    text = "\n" + as_markdown(text)
    if _HTML_PAGE.match(text) and _is_closed(text) and not _MARKDOWN_BLOCK.search(text):
        return html_lines(text, keeps_newlines=False)
    if not _ANY_MARKUP.search(text):
        return [Line(TEXT, single_spaced(line)) for line in text[1:].split("\n")]
    lines: list[Line] = []
    for line in _markdown_lines(text):
        if line.kind is CODE and _has_form_headings(line.text):
            lines += _markdown_lines("\n" + line.text)
        else:
            lines.append(line)
    return lines


def unshown_words(text: str) -> str:
    """For a text that shows no words: what its pictures are called, or else its comments."""
    text = visible(text)
    descriptions = " ".join(first or second for first, second in _DESCRIPTION.findall(text))
    for choice in (descriptions, html.unescape(_TAG_OR_TARGET.sub(" ", text))):
        if any(map(str.isalnum, choice)):
            return " ".join(choice.split())
    return " ".join(re.sub(r"""[<>"'=()!\[\]]""", " ", text).split() or text.split())


def _is_closed(page: str) -> bool:
    """Not so "<div> is too wide", which only names a tag."""
    return "</" in page or "<br" in page or page.count("<") > 2


def _has_form_headings(block: str) -> bool:
    return sum(map(is_label, _FORM_HEADING.findall("\n" + block))) >= 2


def _markdown_lines(text: str) -> list[Line]:
    if "<" in text:
        # A tag that is named in a sentence, as in "List<String>", is never closed.
        closed = _NEEDS_NO_CLOSING | TAGS.intersection(map(str.lower, _CLOSING_TAG.findall(text)))
        text = _OPENING_TAG.sub(
            lambda m: m[0] if (m[1] or "").lower() in closed else "&#60;" + m[0][1:], text
        )
    text = _LITERAL.sub(lambda m: m[0] if m[0][0] == "`" else _as_references(m[0]), text)
    text = _ALL_BOLD.sub(r"\n\n#### \2\n", text)  # forms use a bold line as a heading
    # Mail goes on right under a quoted line, where Markdown would continue the quotation.
    page = _MARKDOWN.html(_UNDER_QUOTATION.sub(r"\1\n", text))
    if "&amp;#" in page:
        page = _CODE.sub(lambda m: m[1] + _REFERENCE.sub(r"&\1", m[2]), page)
    return html_lines(page, keeps_newlines=True)


def _as_references(characters: str) -> str:
    return "".join(f"&#{ord(character)};" for character in characters)
