"""These download google/flan-t5-small."""

import json

import pytest

from fairseq_asada.cli.main import main
from fairseq_asada.pipeline import teaching
from tests.helpers import read_json

pytest.importorskip("ctranslate2")


def test_a_teacher_titles_a_sample_once_and_resumes(tmp_path, tickets, monkeypatch):
    asked = []

    class Watched(teaching.Teacher):
        def titles(self, texts):
            asked.append(len(texts))
            return super().titles(texts)

    monkeypatch.setattr(teaching, "Teacher", Watched)
    words = [
        "run",
        "--target-domain",
        tickets,
        "--out",
        tmp_path,
        "--teacher",
        "google/flan-t5-small",
    ]
    words = list(map(str, [*words, "--teacher-documents", 12, "--", "--max-update", 2]))
    assert main(words) == 0
    (saved,) = tmp_path.glob("work/teacher-*.jsonl")
    rows = [json.loads(line) for line in saved.read_text().splitlines()]
    assert all(set(row["title"].lower().split()) & set(row["text"].lower().split()) for row in rows)
    assert read_json(tmp_path / "run.json")["stages"][-1]["name"] == "teacher"

    saved.write_bytes(saved.read_bytes()[:-30])  # as a kill would leave it
    assert main(words) == 0 == main(words)
    assert asked == [12, 1]
    assert [json.loads(line)["text"] for line in saved.read_text().splitlines()] == [
        r["text"] for r in rows
    ]
