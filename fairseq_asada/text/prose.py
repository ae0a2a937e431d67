"""Sentences of text that has not been tokenised."""

import re

_END = re.compile(r"""[.?!]["')”’]?\ (?=\S)|[。？！؟।]\ ?""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mrs?|Ms|Dr|Prof|St|Inc|Corp|Co|Ltd|Jr|Sr|No|Nr|Fig|vs|approx|ca|cf|al|bzw|[A-Za-z]"
    r"|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)|^\d\d?)\.$"
)


def split_sentences(paragraph: str) -> list[str]:
    sentences, start = [], 0
    for end in _END.finditer(paragraph):
        mark = end.start() + 1
        if not _ABBREVIATION.search(paragraph[max(start, mark - 8) : mark]):
            sentences.append(paragraph[start : end.end()].rstrip())
            start = end.end()
    return [*sentences, paragraph[start:]] if start < len(paragraph) else sentences
