"""The lines that a corpus repeats, such as a tracker's own form, kept as hashes."""

import re
from collections import Counter
from collections.abc import Iterable

from fairseq_asada.cleaning.words import denies
from fairseq_asada.text.tokenizer import fingerprint

MIN_DOCUMENTS = 5
MIN_SHARE = 0.003
_TROUBLE = re.compile(r"(?:Error|Exception): |\b[Ff]ail(?:s|ed)\b")
_SPEAKS_TO_READER = re.compile(r"\b(?:you|your|please|we|our|issues?|e-?mail|do not)\b", re.I)
_OWN_VOICE = re.compile(r"\b[Mm]y\b|\b(?:do|can|should) I\b.*\?")  # a form does not speak so
_DIGITS = re.compile(r"\d+")


def repeated_lines(documents: Iterable[Iterable[str]]) -> frozenset[int]:
    """Copies of one document count once, so that a much-sent message keeps its words."""
    distinct = {frozenset(map(_line_hash, filter(None, lines))) for lines in documents}
    counts = Counter(line for lines in distinct for line in lines)
    least = max(MIN_DOCUMENTS, MIN_SHARE * len(distinct))
    return frozenset(line for line, count in counts.items() if count >= least)


def is_repeated(line: str, hashes: frozenset[int]) -> bool:
    """Many people write "It does not work", or paste the same error, and each of them means it."""
    if _line_hash(line) not in hashes or _OWN_VOICE.search(line):
        return False
    is_complaint = denies(line) or _TROUBLE.search(line)
    return not is_complaint or bool(_SPEAKS_TO_READER.search(line))


def _line_hash(line: str) -> int:
    return fingerprint(_DIGITS.sub("0", line))
