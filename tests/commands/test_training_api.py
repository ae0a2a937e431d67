import pytest

import fairseq_asada
from fairseq_asada.errors import UserError
from tests import corpora
from tests.helpers import read_json

BRIEFLY = {"teacher": "none", "train_flags": ["--max-update", 2]}


def test_texts_and_pairs_give_a_titler(tmp_path):
    texts = [row["text"] for row in corpora.tickets(60)] + [None]
    pairs = [(row["text"], row["title"]) for row in corpora.news(40)]
    options = {"target_domain": texts, "source_domain": pairs, "out": tmp_path, "seed": 3}
    titler = fairseq_asada.train(**options, **BRIEFLY)
    assert titler.titles(texts[:3]) == fairseq_asada.load(tmp_path).titles(texts[:3])
    run = read_json(tmp_path / "run.json")
    assert run["seed"] == 3 and sum(n["read"] for n in run["tally"]["target"].values()) == 61

    stages = sorted(tmp_path.glob("work/stages/*"))
    fairseq_asada.train(**options, **BRIEFLY)
    assert sorted(tmp_path.glob("work/stages/*")) == stages


def test_a_list_of_existing_names_is_paths(tmp_path, news):
    paths = [str(news / "train.jsonl"), news / "valid.jsonl"]
    fairseq_asada.train(recipe="source_only", source_domain=paths, out=tmp_path, **BRIEFLY)
    assert read_json(tmp_path / "run.json")["source"] == "train.jsonl, valid.jsonl"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target_domian": "x"}, "--target-domian"),
        ({"preset": "huge"}, "invalid choice"),
        ({"recipe": "best"}, "'best' is not one of adapt, "),
        ({"target_domain": []}, "target_domain is empty"),
        ({"target_domain": "missing.csv"}, "no such file"),
        ({"target_domain": [{"a": "b c"}], "text_field": "body"}, "body"),
    ],
)
def test_a_mistake_raises_and_does_not_exit(tmp_path, options, message):
    with pytest.raises(UserError, match=message):
        fairseq_asada.train(out=tmp_path, teacher=None, **options)
