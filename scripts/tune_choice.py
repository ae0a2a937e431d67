"""Fits the weights in fairseq_asada/titling/chances.py, and checks them on corpora left out.

    python scripts/tune_choice.py WORK CORPUS...

Each CORPUS is a folder with a valid.jsonl. The ready-made model's candidates are saved in WORK, so
only the first call is slow.
"""

import argparse
import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from tabulate import tabulate

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.evaluation import rouge
from fairseq_asada.files import write_json
from fairseq_asada.guards.document import Document
from fairseq_asada.pretrained.conversion import converted
from fairseq_asada.pretrained.engines import Engine
from fairseq_asada.pretrained.loading import DEFAULT_BEAM
from fairseq_asada.pretrained.prompts import DEFAULT_MODEL, DEFAULT_PROMPT
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import read_records
from fairseq_asada.text.words import roots_of
from fairseq_asada.titling import chances
from fairseq_asada.titling.choice import choices
from fairseq_asada.titling.model import DEFAULT_MAX_CHARS, Candidate, Proposal

DOCUMENTS = 300  # of each corpus


class Example(NamedTuple):
    document: Document
    title: str
    candidates: list[Candidate]


def examples_of(corpus: Path, work: Path) -> list[Example]:
    saved = work / f"{corpus.name}.json"
    if not saved.exists():
        records = list(islice(read_records([corpus / "valid.jsonl"], ReadOptions()), DOCUMENTS))
        texts = [Cleaner().clean(record.text) for record in records]
        engine = Engine(converted(DEFAULT_MODEL), None, 0)
        found = engine.candidates(DEFAULT_PROMPT, texts, DEFAULT_BEAM)
        write_json(saved, list(zip(texts, [r.title for r in records], found, strict=True)))
    return [
        Example(document, title, [Candidate(*each) for each in found])
        for text, title, found in json.loads(saved.read_bytes())
        if (document := Document(text)).words
    ]


def fitted(examples: Sequence[Example], with_candidates: bool) -> dict[str, float]:
    rows: list[chances.Features] = []
    in_title: list[bool] = []
    for document, title, candidates in examples:
        features = chances.word_features(document, candidates if with_candidates else ())
        rows += features.values()
        in_title += map(roots_of(title).__contains__, features)
    columns = DictVectorizer()
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=1000)
    model.fit(columns.fit_transform(rows), in_title)
    return dict(zip(columns.feature_names_, model.coef_[0].round(2).tolist(), strict=True))


def rouge_1(examples: Sequence[Example], weights: dict[str, float]) -> float:
    chances.AGREEMENT_WEIGHTS.update(weights)
    pairs = [
        (
            next(choices(Proposal(found, {}, 0, False, True), document, DEFAULT_MAX_CHARS)).title,
            [title],
        )
        for document, title, found in examples
    ]
    return fmean(rouge.per_title(pairs, False)[:, 0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    args = parser.parse_args()
    corpora = {path.name: examples_of(path, args.work) for path in args.corpora}
    everything = [example for examples in corpora.values() for example in examples]
    weights = fitted(everything, True)
    print("DOCUMENT_WEIGHTS =", json.dumps(fitted(everything, False), indent=4))
    print("AGREEMENT_WEIGHTS =", json.dumps(weights, indent=4))
    table = []
    for name, examples in corpora.items():
        others = [e for other, found in corpora.items() if other != name for e in found]
        table.append([name, rouge_1(examples, weights), rouge_1(examples, fitted(others, True))])
    print(tabulate(table, ["ROUGE-1", "fitted on all", "fitted on the others"], floatfmt=".1f"))


if __name__ == "__main__":
    main()
