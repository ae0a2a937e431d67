"""The default recipe as users call it, and what it does when things go wrong."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
import torch

import fairseq_asada
from fairseq_asada.cli.main import main
from tests import corpora
from tests.helpers import ASADA, ROOT, RUN, command, environment, read_json, weights

HOSTILE = "<script>alert(1)</script> is the pump slow?"
TICKET = "We got a Zorbik pump last year. Why is the pump slow? Thanks a lot."


@pytest.fixture(scope="module")
def finished(tmp_path_factory, news):
    root = tmp_path_factory.mktemp("run") / 'it\'s a "folder" $HOME'
    rows = corpora.tickets(400)
    rows[0]["text"] = HOSTILE
    words = [
        *RUN,
        "--source-domain",
        news,
        "--target-domain",
        corpora.write_splits(root / "in", rows, 8),
    ]
    output = command(*ASADA, *words, "--out", root / "out", cwd=root, PYTHONPATH=str(ROOT)).stdout
    return root, [str(word) for word in words], output


def test_it_learns_and_shows_titles_beside_the_baselines(finished):
    root, _, output = finished
    assert "first_question" in output and "model:  " in output
    scores = read_json(root / "out/scores.json")
    assert scores["model"]["rouge1"] > 55 > scores["first_14_words"]["rouge1"]


def test_the_report_stands_alone_and_escapes_text(finished):
    page = (finished[0] / "out/report.html").read_text()
    assert "&lt;script&gt;alert(1)" in page and "<script" not in page
    assert page.count("<img") == page.count('src="data:image/svg+xml') >= 3
    assert "<mark>pump</mark>" in page


def test_the_model_folder_holds_no_rare_word_and_no_path(finished):
    stored = (finished[0] / "out/model/model.pt").read_bytes()
    assert corpora.tickets(400)[-1]["title"].split()[0].encode() not in stored
    assert b'a "folder"' not in stored


def test_killed_twice_it_carries_on_to_the_same_weights(finished, tmp_path):
    root, words, _ = finished
    out = tmp_path / "out"
    for sign in ("work/.partial-*", "work/stages/*/checkpoint_last.pt"):
        process = subprocess.Popen(
            [*ASADA, *words, "--out", out], cwd=ROOT, env=environment(), start_new_session=True
        )
        while not any(out.glob(sign)) and process.poll() is None:
            time.sleep(0.005)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        assert not (out / "scores.json").exists() and not (out / "model").exists()
    # Two at once: one waits for the other, and finds nothing left to train.
    other = subprocess.Popen([*ASADA, *words, "--out", out], cwd=ROOT, env=environment())
    assert main([*words, "--out", str(out)]) == 0 == other.wait()
    expected = weights(root / "out/model/model.pt")
    torch.testing.assert_close(weights(out / "model/model.pt"), expected, atol=0, rtol=0)


def test_changed_data_is_never_served_stale_and_one_domain_is_enough(tmp_path):
    untitled, out = tmp_path / "untitled.txt", tmp_path / "out"
    for rows in (corpora.tickets(60), corpora.news(60)):
        untitled.write_text("".join(row["text"].replace("\n", " ") + "\n" for row in rows))
        assert (
            main(
                [
                    *RUN,
                    "--target-domain",
                    str(untitled),
                    "--out",
                    str(out),
                    "--",
                    "--max-update",
                    "2",
                ]
            )
            == 0
        )
        (out / "notes.txt").write_text("mine")
    assert "firm" in fairseq_asada.load(out).model.profile.vocabulary.ids
    assert read_json(out / "scores.json") == {} and (out / "notes.txt").exists()


def test_a_source_domain_alone_in_two_processes(tmp_path, news):
    words = [
        *RUN,
        "--source-domain",
        news,
        "--out",
        tmp_path,
        "--processes",
        2,
        "--",
        "--max-update",
        40,
    ]
    assert main(list(map(str, words))) == 0
    assert read_json(tmp_path / "scores.json")["model"]["rouge1"] > 70


def test_a_failed_run_keeps_or_sets_the_old_results_aside(finished, tmp_path, capfd):
    root, words, _ = finished
    out = shutil.copytree(root / "out", tmp_path / "out", symlinks=True)
    assert main([*words, "--out", str(out), "--", "--no-such-flag"]) == 1
    assert (out / "scores.json").exists() and "usage" not in capfd.readouterr().err
    assert main([*words, "--out", str(out), "--", "--train-on", "nothing"]) == 1
    assert "error: --train-on takes" in capfd.readouterr().err
    assert not (out / "scores.json").exists() and (out / "previous/model/model.pt").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["asada", "--target-domain", "x"], "needs --source-domain"),
        (["--source-domain", "missing.csv"], "missing.csv: no such file"),
        (["--coverage"], "--preset small, converged or paper"),
        (["--title-length", "99"], "title length"),
        ([], "scores.json was not made by a run"),
    ],
)
def test_mistakes_get_one_line_and_touch_nothing(tmp_path, capsys, words, message):
    (tmp_path / "scores.json").write_text("mine")
    assert main([*RUN, *words, "--out", str(tmp_path)]) == 1
    assert message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(("word", "is_hinted"), [("--max-update=3", True), ("stray.csv", False)])
def test_a_flag_of_fairseqs_is_told_where_it_goes(tmp_path, capsys, word, is_hinted):
    with pytest.raises(SystemExit):
        main(["run", "adapt", word, "--out", str(tmp_path)])
    assert ("go after --" in capsys.readouterr().err) == is_hinted


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([TICKET], "only one document"),
        ([TICKET, TICKET.upper()] * 50, "only one document"),
        ([f"def f{n}(x):\n    y = x[{n}]\n    return y" for n in range(50)], "look like code"),
    ],
)
def test_text_that_can_teach_nothing_is_refused_with_a_remedy(tmp_path, capsys, texts, message):
    path = corpora.write(tmp_path / "in.jsonl", [{"text": text} for text in texts])
    assert main(["run", "--target-domain", str(path), "--out", str(tmp_path / "out")]) == 1
    error = capsys.readouterr().err
    assert message in error and "fairseq-asada title" in error


def test_title_gives_one_line_for_each_line(finished):
    lines = [
        TICKET,
        "",
        "  ",
        "a\rb\x85c\u2028d\te",
        "valve " * 5000,
        "error " * 4,
    ]
    titles = command(*ASADA, "title", finished[0] / "out/model", stdin="\n".join(lines)).stdout
    assert titles.split("\n")[:-1] == fairseq_asada.load(finished[0] / "out/model").titles(lines)
    assert [bool(title) for title in titles.splitlines()] == [True, False, False, True, True, True]
    assert titles.splitlines()[0] == "Why is the pump slow?"
    assert titles.splitlines()[-1].lower().count("error") <= 1


def test_title_in_several_processes_keeps_each_title_with_its_record(finished, tmp_path):
    texts = [TICKET, "", "error " * 4]
    titles = fairseq_asada.load(finished[0] / "out/model").titles(texts)
    given, written, size = tmp_path / "in.csv", tmp_path / "out.csv", 6500
    given.write_text("id,text\n" + "".join(f"{n},{texts[n % 3]}\n" for n in range(size)))
    command(*ASADA, "title", finished[0] / "out/model", given, "--output", written, "--threads", 2)
    _, *rows = csv.reader(written.read_text("utf-8-sig").splitlines())
    assert [(int(row[0]), row[2]) for row in rows] == [(n, titles[n % 3]) for n in range(size)]


def test_title_output_never_overwrites(finished, tmp_path, capsys):
    given, written = tmp_path / "in.csv", tmp_path / "out.csv"
    given.write_text(f"id;Body;title\n1;{TICKET};Mine\n2;;\n")
    title = "Why is the pump slow?"
    words = ["title", str(finished[0] / "out/model"), str(given), "--output"]
    assert main([*words, str(written)]) == 0
    assert list(csv.reader(written.read_text().splitlines(), delimiter=";")) == [
        ["id", "Body", "title", "generated_title"],
        ["1", TICKET, "Mine", title],
        ["2", "", "", ""],
    ]
    assert main([*words, str(written)]) == 1 == main([*words, str(given), "--overwrite"])
    assert "is an input" in capsys.readouterr().err

    (tmp_path / "references.csv").write_text(f"id,title\n1,{title.upper()}\n2,\n")
    assert main(["score", str(written), str(tmp_path / "references.csv")]) == 0
    assert "ROUGE-2 100.00" in capsys.readouterr().out


def test_score(tmp_path, capsys):
    for name, text in {
        "mine": "a b c d\n",
        "one": "a b c d\n",
        "two": "x y z w\n",
        "long": "a\nb\n",
    }.items():
        (tmp_path / name).write_text(text)
    mine, one, two, long = (str(tmp_path / name) for name in ("mine", "one", "two", "long"))
    assert main(["score", mine, one, two, "--duc", "--json", "--documents", two]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert [scores[key] for key in ("rouge1", "rougeL", "length", "copy_rate")] == [50, 50, 4, 0]
    assert main(["score", mine, long]) == 1
    assert capsys.readouterr().err == f"error: {mine} has 1 titles, and {long} has 2\n"


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("cli.main", "numpy"),
        ("decoding.model_folder", "fairseq"),
        ("evaluation.report", "torch"),
        ("titling.titler", "torch"),
        ("text.layer", "torch"),
    ],
)
def test_start_up_imports_no_more_than_it_needs(module, heavy):
    code = f"import sys, fairseq_asada.{module}; print({heavy!r} in sys.modules)"
    assert command(sys.executable, "-c", code).stdout == "False\n"
