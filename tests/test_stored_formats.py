"""Folders that the first release wrote must open whole, and give what they gave then."""

import hashlib
import json
import shutil
import sys
from statistics import fmean

import pytest

from fairseq_asada.checkpoints import read_checkpoint, restore
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.title_sets import TITLE_SETS, select
from fairseq_asada.data.vocabulary import build_vocabulary
from fairseq_asada.decoding.model_folder import export, load_model
from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.text import english
from fairseq_asada.text.layer import VERSION, TextLayer
from fairseq_asada.text.tokenizer import fold, is_word
from fairseq_asada.text.words import root
from tests.helpers import FORMAT_1, command, read_json, read_lines

DOCUMENTS = read_json(FORMAT_1 / "documents.json")
MODELS = [
    "abs", "doc2vec_decoder", "pointer_generator", "pointer_generator_fast", "ras_elman", "ras_lstm"
]  # fmt: skip
FAST = FORMAT_1 / "models/pointer_generator_fast"


def close_to(expected):
    """Processors differ in the last digits of float32 sums."""
    return pytest.approx(expected, abs=2e-4)


def edit_json(path, **changes):
    path.write_text(json.dumps({**read_json(path), **changes}))


@pytest.fixture(scope="module", params=MODELS)
def pinned(request):
    model = load_model(FORMAT_1 / "models" / request.param, device="cpu")
    return model, read_lines(FORMAT_1 / "outputs" / f"{request.param}.jsonl")


@pytest.fixture
def model_copy(tmp_path):
    return shutil.copytree(FAST, tmp_path / "model")


@pytest.fixture
def prepared_copy(tmp_path):
    return shutil.copytree(FORMAT_1 / "prepared", tmp_path / "prepared")


def test_a_network_is_fed_as_it_was(pinned):
    model, outputs = pinned
    for text, expected in zip(DOCUMENTS, outputs, strict=True):
        assert model.profile.text.split(text) == expected["tokens"]
        ((_, ids, batcher),) = model.batches([text])
        fed = model.documents(ids, batcher)
        assert {name: fed[name][0].tolist() for name in expected["input"]} == expected["input"]


def test_search_finds_the_same_words_with_the_same_probabilities(pinned):
    model, outputs = pinned
    for text, expected in zip(DOCUMENTS, outputs, strict=True):
        ((_, ids, batcher),) = model.batches([text])
        (decoded,) = model.decode(ids, batcher)
        titles = [title for title in expected["titles"] if title["outputs"]]
        for (_, found), title in zip(decoded.titles, titles, strict=True):
            assert found.outputs == title["outputs"]
            assert found.log_probabilities == close_to(title["log_probabilities"])
            assert found.score == close_to(title["score"])


def test_a_model_proposes_the_same_titles_and_chances(pinned):
    model, outputs = pinned
    for proposal, expected in zip(model.propose(DOCUMENTS), outputs, strict=True):
        titles = [title for title in expected["titles"] if title["outputs"]]
        assert [text for text, _ in proposal.candidates] == [title["text"] for title in titles]
        means = [fmean(title["log_probabilities"]) for title in titles]
        assert [score for _, score in proposal.candidates] == close_to(means)
        chances = sorted(zip(expected["chances"], expected["tokens"], strict=False))
        by_root = {root(fold(token)): chance for chance, token in chances if is_word(token)}
        assert {word: proposal.chances.get(word, 0) for word in by_root} == close_to(by_root)


@pytest.mark.parametrize("domain", ["source", "target"])
def test_prepared_rows_are_what_the_stored_text_layer_gives(domain):
    data = Prepared(FORMAT_1 / "prepared")
    records = read_lines(FORMAT_1 / "corpus" / domain / "train.jsonl")
    for side, key in {"documents": "text", "titles": "title"}.items():
        stored = [data.lexicon.decode(row) for row in data.rows(domain, "train", side)]
        assert stored == [data.text.split(record[key]) for record in records]


def test_prepared_data_gives_every_title_set_and_the_same_vocabulary(prepared_copy):
    data = Prepared(prepared_copy)
    assert {name: len(select(data, name, "train").rows) for name in TITLE_SETS} == {
        "source": 48, "target": 48, "artificial": 28, "lead1": 48, "teacher": 7, "salient": 48,
        "alternatives": 7,
    }  # fmt: skip
    stored = load_model(FORMAT_1 / "models/abs").profile.vocabulary
    built = build_vocabulary(data, "joint", 50_000, 2)
    assert built.spellings == stored.spellings
    assert (built.shares == stored.shares).all() and (built.repeats == stored.repeats).all()


def test_the_first_text_layer_keeps_its_word_lists_and_stems():
    """The pinned documents have too few words to show a change in these."""
    lists = " ".join([*sorted(english.FUNCTION_WORDS), "|", *sorted(english.DANGLING)])
    assert hashlib.sha256(lists.encode()).hexdigest()[:16] == "0f6209fdb48c98dd"
    words = "installing installation boxes rate rated seeing bus printers".split()
    stems = [TextLayer(9, version=1).forms(word).stem for word in words]
    assert stems == "instal instal box rat rat see bus printe".split()


def test_the_text_layer_is_stored_with_its_version(tmp_path, data):
    assert read_json(data / "prepared.json")["text_version"] == VERSION
    checkpoint = read_checkpoint(FAST / "model.pt")
    _, profile = restore(checkpoint, FAST)
    assert profile.text == TextLayer(48, tokenized=False, version=1)
    checkpoint["task_state"] = profile.state()
    export(checkpoint, tmp_path / "model")
    assert read_checkpoint(tmp_path / "model/model.pt")["task_state"]["text_version"] == 1


def test_newer_formats_and_text_layers_are_refused(model_copy, prepared_copy):
    edit_json(prepared_copy / "prepared.json", text_version=99)
    with pytest.raises(UserError, match="text layer 99.*upgrade"):
        Prepared(prepared_copy)
    checkpoint = read_checkpoint(FAST / "model.pt")
    checkpoint["task_state"]["text_version"] = 99
    with pytest.raises(UserError, match="text layer 99.*upgrade"):
        restore(checkpoint, FAST)
    edit_json(prepared_copy / "prepared.json", format=99)
    with pytest.raises(UserError, match="format 99.*upgrade"):
        Prepared(prepared_copy)
    edit_json(model_copy / "model.json", format=99)
    with pytest.raises(UserError, match="format 99.*upgrade"):
        load_model(model_copy)


def test_a_wrong_vocabulary_is_refused():
    checkpoint = read_checkpoint(FAST / "model.pt")
    checkpoint["task_state"]["vocabulary"] += "x"
    with pytest.raises(UserError, match="another vocabulary"):
        restore(checkpoint, FAST)


@pytest.mark.parametrize(
    "name",
    [
        "model/model.pt",
        "model/model.json",
        "prepared/prepared.json",
        "prepared/lexicon.json",
        "prepared/counts.npz",
        "prepared/source.train.titles.ids",
    ],
)
def test_a_cut_off_file_is_named(tmp_path, model_copy, prepared_copy, name):
    path = tmp_path / name
    path.write_bytes(path.read_bytes()[:-2])
    with pytest.raises(UserError, match=name):
        load_model(model_copy)
        build_vocabulary(Prepared(prepared_copy), "joint", 9, 1)
        select(Prepared(prepared_copy), "source", "train")


def test_load_starts_no_thread_and_changes_no_setting():
    code = """
import os, sys, threading, torch
torch.set_num_threads(2)
os.environ.pop("OMP_WAIT_POLICY", None)
def state():
    seed = torch.get_rng_state().tolist()
    return threading.active_count(), torch.get_num_threads(), dict(os.environ), seed
before = state()
import fairseq_asada
assert fairseq_asada.load(sys.argv[1]).titles(["Why is the pump slow?"])[0]
print(state() == before)
"""
    assert command(sys.executable, "-c", code, FAST).stdout == "True\n"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("beam", "4"), ("beam", True), ("beam", 0), ("max_tokens", 7.5), ("salience", None),
        ("early_cost", [1]), ("length_penalty", float("nan")), ("sampling", "no"),
        ("temperature", 0),
    ],
)  # fmt: skip
def test_a_wrong_setting_in_model_json_is_named(model_copy, name, value):
    edit_json(model_copy / "model.json", decoding={name: value})
    with pytest.raises(UserError, match=f"model.json: .*{name} must be"):
        load_model(model_copy)


@pytest.mark.parametrize("changes", [{"decoding": [4]}, {"format": "one"}, {"format": 1e999}])
def test_a_wrong_type_in_model_json_is_named(model_copy, changes):
    edit_json(model_copy / "model.json", **changes)
    with pytest.raises(UserError, match="model.json is damaged"):
        load_model(model_copy)


def test_doc2vec_warns_of_a_text_whose_words_it_does_not_know(capsys):
    model = load_model(FORMAT_1 / "models/doc2vec_decoder")
    warn_once.cache_clear()
    model.propose(["Why is the zorb slow?", "", "?"])
    assert capsys.readouterr().err == ""
    model.propose(["Why is the zorb slow?", "Zorb, quux."])
    assert capsys.readouterr().err.startswith("warning: doc2vec knows none of the first 20 words")
