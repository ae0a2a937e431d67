"""The verdict, its figures and the page, on made-up run folders."""

import json
import re

import pytest

from fairseq_asada.evaluation.advice import verdict_on
from fairseq_asada.evaluation.gist import gist
from fairseq_asada.evaluation.report import write_report
from fairseq_asada.evaluation.runs import Run
from fairseq_asada.evaluation.trust import Trust
from fairseq_asada.text.baselines import BASELINES
from tests.commands.test_private_text import KEY

FIRST_RELEASE = {
    "format": 1, "recipe": "adapt", "preset": "default", "seed": 1, "target_titles": "0",
    "source": "", "target": "in.jsonl", "parameters": 1, "coverage": {},
    "tally": {"target": {"train": {"kept": 5000}}},
    "title_sets": [{"name": "teacher", "count": 9, "mean": 5, "std": 1}],
    "stages": [{"name": "teacher", "seconds": 1, "train": [], "valid": [], "concepts": {}}],
}  # fmt: skip
FACTS = {**FIRST_RELEASE, "cleaned": True, "teacher": "some/teacher"}


def row(number, text=None, real="", agreement=60, rouge1=30, **written):
    scores = {"rouge": [20, 0, 0, 5], "duc": [0, 0, 0, 5]}
    model = {"title": f"Pump {number} is slow", "confidence": 0.5, "guards": "kept", **written}
    return {
        "text": text or f"Pump {number} is slow today.",
        "title": real,
        "systems": {
            "model": {**model, **scores, "rouge": [rouge1, 0, 0, 5]},
            **{name: {"title": "Pump", **scores} for name in BASELINES},
        },
        "teacher": {"title": "Slow pump", "model_rouge1": agreement, "first_words_rouge1": 40},
    }


def rows(count=40, **changes):
    return [row(number, **changes) for number in range(count)]


def untaught(given):
    return [{key: value for key, value in each.items() if key != "teacher"} for each in given]


def unguarded(given):
    for each in given:
        del each["systems"]["model"]["confidence"], each["systems"]["model"]["guards"]
    return untaught(given)


def page_of(folder, *runs):
    folders = [folder / f"run{number}" for number in range(len(runs))]
    for run, (facts, lines) in zip(folders, runs, strict=True):
        run.mkdir()
        (run / "run.json").write_text(json.dumps(facts))
        (run / "titles.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    write_report(folders, folder / "report.html")
    return (folder / "report.html").read_text()


def headings(page):
    return re.findall(r"<h3>(.*?)</h3>", page)


@pytest.mark.parametrize(
    ("facts", "given", "level", "first_advice"),
    [
        ({}, rows(), "fine", "no real title"),
        ({}, rows(real="Slow"), "fine", "no real title"),
        ({"tally": {"target": {"train": {"kept": 200}}}}, rows(), "poor", "only 200"),
        ({"tally": {"target": {"train": {"kept": 200}}}, "continued": True}, rows(), "fine", ""),
        ({}, rows(real="Slow", rouge1=10), "poor", "--target-titles all"),
        ({}, rows(agreement=20), "poor", "--teacher-documents"),
        ({}, [row(n, agreement=n % 2 * 76) for n in range(40)], "unknown", "--teacher-documents"),
        ({}, rows(title="Hello"), "poor", "100% of the titles are shared"),
        ({}, rows(guards="fallback"), "poor", "The guards rejected"),
        ({}, rows(confidence=0.1), "poor", "confidence below"),
        ({}, rows(title="", guards="empty"), "poor", "--text-field"),
        ({}, rows(5, title="Hello"), "unknown", "only 5"),
        ({}, untaught(rows()), "unknown", "no teacher's title or real title"),
        ({}, [], "unknown", "No document was held out"),
    ],
)
def test_the_verdict_and_the_advice_follow_from_the_figures(facts, given, level, first_advice):
    run = Run("run", FACTS | facts, given)
    verdict = verdict_on(run, Trust.of(given))
    assert verdict.level == level and first_advice in " ".join(verdict.advice[0])
    assert gist(run).startswith(verdict.headline) and len(gist(run).splitlines()) <= 7


def test_copies_of_a_document_are_not_duplicates():
    trust = Trust.of([row(1), row(1), row(2, title="Hello"), row(3, title="HELLO"), row(4)])
    assert trust.duplicates == [("Hello", 2)] and trust.duplicate_share == 0.5


def test_the_page_leads_with_what_needs_no_real_titles(tmp_path):
    given = [row(n, real="Slow", confidence=n / 40) for n in range(40)]
    page = page_of(tmp_path, (FACTS, given))
    assert headings(page)[:8] == [
        "What to try next", "Confidence", "Most confident titles", "Least confident titles",
        "Duplicates", "Guards", "Agreement with the teacher", "Scores against real titles",
    ]  # fmt: skip
    most, least = page.split("<h3>")[3:5]
    assert "Pump 39 is slow today." in most and "Pump 0 is slow today." in least
    assert "`" not in page


def test_without_a_teacher_its_section_is_left_out(tmp_path):
    assert "greement with" not in page_of(tmp_path, (FACTS, untaught(rows())))


@pytest.mark.parametrize("is_old", [False, True])
def test_text_is_cleaned_and_escaped_and_shows_no_secret(tmp_path, is_old):
    text = f"### Describe the bug\n\nThe **pump** refuses {KEY} in `<img src=x>` tags."
    given = [row(n, f"{text} {n}", real=f"{KEY} no", title=f"<i>Pump</i> {KEY}") for n in range(4)]
    page = page_of(tmp_path, (FIRST_RELEASE, unguarded(given)) if is_old else (FACTS, given))
    assert KEY[4:] not in page and "<img src=x" not in page and "<i>" not in page
    unfolded = re.sub(r"<details><summary>Before cleaning.*?</details>", "", page, flags=re.DOTALL)
    assert "The pump refuses" in unfolded and "**" not in unfolded and "###" not in unfolded


def test_a_password_between_tags_is_not_shown(tmp_path):
    text = "<p>The login fails for me.</p><p><b>Password</b>: <span>Hunter2x9!z</span></p>"
    page = page_of(tmp_path, (FACTS, [row(1, text, real="Hunter2x9!z is refused")]))
    assert "The login fails" in page and "Hunter2" not in page


def test_runs_without_guards_still_render(tmp_path):
    scored, untitled = unguarded(rows(real="Slow")), unguarded(rows())
    page = page_of(tmp_path, (FIRST_RELEASE, scored), (FIRST_RELEASE, untitled))
    with_scores, without = page.split("<h2>")[1:]
    assert headings(with_scores)[0] == "Scores against real titles"
    assert "recorded no confidence" in without and "Confidence" not in headings(without)


def test_each_of_several_runs_has_its_verdict(tmp_path):
    page = page_of(tmp_path, (FACTS, rows()), (FACTS, rows(title="Hello")), (FACTS, []))
    assert "run0: No warning signs" in page and "run1: Do not rely" in page
    assert "No document was held out" in page
