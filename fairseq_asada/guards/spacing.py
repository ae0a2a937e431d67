"""Spaces round quotes and symbols, which a network's tokens have lost."""

import re
from itertools import pairwise, product

from fairseq_asada.guards.document import Document

_UNSURE = re.compile(r"""[$~=(\[]|_ | _|'(?!(?:[stdm]|re|ve|ll)\b)""")
_ATOM = re.compile(r"[^\W_]+(?:'(?:[stdm]|re|ve|ll)\b)?|\S")
_SYMBOLS = frozenset("$~=!([_'")
_SPACINGS = list(product(("", " "), repeat=2))


def respaced(title: str, document: Document) -> str:
    """A symbol that the document has between the same two neighbours is spaced as it is there."""
    if not _UNSURE.search(title):
        return title
    found = list(_ATOM.finditer(title))
    atoms = [atom[0] for atom in found]
    gaps = [title[left.end() : right.start()] for left, right in pairwise(found)]
    for place in range(len(atoms) - 2):
        if atoms[place + 1] in _SYMBOLS:
            known = _spacings(atoms[place : place + 3], document.text)
            if known and tuple(gaps[place : place + 2]) not in known:
                gaps[place : place + 2] = known[0]
    return "".join(map(str.__add__, atoms, [*gaps, ""]))


def _spacings(atoms: list[str], text: str) -> list[tuple[str, ...]]:
    left, symbol, right = atoms
    return [gaps for gaps in _SPACINGS if left + gaps[0] + symbol + gaps[1] + right in text]
