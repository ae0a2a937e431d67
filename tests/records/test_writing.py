"""Conversions, and what holds for every output."""

import csv
import json

import openpyxl
import pyarrow.parquet
import pytest

from fairseq_asada.errors import UserError
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import read_records
from tests.records.files import detailed, pairs, retitled, saved, shouting


def columns(path):
    return [record.columns for record in read_records([path], ReadOptions(titles=False))]


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv", "tsv", "xlsx", "parquet", "jsonl.gz"])
def test_every_record_and_column_comes_back(tmp_path, suffix):
    rows = [
        {"text": 'é, "b"\n\tc\u2028', "Title": "Old"},
        {"text": "d", "Title": "Older", "id": "007"},
    ]
    found = columns(retitled(saved(tmp_path, "in.json", rows), f"a.{suffix}"))
    assert [{name: cell for name, cell in row.items() if cell} for row in found] == [
        {**rows[0], "generated_title": 'É, "B" C'},
        {**rows[1], "generated_title": "D"},
    ]


@pytest.mark.parametrize(
    ("suffix", "confidence", "alternatives"),
    [
        ("jsonl", 0.5, ["=a", "b"]),
        ("parquet", 0.5, ["=a", "b"]),
        ("xlsx", 0.5, "=a | b"),
        ("csv", "0.5", "'=a | b"),
    ],
)
def test_further_columns_never_replace_the_users(tmp_path, suffix, confidence, alternatives):
    source = saved(tmp_path, "in.json", [{"text": "a", "confidence": "high"}])
    converted = retitled(source, f"a.{suffix}", detailed)
    (row,) = columns(retitled(converted, f"b.{suffix}", detailed))
    assert row == {
        "text": "a",
        "confidence": "high",
        **dict.fromkeys(["title", "generated_title"], "A"),
        **dict.fromkeys(["generated_confidence", "generated_generated_confidence"], confidence),
        **dict.fromkeys(["alternatives", "generated_alternatives"], alternatives),
    }


def test_no_cell_of_a_conversion_is_a_formula(tmp_path):
    source = saved(tmp_path, "in.json", [{"to": "@cmd", "=name": "-5", "text": "=sum(1)"}])
    assert list(csv.reader(retitled(source, "a.csv").read_text("utf-8-sig").splitlines())) == [
        ["to", "'=name", "text", "title"],
        ["'@cmd", "-5", "'=sum(1)", "'=SUM(1)"],
    ]
    cells = openpyxl.load_workbook(retitled(source, "a.xlsx")).active[2]
    assert {cell.data_type for cell in cells} == {"s"}


def test_repeated_and_empty_headings_are_converted_as_they_were(tmp_path):
    written = retitled(saved(tmp_path, "a.csv", ",text,tag,tag\n0,a,x,y\n"), "a.tsv")
    assert written.read_text("utf-8-sig") == "\ttext\ttag\ttag\ttitle\n0\ta\tx\ty\tA\n"


@pytest.mark.parametrize(("suffix", "half"), [("xlsx", "\ud83d"), ("parquet", "\ufffd")])
def test_characters_that_a_format_cannot_hold(tmp_path, suffix, half):
    source = saved(tmp_path, "a.json", [{"text": "a\ud83d\uffff"}])
    assert columns(retitled(source, f"a.{suffix}")) == [
        {"text": f"a{half}\uffff", "title": "A\ufffd\uffff"}
    ]


def test_any_json_becomes_parquet(tmp_path):
    rows = [{"text": "a", "id": 2**64 - 1, "via": {}, "n": 1}, {"text": "b", "n": "many"}]
    table = pyarrow.parquet.read_table(retitled(saved(tmp_path, "a.json", rows), "a.parquet"))
    assert table.select(["id", "via", "n"]).to_pydict() == {
        "id": [2**64 - 1, None],
        "via": ["{}", None],
        "n": ["1", "many"],
    }


def test_a_conversion_fills_nested_titles(tmp_path):
    rows = [{"fields": {"body": "a", "summary": title}} for title in ("Old", None)]
    written = retitled(saved(tmp_path, "a.json", rows), "a.jsonl", fill=True)
    assert pairs(written) == [("a", "Old"), ("a", "A")]


def test_filling_a_column_that_does_not_exist_is_refused(tmp_path):
    with pytest.raises(UserError, match="'name', to fill"):
        retitled(saved(tmp_path, "a.csv", "text\na\n"), "b.csv", fill=True, title_field=["name"])


def test_each_row_gets_its_groups_title_in_place(tmp_path):
    for name in ("in/1.csv", "in/2.csv"):
        saved(tmp_path, name, "chat,text\n1,a\n2,b\n,c\n1,d\n")
    written = retitled(tmp_path / "in", "a.json", group_by="chat")
    found = [(row["text"], row["title"]) for row in json.loads(written.read_text())]
    assert found == [("a", "A D"), ("b", "B"), ("c", "C"), ("d", "A D")] * 2


@pytest.mark.parametrize("name", ["b.csv", "b.xlsx"])
def test_the_output_is_as_private_as_the_input_and_the_file_replaced(tmp_path, name):
    source = saved(tmp_path, "a.csv", "text\na\n")
    source.chmod(0o600)
    assert retitled(source, name).stat().st_mode & 0o777 == 0o600
    source.chmod(0o644)
    assert retitled(source, name, overwrite=True).stat().st_mode & 0o777 == 0o600


def test_an_input_that_changes_meanwhile_is_refused(tmp_path):
    def meddling(chunks):
        yield from shouting(chunks)
        source.write_text("text\nb\na\n")

    source = saved(tmp_path, "a.csv", "text\na\n")
    with pytest.raises(UserError, match="changed"):
        retitled(source, "b.csv", meddling)


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    old = saved(tmp_path, "a.xlsx", "old")
    source = saved(tmp_path, "a.json", [{"text": "a" * 40_000}])
    with pytest.raises(UserError, match="too long for an Excel cell"):
        retitled(source, "a.xlsx", overwrite=True)
    assert set(tmp_path.iterdir()) == {old, source} and old.read_text() == "old"
