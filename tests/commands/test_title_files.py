"""`title` on users' files, with a stored model."""

import json
import os
import signal
import subprocess
import sys

import pytest

from fairseq_asada.cli.main import main
from tests.helpers import ASADA, FORMAT_1, ROOT, command

MODEL = ROOT / "tests/format1/models/abs"
TEXT = "the pump in the depot is slow"


def test_groups_are_printed_once_and_filled_in_every_row(tmp_path, capfd):
    given, written = tmp_path / "in.csv", tmp_path / "out.csv"
    given.write_text(f"chat,subject,message\n1,,{TEXT}\n2,Mine,hello\n1,,thanks\n3,,\n")
    words = ["title", str(MODEL), str(given), "--group-by", "chat", "--fill"]
    assert main(words) == 0
    printed, said = capfd.readouterr()
    title, kept, empty = printed.splitlines()
    assert title and (kept, empty) == ("Mine", "") and "no title for 1 of 3" in said
    assert main([*words, "--output", str(written)]) == 0
    assert written.read_text() == given.read_text().replace("1,,", f"1,{title},")


def test_a_mailbox_can_be_the_references(tmp_path, capsys):
    (tmp_path / "Inbox").write_text("From a Mon Jan  6 10:00:00 2020\nSubject: Slow pump\n\nHi\n")
    (tmp_path / "titles").write_text("slow pump\n")
    assert main(["score", str(tmp_path / "titles"), str(tmp_path / "Inbox"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["documents"] == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_command_leaves_no_file_and_no_traceback(tmp_path, number):
    with subprocess.Popen(
        [*ASADA, "title", MODEL, "--output", tmp_path / "out.csv"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as at a terminal
    ) as process:
        process.stdin.write(f"{TEXT * 100}\n".encode() * 100)  # more than a pipe holds unread
        process.stdin.flush()
        assert list(tmp_path.iterdir())
        os.killpg(process.pid, number)
        assert (process.stderr.read(), process.wait()) == (b"", 128 + number)
    assert not list(tmp_path.iterdir())


def test_an_old_python_is_told_what_is_needed(tmp_path):
    program = "import sys; sys.version_info = (3, 9); import fairseq_asada"
    assert "needs Python 3.10" in command(sys.executable, "-c", program, ok=False).stderr
    old = tmp_path / "python"
    old.write_text("#!/bin/sh\necho Python 3.9.18\n")
    old.chmod(0o755)
    done = command("bash", "scripts/setup.sh", ok=False, PYTHON=old, VENV=tmp_path / "venv")
    assert "3.10 to 3.12 is needed, and this is Python 3.9.18" in done.stderr


def test_flags_may_stand_between_the_model_and_the_files(capsys):
    model, path = FORMAT_1 / "models/pointer_generator_fast", FORMAT_1 / "corpus/teacher.jsonl"
    assert main(["title", str(model), "--details", str(path), "--max-chars", "20"]) == 0
    details = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(details) == 8 and all(0 < len(each["title"]) <= 20 for each in details)


def test_a_weights_file_is_told_from_its_model_folder(capsys):
    assert main(["title", str(FORMAT_1 / "models/abs/model.pt")]) == 1
    assert "give a model's whole folder" in capsys.readouterr().err


def test_a_secret_taken_for_a_header_is_not_shown(tmp_path, capsys):
    key = "gh" + "p_" + "a1B2c3D4e5F6" * 3
    (tmp_path / "rows.csv").write_text(f"7,my key {key} fails\n8,the pump leaks\n")
    assert main(["title", str(FORMAT_1 / "models/abs"), str(tmp_path / "rows.csv")]) == 1
    error = capsys.readouterr().err
    assert "my key" in error and key[:10] not in error


def test_a_text_too_long_for_excel_is_refused_before_any_model_is_opened(tmp_path, capsys):
    (tmp_path / "rows.csv").write_text(f"text\nshort\n{'long ' * 7000}\n")
    words = [
        "title",
        tmp_path / "rows.csv",
        "--pretrained",
        tmp_path,
        "--output",
        tmp_path / "o.xlsx",
    ]
    assert main(list(map(str, words))) == 1
    assert "document 2 is too long" in capsys.readouterr().err
