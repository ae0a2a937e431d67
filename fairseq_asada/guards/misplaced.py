"""Words of the document that a title sets in the wrong place, or has only a part of."""

import re
from collections.abc import Iterator
from itertools import pairwise

from fairseq_asada.guards.document import Document
from fairseq_asada.text.english import DETERMINERS, FUNCTION_WORDS
from fairseq_asada.text.words import root

_PAIRS = [
    pair.split()
    for pair in "on off, up down, before after, for against, over under, above below".split(",")
]
_OPPOSITE = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}
_NUMERAL = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|twenty|thirty"
    r"|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|[mb]illion|dozen)"
)
_NUMBER = re.compile(rf"\b(?:half an? |\d+ )?{_NUMERAL}(?: (?:and )?{_NUMERAL})*\b")


def swaps_an_opposite(words: list[str], document: Document) -> bool:
    """As "turn on the heater" does, where the document has only "turn off the heater"."""
    if _OPPOSITE.keys().isdisjoint(words):
        return False
    known = set(_settings(document.words))
    for word, side, neighbour in _settings(words):
        if (_OPPOSITE[word], side, neighbour) in known and (word, side, neighbour) not in known:
            return True
    return False


def splits_a_number(words: list[str], document: Document) -> bool:
    """As "five" does with "twenty-five"."""
    numbers = set(_NUMBER.findall(" ".join(words)))
    return bool(numbers) and not numbers <= set(_NUMBER.findall(" ".join(document.words)))


def moves_a_number(words: list[str], document: Document) -> bool:
    """As "killed 12" does, where the document has "injured 12 and killed 2"."""
    for before, word in pairwise(words):
        if (
            word.isdigit()
            and before.isalpha()
            and (before not in FUNCTION_WORDS or before == "from")
        ):
            stem = root(before)
            own = {b for a, b in pairwise(document.words) if b.isdigit() and root(a) == stem}
            if own and word not in own:
                return True
    return False


def _settings(words: list[str]) -> Iterator[tuple[str, int, str]]:
    """Each word that has an opposite, with a side and the root that stands on that side."""
    words = [word for word in words if word not in DETERMINERS]
    for place, word in enumerate(words):
        if word in _OPPOSITE:
            for side in (-1, 1):
                if 0 <= place + side < len(words):
                    yield word, side, root(words[place + side])
