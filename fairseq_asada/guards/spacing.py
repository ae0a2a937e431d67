"""Spaces round quotes and symbols, which a network's tokens have lost."""

import re
from itertools import pairwise

from fairseq_asada.guards.document import Document

_UNSURE = re.compile(r"""[$~=(\[]|_ | _|'(?!(?:[stdm]|re|ve|ll)\b)""")
_ATOM = re.compile(r"[^\W_]+(?:'(?:[stdm]|re|ve|ll)\b)?|\S")
_SYMBOLS = frozenset("$~=!([_'")


def respaced(title: str, document: Document) -> str:
    """Each symbol stands to its neighbour as it does in the document, if it stands there."""
    if not _UNSURE.search(title):
        return title
    atoms = list(_ATOM.finditer(title))
    result = atoms[0][0]
    for left, right in pairwise(atoms):
        gap = title[left.end() : right.start()]
        if not _SYMBOLS.isdisjoint((left[0], right[0])):
            gaps = _gaps_between(left[0], right[0], document.text)
            gap = gap if gap in gaps or not gaps else gaps.pop()
        result += gap + right[0]
    return result


def _gaps_between(left: str, right: str, text: str) -> set[str]:
    start, end = (r"(?<![^\W_])" * left[0].isalnum(), r"(?![^\W_])" * right[-1].isalnum())
    return {
        gap
        for gap in ("", " ")
        if (pair := left + gap + right) in text and re.search(start + re.escape(pair) + end, text)
    }
