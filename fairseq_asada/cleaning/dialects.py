"""Rewrites the markup of trackers, forums and chat services as Markdown.

Every repeat in these patterns is bounded or stops at its own opening mark, to take linear time.
Those that run on every document start with a literal, which the engine finds fastest.
"""

import re
import unicodedata
from collections.abc import Callable

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff\ud800-\udfff\ufffe\uffff]"
    r"(?:(?<=\x1b)\[[\d;]{0,20}[A-Za-z])?"
)
_EXCEL_ESCAPE = re.compile(r"_x000([9A-D])_\n?")
_THOUGHT_TAG = re.compile(r"<(/?)(?:think|thinking|thought|reasoning|scratchpad)>", re.I)
_FENCE = "```"
_LANGUAGE = re.compile(r" ?[\w+#-]{0,20} *\n")

_WIKI = re.compile(
    r"\n(?:h[1-6]\. |bq\. |\|\||={1,4} \w[^\n=]{0,80} =|'''\w[^\n']{0,80}''')"
    r"|\{(?:(?:code|noformat|panel|color|quote)[:}]|\{\{)|\[~"
)
_WIKI_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\{\{\{([^{}\n]+)\}\}\}", r"`\1`"),
    (r"\{(?:code|noformat)(?::[^{}\n]*)?\}|\{\{\{(?:\n?#!\w+)?|\}\}\}", "\n```\n"),
    (r"\{quote\}([^{}]*)\{quote\}", lambda m: "\n\n> " + m[1].replace("\n", "\n> ") + "\n\n"),
    (r"\{(?:panel|quote|info|note|warning|tip|expand)(?::[^{}\n]*)?\}|\[\[BR\]\]", "\n"),
    (r"\{(?:color|anchor)(?::[^{}\n]*)?\}|\{[*_+-]\}|\[~[^\[\]\n]*\]|\[\[Image[^\[\]]*\]\]", ""),
    (r"\[https?://[^\s\[\]]+ ([^\[\]\n]+)\]", r"\1"),
    (r"^ ?[#*]+ ", "- "),
    (r"^h[1-6]\. ", "\n## "),
    (r"^={1,4} ([^=\n]+)=*$", r"\n## \1"),
    (r"^bq\. ", "> "),
    (r"^\|\|.*", ""),
    (r"(?<!\S)-([^\W\d]{2}[^\n-]{0,80}\w)-(?![^\s.,])", r"~~\1~~"),
    (r"(?<!\S)\+([^\W\d][^\n+]{0,80}\w)\+(?![^\s.,])", r"\1"),
    (r"(?<!\S)@([\w.:#()/-]{1,80})@(?!\w)", r"`\1`"),
    (r"(?<!\S)\([/!?iy]\)(?!\S)", ""),
    (r"'''", "**"),
]
# These are plain enough to be taken for markup wherever they stand. Each has a cheap sign.
_RULES = [
    ("{{", r"\{\{([^{}\s][^{}\n]*)\}\}", r"`\1`"),
    ("|", r"\[([^\[\]|\n]*)\|(?:https?:|mailto:)[^\[\]\n]*\]", r"\1"),
    ('":http', r'"([^"\n]{1,100})":https?://\S*[\w/]', r"\1"),
    ("!", r"![\w./:%-][\w ./:%-]{0,200}\.(?:png|jpe?g|gif)(?:\|[^!\n]{0,80})?!", ""),
    ("|", r"<(?:https?:|mailto:|#|!)[^<>|\s]*\|([^<>\n]*)>", r"\1"),
    ("<", r"<(?:[@#][!&]?[A-Z\d]+(?:\|[^<>\n]*)?|!(?:here|channel|everyone)|a?:\w+:\d+)>", ""),
    (
        ":",
        r":(?<![^\s(]:)(?:[a-z][a-z\d_+-]{0,30}:|[+-]1:|100:)(?::[\w+-]{1,30}:){0,9}(?![\w:])",
        "",
    ),
    ("[/", r"(?i)\[/?code(?:=[^\[\]\n]*)?\]", "\n```\n"),
    ("[/", r"(?i)\[quote(?:=[^\[\]\n]*)?\]", "\n\n<blockquote>"),
    ("[/", r"(?i)\[/quote\]", "</blockquote>\n\n"),
    ("[/", r"(?i)\[([biu])\]([^\[\]]*)\[/\1\]", r"\2"),
    ("[/", r"(?i)\[img\][^\[\]]*|\[/?(?:\*|url|img|color|size|font|list)(?:=[^\[\]\n]*)?\]", ""),
    ("[", r"\[(?:cid|[Ii]mage):[^\[\]\n]*\]", ""),
]
_COMPILED_RULES = [(sign, re.compile(pattern), new) for sign, pattern, new in _RULES]


def as_markdown(text: str) -> str:
    text = _without_thoughts(visible(text))
    if _FENCE not in text and _WIKI.search("\n" + text):
        for wiki_pattern, wiki_replacement in _WIKI_RULES:
            text = re.sub(wiki_pattern, wiki_replacement, text, flags=re.M)
    for sign, pattern, replacement in _COMPILED_RULES:
        if sign in text:
            text = pattern.sub(replacement, text)
    return _with_fences_apart(text) if _FENCE in text else text


def visible(text: str) -> str:
    """Without control characters, and with one kind of line break."""
    if "_x000" in text:
        text = _EXCEL_ESCAPE.sub(lambda escape: " " if escape[1] == "9" else "\n", text)
    if r"\n\n" in text and "\n" not in text and r" \n" not in text:  # escaped twice on export
        text = text.replace(r"\n", "\n")
    text = "\n".join(text.splitlines())
    if not text.replace("\n", "").isprintable():
        text = _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", text)


def _without_thoughts(text: str) -> str:
    """A language model's notes to itself. Some servers leave out the opening tag."""
    if "</" not in text:
        return text.removeprefix("<think>")
    pieces = _THOUGHT_TAG.split(text)  # text, "/" or "", text, ...
    following_tags = [*pieces[1::2], ""]
    kept = [piece for piece, tag in zip(pieces[::2], following_tags, strict=True) if tag != "/"]
    return " ".join(kept)


def _with_fences_apart(text: str) -> str:
    """Chat services let a block start and end within a line, and Markdown does not."""
    pieces = text.split(_FENCE)
    if len(pieces) % 2 == 0 or _FENCE + "`" in text:
        return text
    for index in range(1, len(pieces), 2):
        code = pieces[index]
        if "\n" in code:
            language = _LANGUAGE.match(code)
            pieces[index] = f"\n\n```\n{code[language.end() if language else 0 :]}\n```\n"
        else:
            pieces[index] = _FENCE + code + _FENCE
    return "".join(pieces)
