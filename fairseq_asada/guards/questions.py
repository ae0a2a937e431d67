"""A title does not state what its document only asks."""

import re

from fairseq_asada.guards.document import Sentence

ASKS = re.compile(r"(?:how|what|why|when|where|which|who|whether|question)\b", re.I)
_REQUEST = re.compile(r"\b(?:(?:can|could|would|will) (?:you|we|someone|anyone)|please)\b", re.I)
_UNMARKED = re.compile(
    r"(?:is|are|was|were|does|did|has|have|will) (?:the|this|that|my|our|it|there|any\w*)\b", re.I
)
_INDIRECT = re.compile(
    r"\b(?:(?:wonder|check|ask|know|sure|confirm|verify|tell me)\w* (?:if|whether)"
    r"|(?:you|please|someone|anyone) (?:please )?(?:confirm|verify|check) that)\b",
    re.I,
)


def is_unasked_question(title: str, roots: set[str], source: Sentence) -> bool:
    if title.endswith("?") or ASKS.match(title) or len(roots & source.roots) < 2:
        return False
    if indirect := _INDIRECT.search(source.text):
        return not _INDIRECT.search(title) and _is_from(title, source.text[indirect.end() :])
    has_mark = source.text.rstrip("\"')!").endswith("?")
    asks = has_mark or (source.text[-1] not in ".!" and bool(_UNMARKED.match(source.text)))
    return asks and not _REQUEST.search(source.text) and not ASKS.match(source.text)


def _is_from(title: str, clause: str) -> bool:
    return sum(word in clause.lower() for word in title.lower().split() if len(word) > 3) > 1
