"""The default route, with google/flan-t5-small as the teacher. The first test downloads it."""

import json

import pytest

import fairseq_asada
from fairseq_asada.cli.main import main
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.pipeline import teaching
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.pretrained.prompts import DEFAULT_MODEL
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.titling.titler import Titler
from tests import corpora
from tests.commands.test_private_text import files_with_key, with_key
from tests.helpers import ASADA, command, read_json


def test_the_default_teacher_titles_a_sample_once_and_resumes(tmp_path, monkeypatch, capfd):
    asked, details = [], Titler.details
    monkeypatch.setattr(teaching, "DEFAULT_MODEL", "google/flan-t5-small")
    monkeypatch.setattr(Titler, "details", lambda t, x: asked.append(len(x)) or details(t, x))
    target, out = (
        corpora.write(tmp_path / "in.jsonl", with_key(corpora.tickets(60))),
        tmp_path / "o",
    )
    words = ["run", "--target-domain", target, "--out", out, "--teacher-documents", 12]
    words = list(map(str, [*words, "--", "--max-update", 2]))
    assert main(words) == 0
    assert "the ready-made titler will do better" in capfd.readouterr().err
    (saved,) = out.glob("work/teacher-*.jsonl")
    lines = saved.read_text().splitlines()
    lessons = list(map(json.loads, lines))
    assert all(lesson["title"] and 0 < lesson["confidence"] <= 1 for lesson in lessons)
    run = read_json(out / "run.json")
    assert run["stages"][-1]["name"] == "teacher"
    (taught,) = (titles for titles in run["title_sets"] if titles["name"] == "teacher")
    length = fairseq_asada.load(out).model.profile.title_length
    assert length == pytest.approx(taught["mean"], abs=1)
    assert not files_with_key(out)

    saved.write_bytes(saved.read_bytes()[:-30])  # as a kill would leave it
    assert main(words) == 0 == main(words)
    assert asked == [12, 1] and len(saved.read_text().splitlines()) == len(lines)


def test_without_a_network_it_stops_and_names_the_way_out(tmp_path, tickets):
    empty = {"HF_HOME": str(tmp_path / "hub"), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    words = [*ASADA, "run", "--target-domain", tickets, "--out", tmp_path / "out"]
    done = command(*words, ok=False, HF_HUB_OFFLINE="1", **empty)
    assert "--teacher none" in done.stderr and not (tmp_path / "out/work/stages").exists()


@pytest.mark.parametrize(
    ("settings", "titled", "expected"),
    [
        ({}, 10, DEFAULT_MODEL),
        ({"teacher": "none"}, 0, ""),
        ({"recipe": "artificial"}, 0, ""),
        ({"target_titles": "5"}, 10, DEFAULT_MODEL),
        ({"target_titles": "all"}, 2, DEFAULT_MODEL),
        ({"target_titles": "all"}, 9, ""),
        ({"target_titles": "all", "teacher": "mine"}, 10, "mine"),
        ({"from_": "model"}, 0, DEFAULT_MODEL),
        ({"from_": "model", "target_titles": "all"}, 2, ""),
    ],
)
def test_which_runs_have_a_teacher(tmp_path, settings, titled, expected):
    rows = [row if n < titled else {**row, "title": ""} for n, row in enumerate(corpora.news(10))]
    preparing = PrepareSettings(target_domain=[corpora.write(tmp_path / "in.jsonl", rows)])
    run = RunSettings(tmp_path, **settings)
    assert teaching.choose_teacher(run, preparing, ReadOptions()) == expected
