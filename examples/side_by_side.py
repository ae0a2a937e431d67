"""side_by_side.py RUN_DIR [TEACHER]: a run's model beside its teacher, on unseen documents."""

import json
import sys
import textwrap
from itertools import islice
from pathlib import Path

import fairseq_asada
from fairseq_asada.pretrained.loading import load_pretrained
from fairseq_asada.pretrained.prompts import DEFAULT_MODEL

DOCUMENTS = 12


def main(run: Path, teacher: str = DEFAULT_MODEL) -> None:
    with (run / "titles.jsonl").open() as stream:
        texts = [json.loads(line)["text"] for line in islice(stream, DOCUMENTS)]
    titlers = {"ready-made": load_pretrained(teacher), "small model": fairseq_asada.load(run)}
    titles = {name: titler.titles(texts) for name, titler in titlers.items()}
    print("\nBoth ways, on documents that the small model was not trained on:")
    for index, text in enumerate(texts):
        print(f"\n{'text:':13}{textwrap.shorten(text[:2000], 160, placeholder=' ...')}")
        for name in titlers:
            print(f"{name + ':':13}{titles[name][index]}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
