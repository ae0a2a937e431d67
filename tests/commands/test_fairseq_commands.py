"""fairseq's own commands, with the plugin."""

import argparse
import json
import os
import re
import shutil
import sys

import pytest
import torch
from fairseq.dataclass.configs import GenerationConfig

import fairseq_asada
from fairseq_asada.checkpoints import read_checkpoint
from fairseq_asada.decoding.model_folder import export, load_model
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.tasks.generation import search_settings
from tests import corpora
from tests.helpers import FORMAT_1, PLUGIN, command, prepared, printed, read_json, train


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    """A small pointer-generator that has learned the made-up news, in domain."""
    folder = tmp_path_factory.mktemp("learned")
    data = prepared(folder / "data", corpora.write_splits(folder / "in", corpora.news(600))).folder
    train(data, folder, "--max-update", 120, "--min-documents", 3)
    export(read_checkpoint(folder / "checkpoint_best.pt"), folder / "model")
    return folder


def generate(learned, *flags, path=None, ok=True):
    path = path or learned / "checkpoint_best.pt"
    return command("fairseq-generate", learned / "data", *PLUGIN, "--path", path, *flags, ok=ok)


def test_a_model_learns_to_copy_words_that_it_has_never_seen(learned):
    output = generate(learned, "--scoring", "rouge", "--batch-size", 8).stdout
    expected = [row["title"].capitalize() for row in corpora.news(11)]
    assert printed(output, "D") == expected
    assert re.search("ROUGE-1 100.00.*stemming", output)
    assert "DEBUG" not in output


def test_interactive_on_a_model_folder_agrees_with_load(learned):
    texts = [
        corpora.news(1, seed=9)[0]["text"],
        "",
        "  ",
        "Today the firm <unk> buys a mine. " * 900,
    ]
    model = learned / "model"
    output = command(
        "fairseq-interactive", model, *PLUGIN, "--path", model / "model.pt", "--beam", 4,
        "--buffer-size", 3, "--batch-size", 2, stdin="\n".join(texts) + "\n",
    ).stdout  # fmt: skip
    titles = printed(output, "D")
    assert titles == fairseq_asada.load(model).titles(texts)
    assert titles[:3] == [corpora.news(1, seed=9)[0]["title"].capitalize(), "", ""]


def test_shards_ensembles_prefixes_and_sampling(learned):
    both = os.pathsep.join([str(learned / "checkpoint_best.pt"), str(learned / "model/model.pt")])
    flags = ["--num-shards", 2, "--shard-id", 1, "--prefix-size", 2, "--sampling", "--beam", 2]
    output = generate(learned, *flags, "--nbest", 2, "--temperature", 3, path=both).stdout
    references = [title.lower().split()[:2] for title in printed(output, "T")]
    assert len(references) == 5
    assert [title.lower().split()[:2] for title in printed(output, "H")[::2]] == references


def test_references_can_be_scored(learned):
    scores = re.findall(r"^H-\d+\t(\S+)", generate(learned, "--score-reference").stdout, re.M)
    assert len(scores) == 11 and all(-0.5 < float(score) <= 0 for score in scores)


def validated(data, path, *flags):
    done = command("fairseq-validate", data, *PLUGIN, "--path", path, "--batch-size", 4, *flags)
    return float(re.search(r"\| title_loss ([\d.]+)", done.stdout + done.stderr)[1])


def test_a_checkpoint_and_its_export_validate_alike(learned):
    loss = validated(learned / "data", learned / "checkpoint_best.pt")
    assert validated(learned / "data", learned / "model/model.pt") == loss < 0.2


def test_a_format_1_model_validates_on_the_titles_that_are_named():
    path = FORMAT_1 / "models/pointer_generator/model.pt"
    losses = [validated(FORMAT_1 / "prepared", path, *f) for f in ([], ["--train-on", "lead1"])]
    assert losses[0] < 1 < losses[1]  # it was trained on the first, and not on the second


def test_generate_searches_as_model_json_says(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "models/ras_elman", tmp_path / "model")
    manifest = read_json(folder / "model.json")
    manifest["decoding"] |= {"beam": 2, "length_penalty": 0, "max_tokens": 3}
    (folder / "model.json").write_text(json.dumps(manifest))
    data = FORMAT_1 / "prepared"
    flags = ["--path", folder / "model.pt", "--scoring", "rouge"]
    output = command("fairseq-generate", data, *PLUGIN, *flags).stdout
    rows = map(json.loads, (data / "target.test.jsonl").read_text().splitlines())
    proposals = load_model(folder).propose([row["text"] for row in rows])
    assert printed(output, "D") == [proposal.candidates[0].text for proposal in proposals]
    assert "with beam=2" in output


def test_a_flag_that_is_given_wins_even_with_fairseqs_default(monkeypatch):
    stored = SearchSettings(beam=2, length_penalty=0.5, max_tokens=12)
    monkeypatch.setattr(sys, "argv", ["fairseq-generate"])
    assert search_settings(GenerationConfig(), stored) == stored
    assert search_settings(GenerationConfig(beam=7), stored).beam == 7
    assert search_settings(GenerationConfig(nbest=3), stored).beam == 3
    sys.argv += ["--beam", "5", "--lenpen=1", "--max-len-b", "200"]
    expected = SearchSettings(beam=5, length_penalty=1.0, max_tokens=200)
    assert search_settings(GenerationConfig(), stored) == expected


def test_the_paper_model_needs_only_fairseqs_usual_flags(tmp_path, data):
    log = command(
        "fairseq-train", data, *PLUGIN, "--arch", "pointer_generator", "--criterion",
        "domain_adversarial", "--optimizer", "adagrad", "--lr", 0.15, "--max-tokens", 400,
        "--max-update", 2, "--save-dir", tmp_path, "--tensorboard-logdir", tmp_path,
    )  # fmt: skip
    events = b"".join(path.read_bytes() for path in (tmp_path / "train").iterdir())
    for name in ("title_loss", "domain_loss", "domain_accuracy", "lambda"):
        assert name in log.stdout and name.encode() in events
    output = command("fairseq-generate", data, *PLUGIN, "--path", tmp_path / "checkpoint_best.pt")
    assert len(printed(output.stdout, "D")) == 11


def test_hydra(tmp_path, data):
    command(
        "fairseq-hydra-train", "--config-dir", "examples", "--config-name", "adversarial",
        f"task.data={data}", f"checkpoint.save_dir={tmp_path}", "optimization.max_update=2",
        f"hydra.job_logging.handlers.file.filename={tmp_path}/log",
    )  # fmt: skip
    saved = read_checkpoint(tmp_path / "checkpoint_last.pt")
    assert saved["optimizer_history"][-1]["criterion_name"] == "DomainAdversarial"
    assert saved["model"]["network.embedding.weight"].size(1) == 128


def test_another_vocabulary_is_refused(tmp_path, data, learned):
    start = ["--finetune-from-model", learned / "checkpoint_best.pt", "--max-update", 1]
    assert train(data, tmp_path, *start, ok=False).stderr.startswith(
        "error: the checkpoint has another vocabulary"
    )


class MakesAFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


@pytest.mark.parametrize("through", ["pickle", "a stock model's eval"])
def test_a_checkpoint_cannot_run_code(tmp_path, learned, through):
    checkpoint, trace = read_checkpoint(learned / "checkpoint_best.pt"), tmp_path / "trace"
    if through == "pickle":
        checkpoint["extra"] = MakesAFolder(trace)
    else:
        layers = f"__import__('os').mkdir({str(trace)!r})"
        checkpoint["cfg"]["model"] = argparse.Namespace(_name="fconv", encoder_layers=layers)
    torch.save(checkpoint, tmp_path / "odd.pt")
    assert (
        generate(learned, path=tmp_path / "odd.pt", ok=False)
        .stderr.splitlines()[-1]
        .startswith("error: ")
    )
    assert not trace.exists()


def test_user_dir_works_when_the_plugin_is_imported_before_fairseq():
    code = "import fairseq_asada; from fairseq_cli import generate; generate.cli_main()"
    path = FORMAT_1 / "models/pointer_generator_fast/model.pt"
    done = command(sys.executable, "-c", code, FORMAT_1 / "prepared", *PLUGIN, "--path", path)
    assert len(printed(done.stdout, "D")) == 6
