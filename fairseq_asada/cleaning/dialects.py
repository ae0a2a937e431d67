"""Rewrites the markup of trackers, forums and chat services as Markdown.

Every repeat in these patterns is bounded or stops at its own opening mark, so they take linear time.
"""

import re
import unicodedata

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}[A-Za-z]|_x000[9BCD]_"
    r"|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff\ud800-\udfff\uffff]"
)
_THOUGHT_TAG = re.compile(r"<(/?)(?:think|thinking|thought|reasoning|scratchpad)>", re.I)

_WIKI = re.compile(
    r"^h[1-6]\. |\{(?:code|noformat|panel|color|quote)[:}]|\[~|^\|\||\{\{\{|'''|^={1,4} \w", re.M
)
_WIKI_RULES = [
    (r"\{(?:code|noformat)(?::[^{}\n]*)?\}|\{\{\{|\}\}\}", "\n```\n"),
    (r"\{quote\}([^{}]*)\{quote\}", lambda m: "\n\n> " + m[1].replace("\n", "\n> ") + "\n\n"),
    (r"\{(?:panel|quote|info|note|warning|tip|expand)(?::[^{}\n]*)?\}", "\n"),
    (r"\{(?:color|anchor)(?::[^{}\n]*)?\}|\{[*_+-]\}|\[~[^\[\]\n]*\]", ""),
    (r"^ ?[#*]+ ", "- "),
    (r"^h[1-6]\. ", "\n## "),
    (r"^={1,4} ([^=\n]+)=*$", r"\n## \1"),
    (r"^bq\. ", "> "),
    (r"(?<!\S)-(\w[^\n-]{0,80}\w)-(?![^\s.,])", r"~~\1~~"),
    (r"(?<!\S)\+(\w[^\n+]{0,80}\w)\+(?![^\s.,])", r"\1"),
    (r"(?<!\S)\((?:[x/!?iyn]|on|off)\)(?!\S)", ""),
    (r"'''", "**"),
]
# These are plain enough to be taken for markup wherever they stand. Each has a cheap sign.
_RULES = [
    ("{{", r"\{\{([^{}\s][^{}\n]*)\}\}", r"`\1`"),
    ("|", r"\[([^\[\]|\n]*)\|(?:https?:|mailto:)[^\[\]\n]*\]", r"\1"),
    ("!", r"![\w ./:%-]{1,200}\.(?:png|jpe?g|gif)(?:\|[^!\n]{0,80})?!", ""),
    ("<", r"<(?:https?:|mailto:|#|!)[^<>|\s]*\|([^<>\n]*)>", r"\1"),
    ("<", r"<(?:[@#][!&]?[A-Z\d]+(?:\|[^<>\n]*)?|!(?:here|channel|everyone)|a?:\w+:\d+)>", ""),
    (":", r"(?<![^\s(])(?::(?:[a-z][a-z\d_+-]{0,30}|[+-]1|100):)+(?![\w:])", ""),
    ("[/", r"(?i)\[/?code(?:=[^\[\]\n]*)?\]", "\n```\n"),
    ("[/", r"(?i)\[quote(?:=[^\[\]\n]*)?\]", "\n\n<blockquote>"),
    ("[/", r"(?i)\[/quote\]", "</blockquote>\n\n"),
    ("[/", r"(?i)\[img\][^\[\]]*|\[/?(?:[biu*]|url|img|color|size|font|list)(?:=[^\[\]\n]*)?\]", ""),
    ("[", r"(?i)\[(?:cid|image):[^\[\]\n]*\]", ""),
]
_COMPILED_WIKI_RULES = [(re.compile(pattern, re.M), new) for pattern, new in _WIKI_RULES]
_COMPILED_RULES = [(sign, re.compile(pattern), new) for sign, pattern, new in _RULES]


def as_markdown(text: str) -> str:
    text = "\n".join(_INVISIBLE.sub("", text).splitlines())
    text = _without_thoughts(unicodedata.normalize("NFC", text))
    if "```" not in text and _WIKI.search(text):
        for pattern, replacement in _COMPILED_WIKI_RULES:
            text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    for sign, pattern, replacement in _COMPILED_RULES:
        if sign in text:
            text = pattern.sub(replacement, text)
    return text


def _without_thoughts(text: str) -> str:
    """A language model's notes to itself. Some servers leave out the opening tag."""
    pieces = _THOUGHT_TAG.split(text)  # text, "/" or "", text, ...
    following_tags = [*pieces[1::2], ""]
    kept = [piece for piece, tag in zip(pieces[::2], following_tags, strict=True) if tag != "/"]
    return " ".join(kept)
