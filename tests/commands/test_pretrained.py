"""The architecture `pretrained`, as a small random T5 with flan-t5-small's tokeniser."""

import json
import re
import shutil

import pytest
import torch
import transformers

import fairseq_asada
from fairseq_asada.cli.main import main
from fairseq_asada.data.batcher import pad_rows
from fairseq_asada.data.prepare import prepare
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.data.subwords import SHIFT
from fairseq_asada.errors import UserError
from fairseq_asada.networks.pretrained import PretrainedConfig, PretrainedNetwork
from fairseq_asada.pretrained.loading import load_pretrained
from fairseq_asada.pretrained.prompts import DEFAULT_PROMPT
from fairseq_asada.records.record import ReadOptions
from tests.helpers import FORMAT_1, PLUGIN, command, read_json, read_lines, vocabulary_of

SMALL = "google/flan-t5-small"


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny-t5")
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 32, "num_heads": 2}
    config = transformers.AutoConfig.from_pretrained(
        SMALL, num_layers=1, num_decoder_layers=1, **sizes
    )
    torch.manual_seed(0)
    transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(SMALL).save_pretrained(folder)
    return str(folder)


def run(out, *words, model):
    flags = ["--preset", "pretrained", "--out", out, "--", "--pretrained-model", model]
    split = words.index("--")
    return main(list(map(str, ["run", *words[:split], *flags, *words[split + 1 :]])))


def test_a_padded_batch_scores_as_the_library_scores_each_pair(tiny):
    data = Prepared(FORMAT_1 / "prepared")
    network = PretrainedNetwork(PretrainedConfig(tiny), None).eval()
    pairs = [("The pump leaks at night.", "Pump leaks"), ("Slow.", "The valve is slow to open")]
    documents, titles = (
        [data.lexicon.encode(data.text.split(text)) for text in side]
        for side in zip(*pairs, strict=True)
    )
    batcher = network.batcher(Profile(vocabulary_of(), data.text, 0, 8), data.lexicon)
    ids = pad_rows(documents)
    ours, _ = network.log_likelihoods(
        network.encode(batcher.documents(ids, 0)), batcher.titles(titles, ids)
    )
    for scores, (text, title) in zip(ours, pairs, strict=True):
        given = network.tokenizer(
            f"{DEFAULT_PROMPT} {text}", text_target=title, return_tensors="pt"
        )
        expected = -network.model(**given).loss * given["labels"].numel()
        assert scores.sum().item() == pytest.approx(expected.item(), rel=0.02)  # it may use bf16


def test_a_title_in_capitals_is_learned_in_its_documents_case(tiny):
    data = Prepared(FORMAT_1 / "prepared")
    network = PretrainedNetwork(PretrainedConfig(tiny), None)
    batcher = network.batcher(Profile(vocabulary_of(), data.text, 0, 8), data.lexicon)
    document, loud, plain = (
        data.lexicon.encode(data.text.split(text))
        for text in ("The pump in Oslo leaks.", "PUMP LEAKS IN OSLO", "Pump leaks in Oslo")
    )
    first, second = batcher.titles([loud, plain], pad_rows([document, document]))["words"]
    assert first.equal(second)


def test_it_reads_documents_and_titles_as_they_were_written(tiny, tmp_path):
    text, title = "It fails if mode != 'fast'.\nSo load(path) stops.", "Mode 'fast' and load(path)"
    (tmp_path / "train.jsonl").write_text(json.dumps({"text": text, "title": title}))
    settings = PrepareSettings(source_domain=[tmp_path / "train.jsonl"], keep_text=True)
    data = prepare(settings, ReadOptions(), tmp_path / "data", workers=1)
    network = PretrainedNetwork(PretrainedConfig(tiny), None)
    batcher = network.batcher(Profile(vocabulary_of(), data.text, 0, 8), data.lexicon)
    documents, titles = (data.rows("source", "train", side) for side in ("documents", "titles"))
    ids = pad_rows([documents[0]])
    read = batcher.documents(ids, 0)["words"], batcher.titles([titles[0]], ids)["words"]
    for found, written in zip(read, (f"{DEFAULT_PROMPT} {text}", title), strict=True):
        assert (found[0] - SHIFT).tolist() == network.tokenizer(written).input_ids


def test_it_learns_a_style_and_leaves_a_folder_that_titles_and_teaches(tmp_path):
    things, faults = "pump fan lift gate oven lamp".split(), "leaks hums sticks rattles".split()
    pairs = [
        (f"Since this morning the {thing} in the north hall {fault} a lot.", f"Report on {thing}")
        for thing in things
        for fault in faults
    ]
    titler = fairseq_asada.train(
        source_domain=pairs,
        preset="pretrained",
        out=tmp_path,
        train_flags=["--pretrained-model", SMALL, "--lr", 0.002, "--max-update", 10],
    )
    text = "Since this morning the boiler in the south hall hisses a lot."
    assert titler.titles([text]) == ["Report on boiler"]
    assert load_pretrained(tmp_path / "model").titles([text]) == ["Report on boiler"]
    assert load_pretrained(tmp_path).titles([text]) == ["Report on boiler"]
    assert load_pretrained(SMALL).titles([text]) != ["Report on boiler"]
    with pytest.raises(UserError, match="cannot be trained further"):
        PretrainedNetwork(PretrainedConfig(str(tmp_path / "model")), vocabulary_of())
    assert titler.model.propose([text])[0].title_length == 3
    assert not (tmp_path / "model/model.pt").exists()


def test_it_is_adapted_and_decoded_by_fairseqs_commands(tmp_path, tiny, news, tickets):
    domains = ["--source-domain", news, "--target-domain", tickets]
    for recipe in ("ada", "mixing_adm"):
        assert run(tmp_path, recipe, *domains, "--", "--max-update", 2, model=tiny) == 0
        assert read_json(tmp_path / "run.json")["recipe"] == recipe
        stage = (tmp_path / "work/stages/trail.txt").read_text().split()[-1]
        assert "domain_loss" in (tmp_path / "work/stages" / stage / "train.log").read_text()
    flags = [
        "--path",
        tmp_path / "work/stages" / stage / "model.pt",
        "--nbest",
        2,
        "--max-len-b",
        4,
    ]
    printed = command("fairseq-generate", tmp_path / "data", *PLUGIN, *flags).stdout
    documents = len(read_lines(tmp_path / "titles.jsonl"))
    assert len(re.findall(r"(?m)^H-\d+\t-\d", printed)) == 2 * documents
    assert not re.search(r"(?m)^P-.* 0\.0000$", printed)  # no padding is scored


def test_a_small_model_is_not_taken_for_a_pretrained_one():
    folder = str(FORMAT_1 / "models/abs")
    with pytest.raises(UserError, match="run --from"):
        PretrainedNetwork(PretrainedConfig(folder), vocabulary_of())
    with pytest.raises(UserError, match="run --from"):
        load_pretrained(folder)


@pytest.mark.parametrize("stray", ["model.pt", "model.json"])
def test_a_stray_file_does_not_make_a_folder_a_small_model(tmp_path, stray):
    (tmp_path / stray).write_text("{}")
    with pytest.raises(UserError, match="cannot load"):
        load_pretrained(tmp_path)


@pytest.mark.parametrize("stray", ["model.pt", "model.json", "model/model.pt", "model/model.json"])
def test_a_stray_file_does_not_make_a_model_a_fine_tuned_one(tmp_path, monkeypatch, tiny, stray):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    folder = shutil.copytree(tiny, tmp_path / "copy")
    (folder / stray).parent.mkdir(exist_ok=True)
    (folder / stray).write_text("{}")
    texts = ["The pump leaks at night. We changed the valve, and it still drips."]
    assert load_pretrained(folder).titles(texts) == load_pretrained(tiny).titles(texts)


def test_it_needs_titles(tmp_path, tiny, tickets, capsys):
    assert run(tmp_path, "--target-domain", tickets, "--", model=tiny) == 1
    assert "--target-titles" in capsys.readouterr().err
