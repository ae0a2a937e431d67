"""What the steps of cleaning ask about a line's words."""

import re

from fairseq_asada.text.english import FUNCTION_WORDS

_DENIAL = re.compile(
    r"""\b(?:no|not|non|never|none|nobody|nothing|neither|nor|without|cannot|unable|avoid|except
        |unsupported|unsafe|forbidden|prohibited|rejected|denied|out\ of\ scope|dont|cant|doesnt
        |nicht|kein\w*|nie|pas|jamais|nunca|não|niet|не|нет)\b | n['’]t\b | [不没無无未] | ない""",
    re.VERBOSE,
)
_PROMISES_MORE = FUNCTION_WORDS | {"never", "nicht", "pas", "не"}
WRAPPED = 45  # characters in a line that may have been broken to fit


def denies(text: str) -> bool:
    """Dropping such words could turn what is left into its opposite."""
    return bool(_DENIAL.search(text.lower()))


def count_words(text: str) -> int:
    """A script without spaces has about a word to two characters."""
    if is_unspaced(text):
        return (len(text) + 1) // 2
    return text.count(" ") + 1 if text else 0


def single_spaced(line: str) -> str:
    is_so_already = line.isascii() and "  " not in line and "\t" not in line
    return line.strip() if is_so_already else " ".join(line.split())


def cut(text: str, limit: int) -> str:
    """At a space where there is one, since half of a number or of a key would mislead."""
    if len(text) <= limit:
        return text
    return text[: limit + 1].rpartition(" ")[0] or text[:limit]


def is_unspaced(text: str) -> bool:
    """Whether a good part of the text is in a script such as Chinese, Japanese or Thai."""
    if text.isascii():
        return False
    head = text[:80]
    return sum(c >= "\u0e00" and c.isalpha() for c in head) > 0.25 * len(head)


def is_written(text: str) -> bool:
    """Whether the text has a sentence's ending or its grammar, as a row of values has not."""
    if text[-1] in ".?!。？！" or is_unspaced(text):
        return True
    return sum(word in FUNCTION_WORDS for word in text[:300].lower().split()) >= 2


def is_unfinished(line: str) -> bool:
    """Whether the line ends in a word that promises another."""
    return line.rpartition(" ")[2].lower() in _PROMISES_MORE
