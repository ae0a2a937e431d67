"""The scripts in examples/ that are not recipes, and the README's commands."""

import io
import re
import shlex
import shutil
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import py7zr
import pyarrow
import pyarrow.parquet
import pytest

from fairseq_asada.cli.arguments import from_flags
from fairseq_asada.cli.main import build_parser
from fairseq_asada.pipeline.recipes import RECIPES
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import find_sources, read_records
from tests import corpora
from tests.helpers import ROOT, RUN, command


@pytest.mark.skipif(
    not any(Path(sys.prefix).glob("installed-*")), reason="it would install into this environment"
)
def test_the_readmes_commands(tmp_path):
    """The quick start as it stands, but briefly; then the README's other commands, on its model."""
    readme = (ROOT / "README.md").read_text()
    assert "\nbash examples/quickstart.sh" in readme and "\nbash scripts/test.sh" in readme
    script = ROOT / "examples/quickstart.sh"
    flags = [
        "--teacher",
        "google/flan-t5-small",
        "--teacher-documents",
        20,
        "--",
        "--max-update",
        30,
    ]
    output = command("bash", script, *flags, cwd=tmp_path, VENV=sys.prefix).stdout
    for way in ("ready-made", "small model"):
        assert len(re.findall(rf"^{way}: +\S", output, re.M)) == 12

    (tmp_path / "tickets.csv").write_text("id,text\n1,Why is the pump slow?\n")
    title = re.findall(r"^fairseq-asada title .*", readme, re.M)[0]
    command(*shlex.split(title), "--pretrained", "google/flan-t5-small", cwd=tmp_path)
    titled = (tmp_path / "titled.csv").read_text("utf-8-sig")
    assert titled.startswith("id,text,title,confidence,alternatives\n1,Why")
    (python,) = re.findall(r"```python\n(.*?)```", readme, re.S)
    python = python.replace("load()", "load('runs/quickstart/model')")
    assert command(sys.executable, "-c", python, cwd=tmp_path).stdout.startswith("['")


@pytest.mark.parametrize(
    ("script", "count"), [("table2", 28), ("figure3", 13), ("xu_comparisons", 17)]
)
@pytest.mark.parametrize("jobs", ["1", "3"])
def test_comparisons_make_valid_calls(tmp_path, script, count, jobs):
    """The recipes themselves are tested elsewhere, so a stand-in records the calls."""
    recorder = tmp_path / "fairseq-asada"
    recorder.write_text('#!/bin/sh\necho "$(printf \'%s\\t\' "$@")"\n')
    recorder.chmod(0o755)
    output = command(
        "bash", f"examples/{script}.sh", "a b", "it's", tmp_path, "--threads", 2, "--", "--lr", 1,
        PATH=f"{tmp_path}:/usr/bin:/bin", JOBS=jobs,
    ).stdout  # fmt: skip
    *calls, report = [line.split("\t")[:-1] for line in output.splitlines()[:-1]]
    parsed = [build_parser().parse_args(call[: call.index("--")]) for call in calls]
    assert len({args.out for args in parsed}) == count
    assert {(str(*a.source_domain), str(*a.target_domain), a.threads) for a in parsed} == {
        ("a b", "it's", 2)
    }
    assert all(call[-2:] == ["--lr", "1"] for call in calls)
    assert sorted(build_parser().parse_args(report).runs) == sorted(args.out for args in parsed)
    runs = [from_flags(RunSettings, args) for args in parsed]
    kinds = [(run.recipe, run.seed, run.target_titles, run.domain_weight) for run in runs]
    assert all((*kind[:3], 0) in kinds for kind in kinds if RECIPES[kind[0]].classifier)


@pytest.mark.parametrize("jobs", ["1", "3"])
def test_a_comparison_with_a_failed_row_fails_and_writes_no_report(tmp_path, jobs):
    recorder = tmp_path / "fairseq-asada"
    recorder.write_text('#!/bin/sh\necho "$1" "$2"; test "$2" != ada\n')
    recorder.chmod(0o755)
    words = ["bash", "examples/table2.sh", "a", "b", tmp_path]
    output = command(*words, ok=False, PATH=f"{tmp_path}:/usr/bin:/bin", JOBS=jobs).stdout
    assert "run ada" in output and "report" not in output


def test_downloading_from_a_local_server(tmp_path):
    dump, table = io.BytesIO(), pyarrow.BufferOutputStream()
    with py7zr.SevenZipFile(dump, "w") as archive:
        archive.writestr('<posts><row PostTypeId="1" Title="T" Body="B"/></posts>', "Posts.xml")
    pyarrow.parquet.write_table(pyarrow.table({"article": ["A"], "highlights": ["H\nI"]}), table)
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(404 if len(asked) == 3 else 200)
            self.end_headers()
            self.wfile.write(dump.getvalue() if self.path.endswith(".7z") else table.getvalue())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        download = partial(
            command, "bash", "examples/download_paper_data.sh", tmp_path, STACK_EXCHANGE_URL=url,
            NEWS_URL=url, no_proxy="127.0.0.1",
        )  # fmt: skip
        download(ok=False)
        download()
        server.shutdown()
    assert len(asked) == 20 + 5 + 1
    posts, news = (
        list(read_records([tmp_path / n], ReadOptions())) for n in ("stackexchange", "news")
    )
    assert [record[:2] for record in posts + news] == [("B", "T")] * 20 + [("A", "H")] * 5
    assert [s.split for s in find_sources([tmp_path / "news"])] == ["test", *["train"] * 3, "valid"]


def test_a_built_wheel_runs_from_any_folder(tmp_path, news):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "runs", "*.egg-info", "build")
    )
    command(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    corpora.write(tmp_path / "in.jsonl", corpora.news(60))
    words = [
        *RUN,
        "source_only",
        "--source-domain",
        "in.jsonl",
        "--out",
        "out",
        "--",
        "--max-update",
        1,
    ]
    command(
        sys.executable,
        "-m",
        "fairseq_asada",
        *words,
        cwd=tmp_path,
        PYTHONPATH=str(tmp_path / "site"),
    )
    assert str(tmp_path / "site") in next(tmp_path.glob("out/work/stages/*/train.log")).read_text()
    assert (tmp_path / "site/fairseq_asada/examples/presets/default.sh").exists()
    assert (tmp_path / "out/report.html").exists()
