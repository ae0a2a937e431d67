"""Which stages a recipe asks for, and when it reuses one. A recorder stands in for the trainer."""

from typing import NamedTuple

import pytest

from fairseq_asada.data.prepared import Prepared
from fairseq_asada.pipeline.facts import as_shell, facts
from fairseq_asada.pipeline.presets import PRESETS, read_preset
from fairseq_asada.pipeline.recipes import RECIPES
from tests import corpora
from tests.helpers import FORMAT_1, command, prepared

RECORDER = """#!/bin/bash
words=("$@")
while [[ $1 != --save-dir ]]; do shift; done
touch "$2/checkpoint_last.pt"
echo "GPUs=${CUDA_VISIBLE_DEVICES-all}" "${words[@]}"
"""


class Stage(NamedTuple):
    folder: str
    words: list[str]

    def flag(self, name):
        """The last value wins, as in fairseq."""
        return self.words[len(self.words) - self.words[::-1].index(name)]


@pytest.fixture(scope="module")
def usual_facts():
    return facts(Prepared(FORMAT_1 / "prepared"))


@pytest.fixture
def plan(tmp_path, usual_facts, monkeypatch):
    """Run a recipe's script with some facts or variables changed. Python is out of its reach."""
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    for name in ("fairseq-train", "torchrun"):
        (tmp_path / name).write_text(RECORDER)
        (tmp_path / name).chmod(0o755)

    def stages(recipe, *flags, **changes):
        (tmp_path / "facts.sh").write_text(as_shell({**usual_facts, **changes}))
        command(
            "bash", f"examples/{recipe}.sh", "data", tmp_path / "out", *flags, PYTHON="false",
            FACTS=str(tmp_path / "facts.sh"), PATH=f"{tmp_path}:/usr/bin:/bin",
            **{name: str(value) for name, value in changes.items() if name not in usual_facts},
        )  # fmt: skip
        names = (tmp_path / "out/trail.txt").read_text().split()
        return [Stage(n, (tmp_path / "out" / n / "train.log").read_text().split()) for n in names]

    return stages


def shared(first, second):
    return [a.folder == b.folder for a, b in zip(first, second, strict=True)]


def test_only_stages_that_read_the_targets_titles_depend_on_them(plan):
    def reused(recipe, *flags, **variables):
        changed = plan(recipe, *flags, TITLES_DIGEST="other", **variables)
        return shared(plan(recipe, *flags, **variables), changed)

    assert reused("asada", TARGET_TITLES=20) == [True, True, True, False]
    assert reused("adapt") == [True, False]
    assert reused("upper_bound") == [False]
    assert reused("joint_vocab", "--wandb-project", "target-teacher") == [True]
    assert reused("joint_vocab", "--train-on", "target") == [False]
    assert reused("joint_vocab", "--vocabulary=target") == [False]


@pytest.mark.parametrize("name", ["DATA_DIGEST", "TRAINING_CODE_DIGEST", "SEED", "GPUS"])
def test_every_stage_depends_on_the_data_the_code_the_flags_and_the_ranks(plan, name):
    assert shared(plan("ada"), plan("ada", **{name: 2})) == [False, False]


@pytest.mark.parametrize(
    ("same_genre", "titles", "expected"), [(1, 500, True), (1, 499, False), (0, 500, False)]
)
def test_adapt_learns_real_titles_of_the_same_genre(plan, same_genre, titles, expected):
    stages = plan("adapt", SAME_GENRE=same_genre, SOURCE=titles)
    assert any(stage.flag("--train-on") == "source" for stage in stages) == expected


@pytest.mark.parametrize("preset", ["small", "converged"])
@pytest.mark.parametrize("recipe", [name for name, needs in RECIPES.items() if needs.classifier])
def test_a_control_differs_only_in_the_domain_loss(plan, preset, recipe):
    adapted, control = (plan(recipe, PRESET=preset, DOMAIN_WEIGHT=weight) for weight in (1, 0))
    assert shared(adapted, control) == ["--domain-weight" not in s.words for s in adapted]
    assert (adapted[-1].flag("--domain-weight"), control[-1].flag("--domain-weight")) == ("1", "0")
    assert adapted[-1].flag("--max-update") == control[-1].flag("--max-update")
    assert adapted[-1].flag("--patience") == "-1"


def test_salient_titles_stand_in_for_a_teachers_alternatives(plan):
    assert plan("adapt", HAS_ALTERNATIVES=1)[-1].flag("--train-on") == "alternatives"
    assert plan("adapt")[-1].flag("--train-on") == "teacher:2,salient:1"


def test_tickets_are_of_one_genre_with_tickets_and_not_with_news(tmp_path, data, tickets):
    others = corpora.write(tmp_path / "others.jsonl", corpora.tickets(100, seed=5))
    assert facts(prepared(tmp_path / "data", others, tickets))["SAME_GENRE"] == 1
    assert facts(Prepared(data))["SAME_GENRE"] == 0


@pytest.mark.parametrize("preset", ["default", "gpu", "small"])
def test_more_ranks_make_about_as_many_passes(plan, preset):
    def updates(*flags, **changes):
        (stage,) = plan("source_only", *flags, PRESET=preset, SOURCE=5_000_000, **changes)
        return int(stage.flag("--max-update"))

    alone = updates(GPUS=0)
    assert updates(GPUS=8) == updates(PROCESSES=8) == pytest.approx(alone / 8, rel=0.05)
    assert updates("--cpu", GPUS=8) == updates("--distributed-world-size", 1, GPUS=8) == alone


def test_cpu_processes_see_no_gpu(plan):
    assert plan("source_only", GPUS=1, PROCESSES=2)[0].words[0] == "GPUs="
    assert plan("source_only", GPUS=1)[0].words[0] == "GPUs=all"


def test_run_reads_each_presets_limits():
    ours = {"max_words": 256, "max_source_title_words": 20, "max_target_title_words": 20}
    assert {name: read_preset(name) for name in PRESETS} == {
        "default": (ours, False, False),
        "gpu": (ours, False, False),
        "small": ({"max_words": 100}, True, False),
        "converged": ({"max_words": 100}, True, False),
        "paper": ({}, True, False),
        "pretrained": (ours, False, True),
    }


def test_a_script_explains_a_folder_that_is_not_prepared(tmp_path):
    folder = FORMAT_1 / "corpus"
    done = command("bash", "examples/asada.sh", folder, tmp_path / "out", ok=False)
    assert done.stderr.startswith(f"error: {folder} is not a prepared folder")
