"""The stretches of a sentence that could stand alone as a title. Cuts fall between phrases."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from fairseq_asada.text import english
from fairseq_asada.text.salience import Word
from fairseq_asada.text.sentences import CLAUSE_ENDS
from fairseq_asada.text.shapes import Shape

_BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_STARTS_A_PHRASE = english.PREPOSITIONS | english.CONJUNCTIONS | english.RELATIVES
_IN_NOUN_PHRASE = english.PREPOSITIONS | english.DETERMINERS | {"and", "'s"}
_LEFT_OUT_OF_HEADLINES = english.ARTICLES | {"its", "their"}
_UBIQUITOUS = 0.5  # a share of documents at which a word tells none of them apart


class Form(Enum):
    QUESTION = "a whole question"
    HOW = "a how or why clause from a statement"
    GOAL = "what the writer is trying to do"
    TROUBLE = "what the writer cannot do"
    CLAUSE = "a statement from its start"
    NOUN_PHRASE = "from the middle of a sentence"


class Opening(NamedTuple):
    form: Form
    positions: Sequence[int]  # in the document, from the opening to the end of its sentence


def openings(words: Sequence[Word], start: int, stop: int) -> Iterator[Opening]:
    asks = words[stop - 1].shape == Shape.QUESTION
    kept = _without_asides(words, start, stop)
    for index, position in enumerate(kept):
        if words[position].shape >= Shape.FUNCTION:
            before = [words[p].folded for p in kept[max(0, index - 3) : index]]
            if form := _form(words[position], before, asks):
                yield Opening(form, kept[index:])
    commas = [index for index, position in enumerate(kept) if words[position].folded == ","]
    if not asks and len(commas) > 1 and 1 < commas[0] < 8:  # "X, a maker of Y, bought Z"
        subject, predicate = kept[: commas[0]], kept[commas[1] + 1 :]
        if words[subject[0]].shape > Shape.FUNCTION or words[subject[0]].folded in english.ARTICLES:
            yield Opening(Form.CLAUSE, subject + predicate)


def _form(word: Word, before: list[str], asks: bool) -> Form | None:
    previous = before[-1] if before else ","
    opens = previous in CLAUSE_ENDS or previous in english.CONJUNCTIONS
    if word.folded in english.TROUBLE_WORDS and english.WRITER.intersection(before[-2:]):
        return Form.TROUBLE
    if word.shape == Shape.FUNCTION:
        if word.folded in ("how", "why"):
            return Form.QUESTION if asks else Form.HOW
        if word.folded == "to" and previous in english.GOAL_WORDS:
            return None if english.NEGATIONS.intersection(before) else Form.GOAL
        inverts = word.folded in english.QUESTION_WORDS or word.folded in english.AUXILIARIES
        return Form.QUESTION if asks and opens and inverts else None
    if english.NEGATIONS.intersection(before):  # cutting it off would reverse the meaning
        return None
    if not before or (len(before) == 1 and previous in english.ARTICLES):
        return Form.CLAUSE
    if previous in english.DETERMINERS or (previous in english.PREPOSITIONS and previous != "to"):
        return Form.NOUN_PHRASE
    return Form.CLAUSE if previous in ("that", ":") and not asks else None


def _without_asides(words: Sequence[Word], start: int, stop: int) -> list[int]:
    """Positions, less quotation marks and what brackets hold, unless that opens the sentence."""
    kept: list[int] = []
    position = start
    while position < stop:
        token = words[position].folded
        if token in _BRACKETS:
            ends = (p for p in range(position, stop) if words[p].folded == _BRACKETS[token])
            end = next(ends, position)
            kept += range(position + 1, end) if position == start else ()
            position = end
        elif token not in '"“”' and not (token[0] == "<" and token[-1] == ">" and kept):
            kept.append(position)
        position += 1
    return kept


def growing(words: Sequence[Word], opening: Opening) -> Iterator[tuple[int, float | None]]:
    """Each next position of the title, and how abrupt it would be to stop there: None if too."""
    form, positions = opening
    is_headline = form is Form.CLAUSE and words[positions[-1]].shape != Shape.QUESTION
    skipped = False
    for index, position in enumerate(positions):
        word = words[position]
        following = words[positions[index + 1]] if index + 1 < len(positions) else None
        if word.shape == Shape.LONG or word.shape < Shape.PUNCTUATION or word.folded in (";", ":"):
            return
        in_phrase = word.shape > Shape.FUNCTION or word.folded in _IN_NOUN_PHRASE
        if form is Form.NOUN_PHRASE and not in_phrase:
            return
        skipped = is_headline and _headline_omits(word, following, skipped)
        if not skipped:
            yield position, _abruptness(word, following)


def _headline_omits(word: Word, following: Word | None, after_omission: bool) -> bool:
    if word.shape > Shape.FUNCTION:
        return word.share > _UBIQUITOUS
    if word.folded in ("it", "that", "they"):  # as in "said it"
        return after_omission
    if word.folded in ("has", "have", "had", "is", "are", "was", "were", "been"):
        return following is not None and following.folded.endswith(("ed", "ing", "been"))
    return word.folded in _LEFT_OUT_OF_HEADLINES


def _abruptness(word: Word, following: Word | None) -> float | None:
    if following is None or following.shape < Shape.PUNCTUATION:
        return 0.0 if word.shape >= Shape.FUNCTION else None
    if word.shape <= Shape.FUNCTION or word.folded in english.DANGLING or following.folded == "'s":
        return None
    if following.folded in CLAUSE_ENDS:
        return 0.5
    if following.folded in _STARTS_A_PHRASE:
        return 2.0 if following.folded in ("of", "to", "than") else 1.0
    return None
