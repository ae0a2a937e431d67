"""Reads a form: which lines are its own, and what part each answer plays."""

import re
from collections.abc import Iterator

from fairseq_asada.cleaning.labels import Part, is_instruction, is_label, part_opened_by
from fairseq_asada.cleaning.lines import BLANK, FURNITURE, HEADING, ITEM, TEXT, Line
from fairseq_asada.cleaning.words import count_words, denies, is_unfinished, is_written
from fairseq_asada.text.english import FUNCTION_WORDS

_FIELD = re.compile(
    r"(?:\d\. )?(?P<label>[^:：?|]{2,160}?)(?:\?:? |: ?(?<=: )| \| | => |：)(?P<value>.+)"
)
_CHECK_BOX = re.compile(r"(?:- )?(?:\[[ xX✓*]{0,3}\] |[☐☑☒])")
_NO_ANSWER = re.compile(
    r"(?:no response|n/?a|none|yes|no|yes ?/ ?no|not applicable|tbd|todo)\.?"
    r"|(?:/?cc:?|fixes|closes|resolves|refs?:?)(?: (?:and |fixes )?[@#][\w/-]+[,.]?)+"
    r"|/\w+(?: [~@%]\S+)+|created attachment \d+.*",
    re.I,
)
_FORM_NAME = re.compile(r"(?:[A-Z][\w/-]* ){1,4}(?:Form|FORM)")
_SECTION = re.compile(r"(?:(?i:section|part|question) [\dA-H]|Q\d\d?)[:.)] .{1,80}(?<!\.)$")
_PLACEHOLDER = re.compile(r"\([A-Z][a-z]+ [^()]{1,200}\)")  # left for the author to replace
_ADDRESSES_READER = re.compile(r"\b(?:you|your|please)\b", re.I)
_MIN_HEADINGS = 2  # so many make a form
_MAX_LABEL = 70  # characters
_MIN_ANSWER_WORDS = 4
_MIN_PROSE_WORDS = 13  # a longer line under a list of versions is not one of them


def with_parts(lines: list[Line]) -> Iterator[tuple[Part, Line]]:
    """Each line with the part of the form that it is in.

    Afterwards a line is a HEADING only if it is the form's, and not in the author's own words.
    """
    filled = [line for line in lines if line.text]
    is_form = sum(map(_may_be_heading, filled)) >= _MIN_HEADINGS or _names_a_form(filled[:1])
    following = iter(filled[1:])
    part, previous = Part.UNLABELLED, ""
    answering = False
    in_furniture = False  # in a check box or an instruction that runs over several lines
    for line in lines:
        kind, text = line
        after = next(following, BLANK) if text else BLANK
        in_furniture = in_furniture and kind is TEXT and bool(text)
        continues, previous = kind is TEXT and is_unfinished(previous), text
        if not text and not answering:  # a field that has its label in its line ends here
            part = part if part is Part.MATTER else Part.UNLABELLED
        if not text or not (kind is TEXT or kind is ITEM or kind is HEADING):
            yield part, line
        elif in_furniture or _CHECK_BOX.match(text):
            in_furniture = kind is ITEM or in_furniture
            yield part, Line(FURNITURE, text)
        elif _is_heading(line, after, is_form, line is filled[0]) and not continues:
            part, answering, previous = part_opened_by(text[:300]), True, ""
            yield part, Line(HEADING, text)
        elif is_form and (is_instruction(text) or _PLACEHOLDER.fullmatch(text)):
            in_furniture = text[-1] == "," or is_unfinished(text)
            yield part, Line(FURNITURE, text)
        elif not continues and _is_empty(text, after, is_form):
            yield part, Line(FURNITURE, text)
        elif (field := _field(text)) and (found := _field_part(field, is_form)) is not None:
            if found is Part.SETTING:
                yield found, Line(ITEM, text)
            else:
                part, answering = found, False
                yield part, Line(ITEM, field["value"])
        elif kind is HEADING:
            yield (Part.MATTER if line is filled[0] else part), Line(ITEM, text)
        else:
            if kind is ITEM and text.count(" | ") == 1:  # a table's row of a name and a value
                line = Line(ITEM, text.replace(" | ", ": "))
            yield (part if continues else _answer_part(text, part, answering)), line


def _names_a_form(lines: list[Line]) -> bool:
    return any(_FORM_NAME.fullmatch(line.text) for line in lines)


def _may_be_heading(line: Line) -> bool:
    kind, text = line
    if kind is not TEXT and kind is not ITEM:
        return kind is HEADING
    if _SECTION.match(text):
        return True
    label = text[: _MAX_LABEL + 1].partition(": ")[0]
    return len(label) <= _MAX_LABEL and label[-1:] not in ".!" and is_label(label)


def _is_heading(line: Line, after: Line, is_form: bool, is_first: bool) -> bool:
    """False for a heading in the author's own words, which may be the best title there is."""
    kind, text = line
    if (is_first and _names_a_form([line])) or (is_form and _SECTION.match(text)):
        return True
    if kind is not HEADING:
        if kind is ITEM and text[0].islower():  # such as a turn in a chat
            return False
        if len(text) > _MAX_LABEL or text[-1] in ".!" or ": " in text or " | " in text:
            return False
        if is_form and text[-1] == ":" and FUNCTION_WORDS.isdisjoint(text.lower().split()[:1]):
            return is_label(text, 0.5)
        return (is_form or text[-1] in ":：" or count_words(text) <= 2) and is_label(text)
    if is_instruction(text) or is_label(text[:300]) or _opens_checklist(text, after):
        return True
    if text[-1] in ".!" and not _ADDRESSES_READER.match(text):  # the author's sentence, in bold
        return False
    if is_form and (_ADDRESSES_READER.search(text) or (text[-1] == "?" and not is_first)):
        return True
    if denies(text) or (is_first and after.kind is HEADING and " " in text):
        return False
    is_short = count_words(text.partition(" (")[0]) < _MIN_ANSWER_WORDS
    return is_form and (is_short or _names_a_value(text, after) or is_label(text[:300], 0.5))


def _names_a_value(heading: str, after: Line) -> bool:
    """As "GPU model and memory" does, above "8 GB"."""
    words = heading.lower().split()
    is_list = len(words) <= 5 and FUNCTION_WORDS.intersection(words) in ({"and"}, {"or"})
    return is_list and after.kind in (TEXT, ITEM) and count_words(after.text) < _MIN_ANSWER_WORDS


def _opens_checklist(heading: str, after: Line) -> bool:
    return bool(_CHECK_BOX.match(after.text)) and (heading.endswith(":") or "following" in heading)


def _is_empty(text: str, after: Line, is_form: bool) -> bool:
    """Whether the line gives no answer, or only introduces something that is left out."""
    if text.endswith((":", "：", " =>")):
        is_prose = after.text and after.kind in (TEXT, ITEM)
        is_answered = is_prose and not (_may_be_heading(after) or _CHECK_BOX.match(after.text))
        is_short = count_words(text.partition(" (")[0]) <= 3
        return is_short and not is_answered and not denies(text)
    return bool(_NO_ANSWER.fullmatch(text)) and (is_form or " " in text)


def _field(text: str) -> re.Match[str] | None:
    may_match = ":" in text or "? " in text or "|" in text or "=>" in text or "：" in text
    return _FIELD.match(text) if may_match else None


def _field_part(field: re.Match[str], is_form: bool) -> Part | None:
    """The part of a line such as "Browser: Firefox". None for a sentence that has a colon."""
    label, value = field["label"], field["value"]
    is_question = field.string[field.end("label")] == "?"
    if _NO_ANSWER.fullmatch(value) and (is_form or "?: " in field.string):
        return Part.SETTING
    if is_question and not is_form:
        return None
    if is_label(label):
        part = part_opened_by(label)
        if part in (Part.MATTER, Part.EXPECTED) and not is_label(value):
            return part
        if part is not Part.UNLABELLED and count_words(value) < _MIN_PROSE_WORDS:
            is_step = part is Part.DETAIL and count_words(value) >= _MIN_ANSWER_WORDS
            return part if is_step else None if denies(value) else Part.SETTING
    words = label.partition("(")[0].lower().split()
    is_name = len(words) <= 5 and (is_form or FUNCTION_WORDS.isdisjoint(words))
    plain = sum(word.rstrip(".,?!").isalpha() for word in value[:300].split())
    is_value = plain < 3 and (value.isascii() or count_words(value) < _MIN_ANSWER_WORDS)
    is_row = " | " in field.string and not is_written(value)
    if not is_name or not (is_value or is_row) or is_question or denies(field.string[:300]):
        return None
    return Part.SETTING if is_form or is_row else None


def _answer_part(text: str, part: Part, answering: bool) -> Part:
    if not answering:
        return part
    words = count_words(text)
    if part is Part.SETTING:
        return Part.DETAIL if words >= _MIN_PROSE_WORDS else part
    if words >= _MIN_ANSWER_WORDS or denies(text) or is_unfinished(text):
        return part
    is_answer = part in (Part.MATTER, Part.DETAIL) and words >= 2 and not is_label(text)
    return part if is_answer or text[-1] in ".?!" else Part.SETTING
