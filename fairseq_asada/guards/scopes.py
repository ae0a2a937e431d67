"""The words of an English sentence that it does not assert: those denied, supposed or doubted."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from fairseq_asada.text.english import FUNCTION_WORDS
from fairseq_asada.text.words import root, roots_of, words_of


class Mood(Enum):
    DENIED = auto()  # "is not safe"
    THWARTED = auto()  # "cannot log in", which a title may also put as "how to log in"
    SUPPOSED = auto()  # "if the test fails"
    CONTINGENT = auto()  # "we will roll back", when the sentence has a condition
    DOUBTED = auto()  # "may be shut down"


class Scope(NamedTuple):
    mood: Mood
    roots: tuple[str, ...]  # of its content words, in order


_THWARTED = r"""can'?t|can\ ?not|couldn'?t|could\ not
    |(?:unable|impossible|fail(?:s|ed|ing|ure)?|no\ way
      |(?:not|n't)\ (?:been?\ )?(?:able|possible))\ to"""
_DENIED = r"""(?<!\bor\ )not(?!\ (?:only|just)\b)|no(?![.,]|\ (?:matter|doubt)\b)|never|nobody|none
    |nothing|nowhere|neither|nor|without|hardly|barely|except|instead\ of|rather\ than|avoid
    |(?:do|does|did|is|are|was|were|has|have|had|wo|would|should|must|need|ai)n'?t
    |den(?:y|ies|ied)(?=,|\ \w)(?!\ (?:for|to|when|error)\b|\ on\ (?!\w+day))|rule[sd]?\ out
    |(?:(?:refus|declin)(?:e[sd]?|ing)|yet|forg[eo]ts?|neglected|forbidden|unwilling)\ to
    |(?:false|untrue|myth|wrong|wrongly)\ (?:that|to\ say)|(?:falsely|wrongly)(?=\ \w+\ \w)
    |(?:reject|dismiss|disput)\w+(?=\ (?:\w+\ )?(?:claim|report|rumou?r|suggestion|allegation))
    |(?:stop(?:s|ped)?|ceased|quit|against)(?=\ \w+ing\b)|(?:almost|nearly)(?=\ \w+ed\b)
    |(?:cleared|acquitted|free)\ of|(?:banned|barred|prohibited|free|far)\ from|^few
    |prevent(?:s|ed)|lack(?:s|ed|ing)?|negative\ for"""
_DOUBTED = r"""(?<!\bin\ )(?<!\bof\ )(?<!\d\ )may(?!\ \d)|might|maybe|perhaps|possibly|whether
    |(?<=\w\w\w\ )(?<!\byou\ )could(?!\ (?:i|you|we|some\w+|any\w+)\b)|considering(?=\ \w+ing\b)
    |alleged(?:ly)?|reportedly|supposedly|rumou?r(?:s|ed)?|unlikely|unclear|doubts?
    |suspect(?:s|ed)?|accused\ of|charged\ with(?=\ \w+ing\b)"""
_CONDITION = r"""if|unless|provid(?:ed|ing)\ that|as\ long\ as|in\ case|assuming|subject\ to
    |only\ (?:after|when|once)|on\ condition|^(?:should|were|had)(?=\ [^?]+,[^?]+$)"""
_MARK = re.compile(
    rf"\b(?:(?:(?P<THWARTED>{_THWARTED})|(?P<DENIED>{_DENIED})|(?P<DOUBTED>{_DOUBTED})"
    rf"|(?P<SUPPOSED>{_CONDITION}))\b(?!-)"
    r"|non[- ](?P<prefixed>\w+)|(?P<freed>\w+)-free\b)",
    re.VERBOSE,
)
_ASIDE = re.compile(r", [^,]{1,40},")  # as in "do not, under any circumstances, delete"
CLAUSE_END = re.compile(
    r""",(?!\S|(?:\ [\w-]+,?){1,4}?\ n?or\ )|[;:()](?!\S)|\ [-–—(]
    |\b(?:but|because|when|whenever|after|before|since|although|though|so|until|while|if|unless
    |which|however|except|despite|then|even
    |and(?=\ (?:i|we|it|he|she|they|the|all|there|is|was|are|were|has|have|will|now|\w+ed)\b))\b""",
    re.VERBOSE,
)
# "It would be nice if", "I wonder if" and "even if" set no condition.
_NO_CONDITION = re.compile(
    r"\b(?:nice|great|good|helpful|useful|cool|awesome|better|love|like|appreciated?|grateful|know"
    r"|check|see|ask(?:ed|ing)?|wonder(?:ed|ing)?|sure|tell|even|as|sorry)\b[\w ]{0,12}$"
)
_FUTURE = re.compile(r"\b(?:will|shall|would|must|should|can|may|going to)\b|'ll\b")
# "It crashes if I save" tells what does happen, and "the match is cancelled if it rains" does not.
_PASSIVE = re.compile(r"\b(?:is|are)(?= \w+ed\b)")
_WRITER = re.compile(r" (?:i|we|you)\b")
_ONLY = re.compile(r"\bonly\b")
# Not knowing how denies nothing.
_KNOWING = roots_of("know understand figure idea clue remember familiar expert mind care")
_VOUCHING = roots_of("confirm prove say show verify establish believe guarantee promise conclude")
_SKIPPED = roots_of(
    "longer more yet even ever really always still seem appear currently actually quite properly"
)
_TRAILING_DENIAL = re.compile(
    r"\b(?:(?:is|are|was|were|proved|(?:has|have) been|turned out(?: to be)?)(?: \w+ly)?"
    r"(?:(?: not|n't) (?:true|correct|the case)| (?:false|untrue|unfounded|baseless|fake|denied"
    r"|disproved|debunked|ruled out|an? (?:myth|hoax|lie|rumou?r|false alarm)))"
    r"|(?P<falsely>falsely|wrongly) \w+)\W*$"
)
_MAX_MARKS, _MAX_SCOPE = 12, 300  # in a sentence; characters


@lru_cache(maxsize=1024)
def scopes_of(sentence: str) -> tuple[Scope, ...]:
    sentence = sentence.lower().replace("’", "'")
    marks = islice(_MARK.finditer(sentence), _MAX_MARKS)
    scopes = [scope for mark in marks for scope in _opened_by(mark, sentence)]
    denial = _TRAILING_DENIAL.search(sentence, max(0, len(sentence) - 50))
    if denial and (denial["falsely"] or re.search(r" (?:that|of) |\. ", sentence)):
        scopes.append(Scope(Mood.DENIED, _roots(sentence[: denial.start()])))
    return tuple(scope for scope in scopes if scope.roots)


def _opened_by(mark: re.Match[str], sentence: str) -> Iterator[Scope]:
    if word := mark["prefixed"] or mark["freed"]:
        yield Scope(Mood.DENIED, _roots(word))
        return
    mood, start = Mood[mark.lastgroup or ""], mark.end()
    if aside := _ASIDE.match(sentence, start):
        start = aside.end()
    end = CLAUSE_END.search(sentence, start + 1, start + _MAX_SCOPE)
    stop = end.start() if end else start + _MAX_SCOPE
    before, scoped, after = sentence[: mark.start()], sentence[start:stop], sentence[stop:]
    roots = _roots(scoped)
    if mood is Mood.SUPPOSED:
        if _NO_CONDITION.search(before[-30:]):
            return
        yield Scope(Mood.CONTINGENT, _contingent(mark[0], scoped, f"{before} {after}"))
    elif not roots and mood is not Mood.DOUBTED:  # "I tried to print, but could not"
        roots = _roots(before)[-2:]
    elif mood is Mood.THWARTED and roots[0] in _VOUCHING:
        mood = Mood.DENIED  # all that could not be confirmed is unasserted
    if not roots or roots[0] not in _KNOWING or "know that" in scoped:
        yield Scope(mood, roots)


def _contingent(conjunction: str, condition: str, main: str) -> tuple[str, ...]:
    """The roots of the main clause that hold only under the condition, its verb first."""
    verb = _FUTURE.search(main) or (not _WRITER.match(condition) and _PASSIVE.search(main))
    if verb:
        return _roots(main[verb.end() :])
    return _roots(main)[::-1] if conjunction != "if" or _ONLY.search(main) else ()


def _roots(text: str) -> tuple[str, ...]:
    roots = (root(word) for word in words_of(text) if word not in FUNCTION_WORDS)
    return tuple(each for each in roots if each not in _SKIPPED)
