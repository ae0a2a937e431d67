"""The words of an English sentence that it does not assert: those denied, supposed or doubted."""

import re
from enum import Enum, auto
from functools import lru_cache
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


_THWARTED = r"""can['’]?t|can\ ?not|couldn['’]?t|could\ not
    |(?:unable|impossible|fail(?:s|ed|ing|ure)?|no\ way
      |(?:not|n['’]t)\ (?:been?\ )?(?:able|possible))\ to"""
_DENIED = r"""(?<!\bor\ )not(?!\ (?:only|just)\b)|no(?![.,]|\ (?:matter|doubt)\b)|never|nobody|none
    |nothing|nowhere|neither|nor|without|hardly|\w+n['’]t|(?:do|does|did|is|wo)nt|instead\ of
    |rather\ than|den(?:y|ies|ied)(?=\ \w)(?!\ (?:for|on|to|when|error)\b)|rule[sd]?\ out|avoid
    |(?:(?:refus|declin)(?:e[sd]?|ing)|yet|forg[eo]ts?|neglected|forbidden|unwilling)\ to
    |(?:false|untrue|myth|wrong)\ (?:that|to\ say)|(?:stop(?:s|ped)?|ceased|quit)(?=\ \w+ing\b)
    |prevent(?:s|ed)|lack(?:s|ed|ing)?|negative\ for|free\ (?:of|from)|far\ from|barely"""
_DOUBTED = r"""(?-i:may)(?!\ \d)|might|maybe|perhaps|possibly|alleged(?:ly)?|reportedly|supposedly
    |rumou?r(?:s|ed)?|unlikely|unclear|doubts?|suspect(?:s|ed)?|whether"""
_CONDITION = r"if|unless|provided\ that|as\ long\ as|in\ case|assuming"
_MARK = re.compile(
    rf"\b(?:(?P<THWARTED>{_THWARTED})|(?P<DENIED>{_DENIED})|(?P<DOUBTED>{_DOUBTED})"
    rf"|(?P<SUPPOSED>{_CONDITION}))\b(?!-)",
    re.VERBOSE | re.I,
)
_CLAUSE_END = re.compile(
    r"""[,;:()](?!\S)|\ [-–—(]|\b(?:but|because|when|whenever|after|before|since|although|though|so
    |until|while|if|unless|which|however|except|despite|then|even
    |and(?=\ (?:i|we|it|he|she|they|the|there|is|was|are|were|has|have|will|now|\w+ed)\b))\b""",
    re.VERBOSE | re.I,
)
# "It would be nice if", "I wonder if" and "even if" set no condition.
_NO_CONDITION = re.compile(
    r"\b(?:nice|great|good|helpful|useful|cool|awesome|better|love|like|appreciated?|grateful|know"
    r"|check|see|ask(?:ed|ing)?|wonder(?:ed|ing)?|sure|tell|even|as|sorry)\b[\w ]{0,12}$",
    re.I,
)
_FUTURE = re.compile(r"\b(?:will|shall|would|must|should|can|may|going to)\b|'ll\b", re.I)
_ONLY = re.compile(r"\bonly\b", re.I)
# Not knowing a thing denies nothing of it.
_KNOWING = roots_of("know understand figure idea clue remember familiar expert mind care")
_VOUCHING = roots_of("confirm prove say show verify establish believe guarantee promise conclude")
_SKIPPED = roots_of(
    "longer more yet even ever really always still seem appear currently actually quite properly"
)
_TRAILING_DENIAL = re.compile(
    r"\b(?:is|are|was|were|proved|(?:has|have) been|turned out(?: to be)?) (?:\w+ly )?"
    r"(?:false|untrue|not (?:true|correct)|unfounded|baseless|fake|denied|disproved|debunked"
    r"|ruled out|an? (?:myth|hoax|lie|rumou?r|false alarm))\W*$"
)


@lru_cache(maxsize=1024)
def scopes_of(sentence: str) -> tuple[Scope, ...]:
    scopes = []
    for mark in _MARK.finditer(sentence):
        mood = Mood[mark.lastgroup or ""]
        end = _CLAUSE_END.search(sentence, mark.end() + 1)
        stop = end.start() if end else len(sentence)
        roots = _roots(sentence[mark.end() : stop])
        if mood is Mood.THWARTED and roots and roots[0] in _VOUCHING:
            mood = Mood.DENIED  # all that could not be confirmed is unasserted
        if mood is Mood.SUPPOSED:
            if _NO_CONDITION.search(sentence[max(0, mark.start() - 30) : mark.start()]):
                continue
            main = f"{sentence[: mark.start()]} {sentence[stop:]}"
            if verb := _FUTURE.search(main):
                scopes.append(Scope(Mood.CONTINGENT, _roots(main[verb.end() :])))
            elif mark[0].lower() != "if" or _ONLY.search(sentence[: mark.start()]):
                scopes.append(Scope(Mood.CONTINGENT, _roots(main)[::-1]))
        elif not roots and mood is not Mood.DOUBTED:  # "I tried to print, but could not"
            roots = _roots(sentence[: mark.start()])[-2:]
        if not roots or roots[0] not in _KNOWING:
            scopes.append(Scope(mood, roots))
    denial = _TRAILING_DENIAL.search(sentence, max(0, len(sentence) - 50))
    if denial and (" that " in sentence or " of " in sentence):
        scopes.append(Scope(Mood.DENIED, _roots(sentence[: denial.start()])))
    return tuple(scope for scope in scopes if scope.roots)


def _roots(text: str) -> tuple[str, ...]:
    roots = (root(word) for word in words_of(text) if word not in FUNCTION_WORDS)
    return tuple(each for each in roots if each not in _SKIPPED)
