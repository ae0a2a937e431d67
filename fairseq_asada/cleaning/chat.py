"""Takes speakers and times off the turns of a conversation, and marks an agent's turns."""

import re
from collections import Counter

from fairseq_asada.cleaning.html import TAGS
from fairseq_asada.cleaning.labels import is_label
from fairseq_asada.cleaning.lines import CODE, FURNITURE, ITEM, QUOTE, Line
from fairseq_asada.cleaning.words import denies

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp]\.?[Mm]\.?)?"
_DAY = (
    r"(?:\d[\d./-]{2,9}[,T ] ?|[A-Z][a-z]{2} \d\d?,? (?:\d{4},? )?(?:at )?"
    r"|(?:Today|Yesterday|[A-Z][a-z]{2,5}day),? (?:at )?)"
)
_TIME = rf"[\[(]?{_DAY}?{_CLOCK}Z?[\])]?"
_NAME = r"(?:[^\W\d][\w.'#-]{0,30}(?:,? [\w.'-]{1,20}){0,2}|\+\d[\d ()-]{6,18})"
_ROLE = r"(?: [(\[](?P<role>[^\W\d][\w ]{0,20})[)\]])?"
_TURN = re.compile(
    rf"(?P<before>{_TIME}(?: ?[-|])? )?"
    rf"(?:<[@+ ]?(?P<nick>{_NAME})> |[#@\[]?(?P<name>{_NAME})[#\]]?{_ROLE}"
    rf"(?P<after> {_TIME})? ?[:：](?: |$|(?=[^\x00-\x7f])))"
)
_TURN_HEADING = re.compile(rf"{_NAME}{_ROLE}(?: [—–-]|,)? {_TIME}|\[{_DAY}?{_CLOCK}\] {_NAME}")
_EVENT = re.compile(
    r"\b(?:(?:joined|left|entered) (?:the (?:chat|conversation|channel|room|group|meeting)|#\S+)"
    r"|has (?:joined|quit|left)\b(?! \w)|chat (?:started|ended|transcript)|is typing"
    r"|(?:media|image|video|sticker) omitted|message was deleted|are end-to-end encrypted)"
    rf"|^\d+ repl(?:y|ies)\b|^{_TIME.lower()}$|^(?:today|yesterday|\(edited\))$"
)
_MAX_EVENT = 200  # characters
_TALK = re.compile(r"\b(?:i|you|we|my|hi|hey|hello|thanks|ok|yes|yeah)\b|[?？]", re.I)
_AGENTS = frozenset(
    """agent assistant bot chatbot support system operator helpdesk ai rep representative advisor
    adviser technician berater conseiller agente 客服""".split()
)
_CUSTOMERS = frozenset(
    """customer user visitor client caller human guest member me kunde kundin cliente usuario
    客户 用户""".split()
)
_NOT_SPEAKERS = frozenset(
    "trace debug info warn warning error fatal note from to cc sent date subject von an gesendet "
    "betreff de à envoyé objet para enviado asunto on am".split()
)


def as_conversation(lines: list[Line]) -> list[Line] | None:
    """None if the lines are not a conversation."""
    turns = [
        _turn(text) if kind is not CODE and (":" in text or "> " in text or "：" in text) else None
        for kind, text in lines
    ]
    heads = [
        kind is not CODE and ":" in text and len(text) < 80 and _is_turn_heading(text)
        for kind, text in lines
    ]
    opens_with_head = bool(heads) and heads[0] and any(line.text for line in lines[1:])
    has_turns = _is_conversation(lines, [turn for turn in turns if turn])
    if not (has_turns or opens_with_head or sum(heads) >= 2):
        return None
    speakers = {_speaker(turn) for turn in turns if turn}
    # Once a service has spoken to a customer, whoever else joins is of the service too.
    is_service = any(map(_is_agent, speakers)) and not _CUSTOMERS.isdisjoint(speakers)
    marked, by_agent = [], False
    for line, turn, is_head in zip(lines, turns, heads, strict=True):
        if is_head or (line.kind is not CODE and _is_event(line.text)):
            by_agent = _is_agent(line.text) if is_head else by_agent
            line = Line(FURNITURE, line.text)
        elif turn and has_turns:
            by_agent = _speaker(turn) not in _CUSTOMERS if is_service else _is_agent(turn[0])
            line = Line(QUOTE if by_agent else ITEM, line.text[turn.end() :])
        elif by_agent and line.kind is not CODE:
            line = Line(QUOTE, line.text)
        marked.append(line)
    return marked


def _turn(text: str) -> re.Match[str] | None:
    turn = _TURN.match(text)
    if not turn:
        return None
    speaker = _speaker(turn)
    if speaker in _AGENTS or speaker in _CUSTOMERS:
        return turn
    if turn["nick"]:
        return None if speaker in TAGS else turn
    is_name = _NOT_SPEAKERS.isdisjoint(speaker.split()) and not is_label(speaker)
    return turn if is_name and not denies(speaker) else None


def _is_turn_heading(text: str) -> bool:
    """Not "Meeting at 10:30", whose words are not a name."""
    if not _TURN_HEADING.fullmatch(text):
        return False
    words = [word for word in text.replace("day at ", "day ").split() if word.isalpha()]
    names = [word for word in words if word.lower() not in ("am", "pm", "today", "yesterday")]
    return (len(names) < 2 or all(word[0].isupper() for word in names)) and not denies(text)


def _is_event(text: str) -> bool:
    """What the service says of the chat. A speaker may use the same words in a longer sentence."""
    event = _EVENT.search(text.lower()) if len(text) < _MAX_EVENT else None
    return bool(event) and not _TALK.search(text) and not denies(text.partition(".")[0])


def _speaker(turn: re.Match[str]) -> str:
    return (turn["nick"] or turn["name"]).lower()


def _is_agent(head: str) -> bool:
    return not _AGENTS.isdisjoint(re.findall(r"\w+", head.lower()))


def _is_conversation(lines: list[Line], turns: list[re.Match[str]]) -> bool:
    """A list of settings has labels too, but nobody talks in it, and no label comes back."""
    if not turns:
        return False
    counts = Counter(map(_speaker, turns))
    filled = sum(bool(line.text) for line in lines)
    roles = sum(name in _AGENTS or name in _CUSTOMERS for name in counts)
    timed = sum(bool(t["before"] or t["after"] or t["nick"]) for t in turns)
    if len(turns) == filled and (roles or timed):
        return True
    if len(counts) < 2:
        return False
    talks = any(_TALK.search(turn.string) or not turn.string.isascii() for turn in turns)
    takes_turns = len(turns) == filled or len(turns) >= 1.3 * len(counts)
    is_dense = len(turns) >= 0.25 * filled
    opens_turns = roles > 1 and (talks or takes_turns or _speaker(turns[0]) in _CUSTOMERS)
    return opens_turns or (is_dense and (timed > 1 or (talks and takes_turns)))
