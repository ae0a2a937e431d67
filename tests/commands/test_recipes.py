"""Every recipe, through the real fairseq-train. They share one work folder, and so their stages."""

import shutil

import pytest

import fairseq_asada
from fairseq_asada.checkpoints import read_checkpoint
from fairseq_asada.cli.main import main
from fairseq_asada.pipeline.recipes import RECIPES
from fairseq_asada.pipeline.training import trained_stages
from fairseq_asada.titling.titler import raw_titles
from tests import corpora
from tests.helpers import FORMAT_1, PLUGIN, RUN, command, printed, read_json

ASADA = ["artificial", "artificial_ada", "source_ada"]
STAGES = {
    "adapt": ["salient"],
    "source_only": ["source"],
    "joint_vocab": ["source"],
    "ada": ["source", "source_ada"],
    "artificial": ["artificial"],
    "artificial_ada": ["artificial", "source_ada"],
    "asada": ASADA,
    "asada_lead1": ["lead1", "lead1_ada", "source_ada"],
    "mixing_dm": ["mixing_dm"],
    "mixing_adm": ["mixing_adm"],
    "upper_bound": ["target"],
    "doc2vec": ["doc2vec"],
    "ras_elman": ["ras_elman"],
    "ras_lstm": ["ras_lstm"],
    "abs": ["abs"],
    "abs_plus": ["abs", "abs_plus"],
}


@pytest.fixture(scope="module")
def run(tmp_path_factory, news, tickets):
    root = tmp_path_factory.mktemp("recipes")

    def finished(recipe, *flags):
        out = root / "".join([recipe, *flags])
        words = [*RUN, recipe, "--source-domain", news, "--target-domain", tickets, "--out", out]
        words += ["--work", root / "work", "--preset", "small", *flags, "--", "--max-update", 2]
        assert (out / "scores.json").exists() or main(list(map(str, words))) == 0
        return out

    return finished


def stages(out):
    return [stage["name"] for stage in read_json(out / "run.json")["stages"]]


@pytest.mark.parametrize("recipe", RECIPES)
def test_recipe(run, recipe):
    out = run(recipe)
    assert stages(out) == STAGES[recipe]
    scores = read_json(out / "scores.json")
    assert {"model", "first_14_words", "first_question"} <= set(scores)
    assert scores["model"]["documents"] == 11 and scores["model"]["length"] >= 1
    assert scores["first_question"]["rouge1"] == pytest.approx(66.67)


def test_fine_tuning_and_coverage_follow_the_shared_stages(run):
    before = len(list((run("asada").parent / "work/stages").iterdir()))
    out = run("asada", "--target-titles", "40", "--coverage")
    assert stages(out) == [*ASADA, "fine_tune", "coverage"]
    assert len(list((out.parent / "work/stages").iterdir())) == before + 2
    assert read_checkpoint(out / "model/model.pt")["model"]["network.attention.coverage"].any()

    page = out.parent / "all.html"
    assert main(["report", str(out), str(run("asada")), "--out", str(page)]) == 0
    assert "Fine-tuning on target-domain titles" in page.read_text()


def test_the_document_reaches_the_doc2vec_decoder(tmp_path):
    rows = [{**row, "title": row["title"].split(maxsplit=1)[1]} for row in corpora.news(500)]
    words = [*RUN, "doc2vec", "--source-domain", corpora.write_splits(tmp_path / "in", rows, 40)]
    flags = [
        "--preset",
        "small",
        "--",
        "--max-update",
        300,
        "--doc2vec-sample",
        0.01,
        "--doc2vec-epochs",
        60,
    ]
    assert main(list(map(str, [*words, "--out", tmp_path / "out", *flags]))) == 0
    # Guessing the verb and the noun, each one of five, would score 20.
    assert read_json(tmp_path / "out/scores.json")["model"]["rouge1"] > 60


def test_doc2vec_gives_the_same_titles_in_another_process(run):
    out = run("doc2vec")
    path = ["--path", out / "model/model.pt", "--beam", 1]
    output = command("fairseq-generate", out / "data", *PLUGIN, *path, PYTHONHASHSEED="7").stdout
    texts = [row["text"] for row in corpora.tickets(11)]
    assert printed(output, "D") == raw_titles(fairseq_asada.load(out / "model").model, texts)


@pytest.mark.parametrize(
    ("preset", "architecture", "width", "optimizer"),
    [
        ("paper", "pointer_generator", 128, "Adagrad"),
        ("gpu", "pointer_generator_fast", 256, "AdamW"),
    ],
)
def test_a_script_runs_by_hand_on_format_1_data(tmp_path, preset, architecture, width, optimizer):
    data = shutil.copytree(FORMAT_1 / "prepared", tmp_path / "data")
    script = ["bash", "examples/upper_bound.sh", data, tmp_path / "out", "--max-update", 1]
    shown = command(*script, PRESET=preset, TARGET_TITLES="20").stderr
    assert "update 1, valid: title loss" in shown
    (stage,) = trained_stages(tmp_path / "out")
    saved = read_checkpoint(stage / "model.pt")
    assert saved["cfg"]["model"]["_name"] == architecture
    assert saved["model"]["network.embedding.weight"].size(1) == width
    assert saved["optimizer_history"][-1]["optimizer_name"] == f"Fused{optimizer}"
    assert saved["cfg"]["task"]["target_titles"] == "20"
