"""A title does not state what its document only asks, wishes for, or says is over."""

import re

from fairseq_asada.guards.document import Sentence
from fairseq_asada.text.tickets import FAULT, WISH, WOULD_BE_NICE

ASKS = re.compile(r"(?:how|what|why|when|where|which|who|whether|question)\b", re.I)
_REQUEST = re.compile(r"\b(?:(?:can|could|would|will) (?:you|we|someone|anyone)|please)\b", re.I)
_UNMARKED = re.compile(
    r"(?:is|are|was|were|does|did|has|have|will) (?:the|this|that|my|our|it|there|any\w*)\b", re.I
)
_INDIRECT = re.compile(
    r"\b(?:(?:wonder|check|ask|know|sure|confirm|verify|tell me)\w* (?:if|whether)"
    r"|(?:you|please|someone|anyone) (?:please )?(?:confirm|verify|check)"
    r" (?:that|the(?= \w+ \w+ed\b)))\b",
    re.I,
)
_WISHED = re.compile(rf"{WOULD_BE_NICE} (?:if|to)\b|\bI wish\b(?! (?:to|you)\b)", re.I)
_MENDED = re.compile(r"\b(?:fixe[sd]|resolve[sd]|solve[sd]) (?:the|an?|two|several|some)\b", re.I)
_MENDS = re.compile(r"fix|solv", re.I)
_TENSED = re.compile(r"[a-z]{2}(?:ed|[^su]s)\b(?!$)|\b(?:is|are|was|has|can)\b", re.I)


def is_unasked_question(title: str, roots: set[str], source: Sentence) -> bool:
    if title.endswith("?") or ASKS.match(title) or len(roots & source.roots) < 2:
        return False
    if indirect := _INDIRECT.search(source.text):
        return not _INDIRECT.search(title) and _is_from(title, source.text[indirect.end() :])
    has_mark = source.text.rstrip("\"')!").endswith("?")
    asks = has_mark or (source.text[-1] not in ".!" and bool(_UNMARKED.match(source.text)))
    return asks and not _REQUEST.search(source.text) and not ASKS.match(source.text)


def states_a_wish(title: str, roots: set[str], source: Sentence) -> bool:
    """As "Export keeps the filters" does, for "It would be nice if export kept the filters"."""
    wished = _WISHED.search(source.text)
    if not wished or len(roots & source.roots) < 2 or not _TENSED.search(title):
        return False
    lower, wish = title.lower(), source.text[wished.end() :]
    is_command = wished[0].endswith("to") and wish.lower().split()[:1] == lower.split()[:1]
    is_marked = is_command or "?" in title or ASKS.match(title) or WISH.search(lower)
    return not is_marked and _is_from(title, wish)


def revives_a_fault(title: str, source: Sentence) -> bool:
    """As "Crash on start" does, for "This release fixes the crash on start"."""
    mended = _MENDED.search(source.text)
    if not mended or _MENDS.search(title) or source.text.endswith("?"):
        return False
    fault = FAULT.search(title.lower())
    before, after = source.text[: mended.start()].lower(), source.text[mended.end() :].lower()
    return bool(fault and fault[0] in after and not FAULT.search(before)) and _is_from(title, after)


def _is_from(title: str, clause: str) -> bool:
    return sum(word in clause.lower() for word in title.lower().split() if len(word) > 3) > 1
