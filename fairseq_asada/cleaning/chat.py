"""Takes speakers and times off the turns of a conversation, and marks an agent's turns."""

import re
from collections import Counter

from fairseq_asada.cleaning.forms import FORM_WORDS
from fairseq_asada.cleaning.lines import Kind, Line

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
_TIME = rf"[\[(]?(?:[\d./-]{{6,10}}[,T ] ?)?{_CLOCK}Z?[\])]?"
_NAME = r"[^\W\d][\w.'-]{0,30}(?: [\w.'-]{1,20}){0,2}"
_TURN = re.compile(
    rf"(?P<before>{_TIME}(?: ?[-|])? )?"
    rf"(?:<[@+]?(?P<nick>{_NAME})> |[#@\[]?(?P<name>{_NAME})[#\]]?(?: \([^\W\d]{{1,20}}\))?"
    rf"(?P<after> {_TIME})? ?[:：](?: |$|(?=[^\x00-\x7f])))"
)
_TURN_HEADING = re.compile(rf"{_NAME}(?: [—-])? (?:(?:Today|Yesterday) at )?{_TIME}")
_EVENT = re.compile(
    r".{0,60}\b(?:(?:has )?(?:joined|left|entered) (?:the (?:chat|conversation|channel|room)|#\S+)"
    r"|chat (?:started|ended)|is typing)\b.{0,40}",
    re.I,
)
_AGENTS = frozenset("agent assistant bot chatbot support system operator helpdesk ai rep".split())
_CUSTOMERS = frozenset("customer user visitor client caller human guest".split())
_LOG_LEVELS = frozenset("trace debug info warn warning error fatal note".split())


def mark_chat(lines: list[Line]) -> list[Line]:
    turns = [_TURN.match(text) if kind is not Kind.CODE else None for kind, text in lines]
    speakers = [_speaker(turn) if turn else None for turn in turns]
    heads = [":" in line.text and bool(_TURN_HEADING.fullmatch(line.text)) for line in lines]
    if not _is_conversation(lines, turns, speakers) and sum(heads) < 2:
        return lines
    marked, by_agent = [], False
    for line, turn, speaker, is_head in zip(lines, turns, speakers, heads, strict=True):
        if is_head or _EVENT.fullmatch(line.text):
            line = Line(Kind.FURNITURE, line.text)
        elif turn and speaker:
            by_agent = not _AGENTS.isdisjoint(speaker.split())
            line = Line(Kind.QUOTE if by_agent else Kind.ITEM, line.text[turn.end() :])
        elif by_agent:
            line = Line(Kind.QUOTE, line.text)
        marked.append(line)
    return marked


def _speaker(turn: re.Match[str]) -> str | None:
    name = (turn["nick"] or turn["name"]).lower()
    return None if not _LOG_LEVELS.isdisjoint(name.split()) else name


def _is_conversation(
    lines: list[Line], turns: list[re.Match[str] | None], speakers: list[str | None]
) -> bool:
    """A list of settings has labels too, but no roles or times, and none of them comes back."""
    counts = Counter(speaker for speaker in speakers if speaker)
    if not counts:
        return False
    roles = sum(name in _AGENTS or name in _CUSTOMERS for name in counts)
    timed = any(t and (t["before"] or t["after"] or t["nick"]) for t in turns)
    all_turns = counts.total() == sum(bool(line.text) for line in lines)
    if all_turns and (roles or timed or (len(counts) > 1 and _are_names(counts))):
        return True
    takes_turns = len(counts) > 1 and counts.total() >= 0.25 * len(lines)
    return roles > 1 or (takes_turns and (timed or counts.total() >= 1.3 * len(counts)))


def _are_names(speakers: Counter[str]) -> bool:
    return all(FORM_WORDS.isdisjoint(name.split()) for name in speakers)
