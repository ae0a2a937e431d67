"""Keeps a denial with each item of the list that it introduces."""

from fairseq_asada.cleaning.lines import HEADING, ITEM, TEXT, Line
from fairseq_asada.cleaning.words import count_words, denies, is_unfinished

_MAX_LEAD_WORDS = 6


def with_denials_repeated(lines: list[Line]) -> list[Line]:
    """Under "Do not:", the item "use the lift" would alone say the opposite."""
    repeated: list[Line] = []
    previous, previous_index, lead = None, 0, ""
    for line in lines:
        if line.kind is ITEM and line.text:
            if previous and (lead := _denying_lead(previous)):
                del repeated[previous_index:]
            previous = None
            line = Line(ITEM, f"{lead} {line.text}") if lead else line
        elif line.text:
            previous, previous_index = line, len(repeated)
        repeated.append(line)
    return repeated


def _denying_lead(line: Line) -> str:
    kind, text = line
    if kind not in (TEXT, HEADING) or count_words(text) > _MAX_LEAD_WORDS or not denies(text):
        return ""
    if text[-1] in ":：" or is_unfinished(text):
        return text
    return f"{text}:" if kind is HEADING and count_words(text) <= 3 else ""
