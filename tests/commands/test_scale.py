"""Runs the example in docs/scale.md on a cluster on this machine."""

import re
import sys

import pandas as pd
from dask.distributed import LocalCluster

from tests import corpora
from tests.helpers import ASADA, FORMAT_1, ROOT, command

MODEL = FORMAT_1 / "models/pointer_generator_fast"


def test_the_dask_example_gives_the_titles_of_the_command(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/scale.md").read_text(), re.DOTALL)
    script, documents, titled = tmp_path / "example.py", tmp_path / "in", tmp_path / "out"
    script.write_text(code)
    texts = [row["text"] for row in corpora.tickets(20) + corpora.news(20)] + ["", None, "a **b**"]
    table = pd.DataFrame({"id": range(len(texts)), "text": texts})
    documents.mkdir()
    for start in range(0, len(table), 15):
        table[start : start + 15].to_parquet(documents / f"{start:02}.parquet", index=False)

    with LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path / "dask",
    ) as cluster:
        command(sys.executable, script, cluster.scheduler_address, MODEL, documents, titled)

    expected = command(*ASADA, "title", MODEL, documents, "--threads", 1).stdout.splitlines()
    found = pd.read_parquet(titled).sort_values("id")
    assert found["generated_title"].tolist() == expected
    assert len(expected) == len(texts) and len(set(expected)) > 10
