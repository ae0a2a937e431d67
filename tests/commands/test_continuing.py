"""`run --from`, starting with the first release's models."""

import shutil

import pytest
import torch

import fairseq_asada
from fairseq_asada.cli.main import main
from tests import corpora
from tests.helpers import FORMAT_1, RUN, read_json, weights

MODELS = FORMAT_1 / "models"
FAST = MODELS / "pointer_generator_fast"


def continued(start, rows, out, *flags):
    given = corpora.write(out.with_suffix(".jsonl"), rows)
    words = [*RUN, "--from", start, "--target-domain", given, "--out", out, *flags]
    assert main(list(map(str, [*words, "--", "--max-update", 2]))) == 0
    return fairseq_asada.load(out)


def stages(out):
    return [stage["name"] for stage in read_json(out / "run.json")["stages"]]


def test_corrections_come_back_and_change_nothing_else(tmp_path):
    rows, out = corpora.tickets(40), tmp_path / "out"
    texts = [row["text"] for row in rows]
    before = fairseq_asada.load(FAST).titles(texts)
    titler = continued(FAST, rows[:20], out, "--target-titles", "all")
    assert titler.titles(texts) == [row["title"] for row in rows[:20]] + before[20:]
    assert titler.details(texts[:1])[0]["confidence"] == 1
    assert len(fairseq_asada.load(out, max_chars=12).titles(texts[:1])[0]) <= 12

    # One more, into the same folder: it replaces the first and keeps the rest.
    titler = continued(out, [{**rows[0], "title": "Mine"}], out, "--target-titles", "all")
    assert titler.titles(texts[:2]) == ["Mine", rows[1]["title"]]


def test_many_corrections_train_the_network_too(tmp_path):
    rows, out = corpora.tickets(120), tmp_path / "out"
    titler = continued(FAST, rows, out, "--target-titles", "all")
    assert stages(out) == ["start", "fine_tune"] and titler.model.profile.title_length == 4
    assert titler.titles([row["text"] for row in rows]) == [row["title"] for row in rows]


@pytest.mark.parametrize("name", ["pointer_generator_fast", "pointer_generator", "doc2vec_decoder"])
def test_new_text_moves_the_weights_a_little(tmp_path, name):
    start = shutil.copytree(MODELS / name, tmp_path / "start")
    titler = continued(start, corpora.tickets(50), tmp_path / "out")
    assert stages(tmp_path / "out") == ["start", "salient"] and not titler.corrections
    assert titler.model.search.settings == fairseq_asada.load(start).model.search.settings
    old, new = weights(start / "model.pt"), weights(tmp_path / "out/model/model.pt")
    torch.testing.assert_close(new, old, atol=0.01, rtol=0)
    assert not all(torch.equal(new[key], old[key]) for key in old)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--from", FAST], "give --target-domain"),
        (["artificial", "--from", FAST, "--target-domain", FORMAT_1 / "corpus/target"], "adapt"),
        (["--from", FORMAT_1, "--target-domain", FORMAT_1 / "corpus/target"], "not a model folder"),
    ],
)
def test_mistakes(tmp_path, capsys, words, message):
    assert main(list(map(str, [*RUN, *words, "--out", tmp_path]))) == 1
    assert message in capsys.readouterr().err
