"""Users' text as the report and the terminal show it."""

from typing import Any

import regex

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.cleaning.markup import lines_of
from fairseq_asada.text.secrets import without_secrets, without_secrets_of

_WORD = regex.compile(r"([\p{L}\p{M}\p{N}]+)")
_TITLE_CHARACTERS = 500


def quoted(text: str, titles: dict[str, str], cleaner: Cleaner) -> dict[str, Any]:
    """A document, and its titles in pieces that each say whether the document has that word.

    Runs of the first release stored their documents' secrets, so those are removed here too.
    """
    cleaned = cleaner.clean(text)
    unmarked = "\n".join(line.text for line in lines_of(text))
    # Tags and entities can hide a secret from its removal, so such a text is only shown cleaned.
    original = without_secrets(text) if without_secrets(unmarked) == unmarked else ""
    available = set(_WORD.findall(text.lower()))
    pieces = {
        name: _WORD.split(without_secrets_of(f"{text}\n{unmarked}", title)[:_TITLE_CHARACTERS])
        for name, title in titles.items()
    }
    return {
        "text": cleaned,
        "original": original if original.split() != cleaned.split() else "",
        "titles": {
            name: [(piece, piece.lower() in available) for piece in title]
            for name, title in pieces.items()
        },
    }
