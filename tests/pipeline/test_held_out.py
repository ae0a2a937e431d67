"""What a run records of its test documents: the guards' work, and the teacher's titles."""

import json
from dataclasses import dataclass, field

import pytest

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.errors import UserError
from fairseq_asada.pipeline import agreement
from fairseq_asada.pipeline.held_out import described
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.text.tokenizer import fingerprint
from fairseq_asada.titling.model import Candidate, Proposal
from fairseq_asada.titling.titler import Titler

TEXT = "The pump is slow in the morning. We bought it last year."


@dataclass
class Scripted:
    candidates: list[str]
    asked: list[str] = field(default_factory=list)
    documents_at_once = 100

    def propose(self, texts):
        self.asked += texts
        return [Proposal([Candidate(c, -1.0) for c in self.candidates], {}, 0) for _ in texts]

    def answers(self, tickets):
        return [[] for _ in tickets]


@pytest.mark.parametrize(
    ("text", "candidates", "action"),
    [
        (TEXT, ["the pump is slow."], "kept"),
        (TEXT, ["Pump is slow in the"], "repaired"),
        (TEXT, ["Pump is slow in the morning at 77", "Last year"], "replaced"),
        (TEXT, ["Pump 77 explodes"], "fallback"),
        ("", [], "empty"),
    ],
)
def test_what_the_guards_did_is_named(text, candidates, action):
    (outcome,) = Titler(Scripted(candidates)).outcomes([text], 1)
    assert described(outcome)["guards"] == action


def compared(out):
    written = {"model": {"title": "Pump is slow"}}
    rows = [{"text": f"{TEXT} It is number {n}.", "systems": written} for n in range(70)]
    agreement.add_agreement(rows, "some/teacher", RunSettings(out), Cleaner())
    return [row for row in rows if "teacher" in row]


def test_the_teacher_titles_a_sample_once(tmp_path, monkeypatch):
    teacher = Scripted(["Pump is slow"])
    monkeypatch.setattr(agreement, "load_pretrained", lambda *_: Titler(teacher))
    rows = compared(tmp_path)
    assert rows == compared(tmp_path)
    assert len(rows) == len(teacher.asked) == agreement.SAMPLED_DOCUMENTS
    assert rows[0]["teacher"]["model_rouge1"] == 100 > rows[0]["teacher"]["first_words_rouge1"]

    (saved,) = tmp_path.glob("work/*.jsonl")
    assert "last year" not in saved.read_text()
    lesson = {"document": fingerprint(rows[0]["text"]), "title": "Taught", "confidence": 1}
    saved.with_name(saved.name.removeprefix("held-out-")).write_text(json.dumps(lesson) + "\n")
    saved.unlink()
    assert compared(tmp_path)[0]["teacher"]["title"] == "Taught"


def test_a_teacher_that_cannot_be_opened_costs_only_its_section(tmp_path, monkeypatch, capsys):
    def fail(*_):
        raise UserError("no network")

    monkeypatch.setattr(agreement, "load_pretrained", fail)
    assert compared(tmp_path) == [] and "no network" in capsys.readouterr().err
