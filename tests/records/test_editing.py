"""In its own format, a file comes back as it was but for our columns."""

import datetime
import json
import zipfile

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.worksheet.table import Table

from tests.records.files import detailed, pairs, retitled, saved

ADDED = {
    "excel.csv": (
        'Export\r\n;text;tag;tag\r\n0;"=é\nb";+1 555;"x"\r\n;;;\r\n1;c;;',
        'Export\r\n;text;tag;tag;title\r\n0;"=é\nb";+1 555;"x";\'=É B\r\n;;;\r\n1;c;;;C',
    ),
    "no-rows.csv": ("id,text\n", "id,text\n"),
    "ragged.csv": ('text,\n"a,b"\nc,,\n', 'text,,title\n"a,b",,"A,B"\nc,,C,\n'),
    "unquoted.tsv": ('text\n"a" b\n', 'text\ttitle\n"a" b\t"A" B\n'),
    "lines.jsonl": (
        '{"text":"\\u00e9","n":1.10}\r\n\r\n"b"\n',
        '{"text":"\\u00e9","n":1.10,"title":"É"}\r\n\r\n{"text": "b", "title": "B"}\n',
    ),
    "array.json": (
        '[{"text": "a"}, {}][ "b" ]',
        '[{"text": "a", "title": "A"}, {"title": ""}][ {"text": "b", "title": "B"} ]',
    ),
    "wrapped.json": (
        '{"n": 1e3, "data": {"items": [\n {\n  "body": "a"\n }\n]}, "z": []}',
        '{"n": 1e3, "data": {"items": [\n {\n  "body": "a",\n  "title": "A"\n }\n]}, "z": []}',
    ),
}
FILLED = {
    "a.csv": ('subject,text\n"=Old",a\n"",b\n ,\n', 'subject,text\n"=Old",a\nB,b\n ,\n'),
    "new.csv": ("text\na\n", "text,title\na,A\n"),
    "a.json": (
        '[{"fields": {"body": "a"}}, {"fields": {"summary": null, "body": "b"}}]',
        '[{"fields": {"body": "a", "summary": "A"}}, {"fields": {"summary": "B", "body": "b"}}]',
    ),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-be"])
@pytest.mark.parametrize("name", [*ADDED, *FILLED])
def test_every_other_byte_stays(tmp_path, name, encoding):
    mark = "\ufeff" * (encoding == "utf-16-be")
    before, after = ((mark + text).encode(encoding) for text in (ADDED | FILLED)[name])
    written = retitled(saved(tmp_path, name, before), f"out-{name}", fill=name in FILLED)
    assert written.read_bytes() == after


def test_a_named_encoding_stays(tmp_path):
    source = saved(tmp_path, "a.csv", "text\né\n".encode("cp1252"))
    assert retitled(source, "b.csv", encoding="cp1252").read_text("cp1252") == "text,title\né,É\n"


@given(
    st.recursive(
        st.none() | st.text('[]{}",:\\ a'),
        lambda inner: st.lists(inner) | st.dictionaries(st.text("{:]"), inner),
        max_leaves=6,
    ),
    st.sampled_from([None, 2]),
)
def test_json_of_any_shape_stays(tmp_path_factory, value, indent):
    wrapper = {"before": value, "items": [{"x": value, "text": "a"}] * 2, "after": value}
    source = saved(tmp_path_factory.mktemp("json"), "a.json", json.dumps(wrapper, indent=indent))
    wrapper["items"][0]["title"] = "A"
    assert retitled(source, "b.json").read_text() == json.dumps(wrapper, indent=indent)


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["text", "subject", "pay", "at"])
    sheet.append(["=a", None, "=1+1", datetime.time(9, 30)])
    sheet.append(["b", "Old", 0.25])
    sheet["A2"].data_type = "s"
    sheet["C3"].number_format = "0%"
    sheet.column_dimensions["C"].hidden = True
    sheet.add_table(Table(displayName="Tickets", ref="A1:D3"))
    private = book.create_sheet("private")
    private.append(["text"])
    private.append(["secret"])
    private.sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    return tmp_path / "a.xlsx"


def test_a_workbook_keeps_all_that_it_had(workbook):
    written = retitled(workbook, "b.xlsx")
    sheet = openpyxl.load_workbook(written).active
    assert list(sheet.values)[1] == ("=a", None, "=1+1", datetime.time(9, 30), "=A")
    assert (sheet["E2"].data_type, sheet["C2"].data_type) == ("s", "f")
    assert sheet["C3"].number_format == "0%" and sheet.column_dimensions["C"].hidden
    table = sheet.tables["Tickets"]
    assert (table.ref, table.autoFilter.ref, table.column_names[-1]) == ("A1:E3", "A1:E3", "title")
    with zipfile.ZipFile(workbook) as old, zipfile.ZipFile(written) as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert sorted(changed) == ["xl/tables/table1.xml", "xl/worksheets/sheet1.xml"]


def test_a_workbook_is_filled(workbook):
    assert pairs(retitled(workbook, "b.xlsx", fill=True)) == [("=a", "=A"), ("b", "Old")]


def test_what_is_hidden_stays_out_of_a_conversion(workbook, capsys):
    written = retitled(workbook, "b.csv").read_text("utf-8-sig")
    assert written == "text,subject,at,title\n'=a,,09:30:00,'=A\nb,Old,,B\n"
    said = capsys.readouterr().err
    assert "private" in said and "'pay'" in said


TABLE = pyarrow.table(
    {
        "text": pyarrow.array(["a", "b"], pyarrow.large_string()),
        "at": pyarrow.array([1, None], pyarrow.timestamp("ns", "UTC")),
        "seen": pyarrow.array([[1], []], pyarrow.list_(pyarrow.timestamp("ns"))),
        "id": pyarrow.array([2**64 - 1, 0], pyarrow.uint64()),
        "small": pyarrow.array([1, 2], pyarrow.int8()),
        "tags": pyarrow.array([[("k", 1)], None], pyarrow.map_(pyarrow.string(), pyarrow.int8())),
    },
    metadata={"made by": "a test"},
)


@pytest.mark.parametrize("given", ["in/a.parquet", "in"])
def test_parquet_keeps_its_types(tmp_path, given):
    for name in ("a", "b"):
        pyarrow.parquet.write_table(TABLE, saved(tmp_path, f"in/{name}.parquet", ""), 1)
    written = pyarrow.parquet.read_table(retitled(tmp_path / given, "out.parquet", detailed))
    assert written.select(TABLE.column_names)[:2].equals(TABLE)
    assert written["alternatives"][1].as_py() == ["=a", "b"]


@pytest.mark.parametrize(
    ("column", "first"),
    [
        ({"title": [None, None]}, "A"),
        ({"title": [float("nan")] * 2}, "A"),
        ({"title": pyarrow.array(["Old", None]).dictionary_encode()}, "Old"),
        ({"fields": [{"summary": "Old", "n": 1}, {"summary": "", "n": 2}]}, "Old"),
    ],
)
def test_parquet_is_filled(tmp_path, column, first):
    source = tmp_path / "a.parquet"
    pyarrow.parquet.write_table(pyarrow.table({"text": ["a", "b"], **column}), source)
    assert pairs(retitled(source, "b.parquet", detailed, fill=True)) == [("a", first), ("b", "B")]
