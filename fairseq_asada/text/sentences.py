"""Sentences and clauses of a tokenised document."""

from collections.abc import Sequence

from fairseq_asada.text.tokenizer import BREAK

SENTENCE_ENDS = frozenset([".", "?", "!", "...", "…", "。", "？", "！", BREAK])
CLAUSE_ENDS = frozenset([",", ";", ":", "-", "--", "–", "—"])
QUESTION_MARKS = frozenset("?？")

Span = tuple[int, int]


def sentence_spans(tokens: Sequence[str]) -> list[Span]:
    """(start, stop) of each sentence, with its closing mark and without paragraph breaks."""
    spans, start = [], 0
    for position in [i for i, token in enumerate(tokens) if token in SENTENCE_ENDS]:
        if position > start:
            if _ends_abbreviation(tokens, position):
                continue
            spans.append((start, position + (tokens[position] != BREAK)))
        start = position + 1
    if start < len(tokens):
        spans.append((start, len(tokens)))
    return spans


def _ends_abbreviation(tokens: Sequence[str], position: int) -> bool:
    """As in "Acme Inc. said": a short capitalised word, a full stop, then lower case."""
    if tokens[position] != "." or position + 1 == len(tokens):
        return False
    before = tokens[position - 1]
    return len(before) <= 4 and before.istitle() and tokens[position + 1].islower()


def sentences(tokens: Sequence[str]) -> list[list[str]]:
    return [list(tokens[start:stop]) for start, stop in sentence_spans(tokens)]


def clauses(tokens: Sequence[str]) -> list[list[str]]:
    found: list[list[str]] = []
    for sentence in sentences(tokens):
        found.append([])
        for token in sentence:
            if token in CLAUSE_ENDS:
                found.append([])
            else:
                found[-1].append(token)
    return [clause for clause in found if clause]
