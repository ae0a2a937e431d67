"""Sentences of text that has not been tokenised."""

import re

_END = re.compile(r"""[.?!。？！؟।](?:(?<=[.?!])["')”’]? (?=\S)|(?<![.?!])[」』”）。？！]* ?)""")
_ABBREVIATIONS = frozenset(
    "Mr Mrs Ms Dr Prof St Inc Corp Co Ltd Jr Sr Nr Fig vs approx ca cf al bzw Gov Sen Rep Gen "
    "Jan Feb Aug Sep Sept Oct Nov Dec eg ie Eg Sq Ft Bros Dept".split()
)


def split_sentences(paragraph: str) -> list[str]:
    sentences, start = [], 0
    for end in _END.finditer(paragraph):
        if end[0] != ". " or not _abbreviates(paragraph, start, end.start()):
            sentences.append(paragraph[start : end.end()].rstrip())
            start = end.end()
    return [*sentences, paragraph[start:]] if start < len(paragraph) else sentences


def _abbreviates(paragraph: str, start: int, stop: int) -> bool:
    """Whether the full stop at ``stop`` belongs to its word, or to the number of a list item."""
    word = paragraph[max(start, stop - 8) : stop].rpartition(" ")[2].rpartition(".")[2].lstrip("(")
    if word.isdigit():
        return stop - start <= 2
    if word == "No":
        return paragraph[stop + 2].isdigit()
    return word in _ABBREVIATIONS or (len(word) == 1 and word.isalpha())
