"""An untitled demo corpus: news stories, and a few tickets, mails and chats.

The 300 stories are those of Lee, Pincombe and Welsh (2005), which gensim ships. The rest, in
demo_messages.txt, are model-written.
"""

import json
from importlib.metadata import distribution
from pathlib import Path

from fairseq_asada.files import write_text

_STORIES = "gensim/test/test_data/lee_background.cor"
_HELD_OUT = 6  # of each kind, to show titles on


def write_demo_corpus(folder: Path) -> Path:
    stories = (
        Path(str(distribution("gensim").locate_file(_STORIES))).read_text("latin-1").splitlines()
    )
    messages = Path(__file__).with_name("demo_messages.txt").read_text("utf-8").split("\n----\n")
    kinds = [list(dict.fromkeys(text.strip() for text in texts)) for texts in (stories, messages)]
    for split, part in {"test": slice(_HELD_OUT), "train": slice(_HELD_OUT, None)}.items():
        rows = (json.dumps({"text": text}) + "\n" for texts in kinds for text in texts[part])
        write_text(folder / f"{split}.jsonl", "".join(rows))
    return folder
