import csv

import openpyxl
import pytest

from fairseq_asada.errors import UserError
from fairseq_asada.records.record import ReadOptions, Record
from fairseq_asada.records.sources import read_records
from fairseq_asada.records.writers import write_titled


def titled(*rows):
    return [(Record("", "", row), "=SUM(1)" if "formula" in row else "New") for row in rows]


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv", "tsv", "xlsx", "parquet", "jsonl.gz"])
def test_every_record_and_column_comes_back(tmp_path, suffix):
    rows = [
        {"text": 'é, "b"\n\tc\u2028', "Title": "Old"},
        {"text": "d", "Title": "Older", "id": "007"},
    ]
    assert write_titled(tmp_path / f"a.{suffix}", titled(*rows)) == "generated_title"
    found = [record.columns for record in read_records([tmp_path / f"a.{suffix}"], ReadOptions())]
    assert [{name: cell for name, cell in row.items() if cell} for row in found] == [
        {**row, "generated_title": "New"} for row in rows
    ]


def test_no_cell_is_a_formula(tmp_path):
    rows = titled({"formula": "@cmd", "=name": "-5", "text": "+1+cmd"})
    write_titled(tmp_path / "a.csv", rows)
    assert list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())) == [
        ["formula", "'=name", "text", "title"],
        ["'@cmd", "-5", "'+1+cmd", "'=SUM(1)"],
    ]
    write_titled(tmp_path / "a.xlsx", rows)
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells][-1] == ("=SUM(1)", "s")


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a.xlsx").write_text("old")
    with pytest.raises(UserError, match="too long for an Excel cell"):
        write_titled(tmp_path / "a.xlsx", titled({"text": "a" * 40_000}))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
