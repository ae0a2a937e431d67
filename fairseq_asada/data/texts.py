"""A prepared folder's documents and titles as they were written, which tokens do not tell.

Joined again, the tokens of "x != 'a'" read "x! ='a'", and a pretrained model would learn that.
"""

import json
from pathlib import Path
from typing import TextIO

from fairseq_asada.files import key_of
from fairseq_asada.records.sources import reading

TEXTS = "texts.jsonl"


def write_text(stream: TextIO, tokens: list[str], text: str) -> None:
    print(json.dumps([key_of(tokens), text]), file=stream)


def read_texts(folder: Path) -> dict[str, str]:
    """By the ``key_of`` their tokens. Empty for a folder that was prepared without them."""
    path = folder / TEXTS
    if not path.exists():
        return {}
    with reading(path), path.open() as stream:
        return dict(map(json.loads, stream))
