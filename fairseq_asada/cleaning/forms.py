"""Reads a form: which lines are its own questions, and what part each answer plays."""

import re
from collections.abc import Iterator
from enum import IntEnum

from fairseq_asada.cleaning.lines import Kind, Line
from fairseq_asada.text.english import FUNCTION_WORDS


class Part(IntEnum):
    """In the order in which the parts tell what a document is about."""

    MATTER = 0
    UNLABELLED = 1
    EXPECTED = 2
    DETAIL = 3
    SETTING = 4


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The first set that a heading has a word of decides its part.
_PART_WORDS = [
    (
        Part.SETTING,
        _words(
            "checklist checks prerequisites preflight existing searched duplicates conduct terms "
            "agreement acknowledgements willing contact type priority severity"
        ),
    ),
    (Part.EXPECTED, _words("expected expect expectation expecting should acceptance")),
    (
        Part.DETAIL,
        _words(
            "steps reproduce reproduction repro reproducer reproducible replicate additional "
            "alternatives workaround logs log output screenshots screenshot attachments notes else "
            "example traceback trace stack tested testing references"
        ),
    ),
    (
        Part.MATTER,
        _words(
            "description describe summary problem issue bug actual actually current observed "
            "happened happens happening wrong question request feature proposal suggestion "
            "overview tl dr message solution idea enhancement story"
        ),
    ),
    (
        Part.SETTING,
        _words(
            "version versions environment env system os platform browser browsers device hardware "
            "configuration config setup installation component components operating url website "
            "name email phone category product affected labels assignee reporter agent"
        ),
    ),
]
FORM_WORDS = frozenset().union(*(words for _, words in _PART_WORDS)) | _words(
    "behavior behaviour result results outcome details detail detailed information info context "
    "background motivation impact relevant related please provide like you'd you've see added "
    "considered other anything minimal code error errors report possible proposed suggested fix "
    "use case cases step changes change new brief short user further more comments instead "
    "facing experiencing trying try tried get got want need know pull readiness submission links "
    "extra reason why list optional required applicable status resolution goal scope explain"
)
_WORD = re.compile(r"[^\W\d_][\w']*")
_LABEL = re.compile(r"(?:\d\. )?([^:：?]{2,60})(?:[:：]|(?<=\w)\?)(?: |$)")
_CHECK_BOX = re.compile(r"\[[ xX✓]?\] |[☐☑☒]")
_NO_ANSWER = re.compile(r"(?:no response|n/?a|none|yes|no|not applicable|tbd|todo)\.?", re.I)
_ADDRESSES_READER = re.compile(r"\b(?:you|your|please)\b", re.I)
_MIN_HEADINGS = 3  # so many make a form, whatever they say
_MIN_ANSWER_WORDS = 4


def with_parts(lines: list[Line]) -> Iterator[tuple[Part, Line]]:
    """Each line with the part of the form that it is in. The form's own lines become furniture."""
    headings = sum(line.kind is Kind.HEADING for line in lines)
    part, first = Part.UNLABELLED, True
    answering = False
    for line in lines:
        kind, text = line
        if not text or kind in (Kind.CODE, Kind.QUOTE, Kind.FURNITURE):
            yield part, line
            continue
        if _CHECK_BOX.match(text) or _NO_ANSWER.fullmatch(text):
            yield part, Line(Kind.FURNITURE, text)
            continue
        label = _LABEL.match(text)
        if label and label.end() < len(text) and _is_label(label[1]):
            part, answering = _part(label[1]), False
            line = Line(Kind.ITEM, text[label.end() :])
            yield part, line if _says_much(line.text, part) else Line(Kind.FURNITURE, text)
            part = Part.UNLABELLED if part is Part.SETTING else part
        elif _is_heading(line, is_form=headings >= _MIN_HEADINGS, is_first=first):
            part, answering = _part(text), True
            yield part, Line(Kind.FURNITURE, text)
        else:
            is_choice = answering and not _says_much(text, part)
            yield part, Line(Kind.FURNITURE, text) if is_choice else line
        first = False


def _is_heading(line: Line, is_form: bool, is_first: bool) -> bool:
    """False for a heading in the author's own words, which may be the best title there is."""
    text = line.text
    if line.kind is not Kind.HEADING:
        return len(text) <= 70 and text[-1] not in ".!" and _is_label(text)
    if _is_label(text, 0.5) or _ADDRESSES_READER.search(text) or text.endswith(":"):
        return True
    return is_form and not (is_first and text.count(" ") >= 3 and not text.endswith("?"))


def _is_label(text: str, share: float = 1.0) -> bool:
    words = [word for word in _WORD.findall(text.lower()) if word not in FUNCTION_WORDS]
    return bool(words) and sum(word in FORM_WORDS for word in words) >= share * len(words)


def _part(heading: str) -> Part:
    words = set(_WORD.findall(heading.lower()))
    return next((part for part, signs in _PART_WORDS if words & signs), Part.UNLABELLED)


def _says_much(answer: str, part: Part) -> bool:
    least = 2 if part is Part.MATTER and not _is_label(answer) else _MIN_ANSWER_WORDS
    return answer.count(" ") + 1 >= least or len(answer.encode()) > 2 * len(answer)
