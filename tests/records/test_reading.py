import bz2
import gzip
import hashlib
import json
import lzma
from itertools import permutations

import openpyxl
import py7zr
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairseq_asada.errors import UserError
from fairseq_asada.records import json_files
from fairseq_asada.records.record import MAX_RECORD_CHARACTERS, ReadOptions
from fairseq_asada.records.sources import find_sources, for_all_inputs, read_records
from fairseq_asada.records.stack_exchange import html_to_text
from tests.records.files import pairs, saved

PAIRS = [("Café, au lait", "One"), ("Second; text", "Two")]
ROWS = [{"text": text, "title": title} for text, title in PAIRS]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
CSV = 'text,title\n"Café, au lait",One\nSecond; text,Two\n'
TSV = "text\ttitle\nCafé, au lait\tOne\nSecond; text\tTwo\n"
DUMP = """<?xml version="1.0" encoding="utf-8"?><!-- a comment --><posts>
<row Id="9" PostTypeId="1" Title="One" Body="&lt;p&gt;Café,&#x0E;au lait&lt;/p&gt;" />
<row Id="3" PostTypeId="2" Body="An answer" />
<row Id="4" PostTypeId="1" Title="Gone" Body="Deleted" DeletionDate="2020" />
<row Id="1" PostTypeId="1" Title="Two" Body="Second; &lt;b&gt;text&lt;/b&gt;" />
</posts>"""


AS_SAVED = {
    "plain.jsonl": LINES,
    "marked.jsonl": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "lines.json": LINES,
    "array.json": json.dumps(ROWS, indent=2),
    "packed.jsonl.gz": gzip.compress(LINES.encode()),
    "packed.jsonl.xz": lzma.compress(LINES.encode()),
    "packed.csv.bz2": bz2.compress(CSV.encode()),
    "plain.CSV": CSV,
    "mac.csv": CSV.replace("\n", "\r"),
    "excel.csv": "\ufeffsep=;\r\nMy export;\r\n;\r\n"
    ' Body ;SUBJECT\r\nCafé, au lait;One\r\n;\r\n"Second; text";Two\r\n',
    "plain.tsv": TSV,
    "unicode.tsv": TSV.encode("utf-16"),
    "Posts.xml": "\ufeff" + DUMP,
    "wide.xml": DUMP.replace("utf-8", "utf-16").encode("utf-16"),
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_files_as_people_save_them(tmp_path, name):
    assert pairs(saved(tmp_path, name, AS_SAVED[name])) == PAIRS


def test_binary_formats(tmp_path):
    book = openpyxl.Workbook()
    for row in [["An export"], [], ["Content", "Headline"], PAIRS[0], [], PAIRS[1]]:
        book.active.append(row)
    book.create_sheet().append(["notes"])
    book.save(tmp_path / "a.xlsx")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), tmp_path / "a.parquet")
    with py7zr.SevenZipFile(tmp_path / "a.7z", "w") as archive:
        archive.writestr(DUMP, "Posts.xml")
    assert pairs(tmp_path) == PAIRS * 3


REFUSED = {
    "two.csv": ("text,body,id\na,b,1\n", "both 'text' and 'body'.*'text', 'body', 'id'"),
    "none.csv": ("summary,id\na,1\n", "--text-field.*'summary', 'id'"),
    "none.jsonl": ('{"summary": "a"}', "--text-field.*'summary'"),
    "twice.csv": ("text,text\na,b\n", "both 'text' and 'text '"),
    "late.csv": ("id,type,note\n1,bug,a\n2,text,b\n3,bug,c\n", "'id', 'type', 'note'"),
    "index.csv": (",team,note\n0,Body,a\n", "--text-field.*'team', 'note'"),
    "last.csv": ("team,note,\nBody,a,0\n", "--text-field.*'team', 'note'"),
    "narrow.csv": (",team\n0,Body\n", "--text-field.*'team'"),
    "short.csv": ("id,text\n1,two\nlines\n", "row 3 has 1 cells"),
    "either.tsv": ('id\ttext\n1\t"open\n2\t27"\n', "1 records if.*2 if"),
    "empty.csv": ("", "empty"),
    "columns.json": ('{"text": ["a", "b"]}', "holds a list"),
    "ragged.csv": ("text,title\na, b,c\n", "row 2 has 3 cells"),
    "quote.csv": ('text,title\n"a,b\nc,d\n', "quotation mark"),
    "latin.csv": (CSV.encode("cp1252"), "--encoding"),
    "bad.jsonl": (LINES + "{oops, this is not JSON at all}\n", "line 3 is not valid JSON"),
    "cut.json": (json.dumps(ROWS)[:-1], "cut off"),
    "cut.jsonl.gz": (gzip.compress(LINES.encode())[:-12], "cut off"),
    "cut.xml": (DUMP[:-20], "cut off"),
    "other.xml": ("<feed><entry/></feed>", "no posts"),
    "bomb.xml": ('<!DOCTYPE a [<!ENTITY b "c">]><posts/>', "entities"),
    "nested.jsonl": ('{"text": {"a": 1}}', "holds a dict"),
    "deep.jsonl": ('{"text": "a", "b": ' + "[" * 200 + "]" * 200 + "}", "nests deeper"),
    "deeper.jsonl": ('{"b": ' + "[" * 10**6, "nests deeper"),
    "fake.xlsx": ("text", "damaged"),
    "old.xls": ("text", "cannot be read"),
    "mac.txt": ("a\rb\r", "carriage returns"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_bad_files_are_refused_with_their_name_and_the_cause(tmp_path, name):
    content, message = REFUSED[name]
    with pytest.raises(UserError, match=f"{name}.*{message}"):
        pairs(saved(tmp_path, name, content))


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.txt", ""),
        ("a.jsonl", '{"text": "'),
        ("a.csv", "text\n"),
        ("a.xml", '<posts><row Body="'),
    ],
)
def test_a_record_past_the_limit_is_refused(tmp_path, name, start):
    content = gzip.compress((start + "a" * 2 * MAX_RECORD_CHARACTERS).encode(), 1)
    with pytest.raises(UserError, match="limit"):
        pairs(saved(tmp_path, f"{name}.gz", content))


def test_named_columns_and_encoding(tmp_path):
    path = saved(tmp_path, "a.csv", "text,body,summary\nno,Café,One\n".encode("cp1252"))
    named = {"text_field": ["BODY"], "title_field": ["summary"], "encoding": "cp1252"}
    assert pairs(path, **named) == [("Café", "One")]


def test_a_byte_order_mark_outranks_the_named_encoding(tmp_path):
    assert pairs(saved(tmp_path, "a.csv", "\ufeff" + CSV), encoding="cp1252") == PAIRS


def test_a_named_column_must_be_in_some_input(tmp_path):
    paths = [saved(tmp_path, "a.csv", CSV), saved(tmp_path, "b.csv", "note,tag,tag\nx,1,2\n")]
    records = list(read_records(paths, for_all_inputs(paths, ReadOptions(["note"]))))
    assert [record[:2] for record in records] == [*PAIRS, ("x", "")]
    assert list(records[-1].columns.values()) == ["x", "1", "2"]
    with pytest.raises(UserError, match="no input has a column called 'Subjet'"):
        for_all_inputs(paths, ReadOptions(["note"], ["Subjet"]))


def test_tsv_without_quoting(tmp_path):
    path = saved(tmp_path, "a.tsv", 'text\ttitle\n"Hi" he said\tOne\n"open\tTwo\n')
    assert pairs(path) == [('"Hi" he said', "One"), ('"open', "Two")]


@given(st.lists(st.text(), min_size=1), st.integers(1, 9), st.booleans())
def test_streamed_json_does_not_depend_on_where_blocks_end(
    tmp_path_factory, texts, block, as_array
):
    rows = [{"text": text, "n": [1.5e3, None, True]} for text in texts]
    content = json.dumps(rows) if as_array else "\n".join(map(json.dumps, rows))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_files, "_BLOCK", block)
        patch.setattr(json_files, "_STREAMED_FROM", 9)
        found = pairs(saved(tmp_path_factory.getbasetemp(), "blocks.json", content))
    assert [text for text, _ in found] == texts


@pytest.mark.parametrize("mark", ["\r", "\x85", "\u2028", "\t", "\x0c"])
def test_only_a_line_feed_ends_a_document(tmp_path, mark):
    saved(tmp_path, "a.tgt", "One\r\nTwo\r\n")
    assert pairs(saved(tmp_path, "a.src", f"a{mark}b\nc")) == [(f"a{mark}b", "One"), ("c", "Two")]


def test_parallel_files_of_unequal_length(tmp_path):
    saved(tmp_path, "train.title.txt", "1\n2\n")
    with pytest.raises(UserError, match="has 3 lines.*has 2"):
        pairs(saved(tmp_path, "train.article.txt", "a\nb\nc\n"))


def test_a_folder_of_text_files(tmp_path):
    for name, text in {"b/2.txt": "c", "1.txt": "a\nb", ".hidden": "x", "photo.png": "x"}.items():
        saved(tmp_path, name, text)
    assert pairs(tmp_path) == [("a\nb", ""), ("c", "")]


def test_text_files_named_like_splits_are_documents_among_others(tmp_path):
    for name in ("bus", "car", "test", "train"):
        saved(tmp_path, f"{name}.txt", f"{name}\nmore")
    assert [text.split()[0] for text, _ in pairs(tmp_path)] == ["bus", "car", "test", "train"]


def test_files_left_out_are_named(tmp_path, capsys):
    for name in ("train.csv", "test.csv", "extra.csv"):
        saved(tmp_path, name, CSV)
    assert len(pairs(tmp_path)) == 4
    assert "extra.csv" in capsys.readouterr().err


def test_split_folders(tmp_path):
    for name in (
        "data/train-00000-of-00002.jsonl",
        "validation.jsonl",
        "test/a.jsonl",
        "README.md",
    ):
        saved(tmp_path, name, LINES)
    assert [source.split for source in find_sources([tmp_path])] == ["train", "test", "valid"]


def test_stories_follow_the_url_lists(tmp_path):
    saved(tmp_path, "url_lists/all_val.txt", "http://a.example/1\n")
    story = f"stories/{hashlib.sha1(b'http://a.example/1').hexdigest()}.story"
    saved(tmp_path, story, "The article.\n\n@highlight\n\nFirst\n\n@highlight\n\nSecond\n")
    assert pairs(tmp_path) == [("The article.", "First")]
    assert find_sources([tmp_path])[0].split == "valid"


def test_html_is_unescaped_once_and_never_glues_words():
    html = "<p>a &amp;lt; b</p><ul><li>c</li><li>d<br>e</li></ul><td>f</td><td>un<i>tidy</i></td>"
    assert html_to_text(html) == "a &lt; b\nc\nd\ne\nf untidy"


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_first_row_is_not_taken_for_a_header_that_lacks_a_name(tmp_path, order):
    rows = [["", "team", "description"], ["x", "Article", "a"], ["y", "Sales", "b"]]
    path = saved(tmp_path, "a.csv", "\n".join(",".join(row[i] for i in order) for row in rows))
    assert pairs(path) == [("a", ""), ("b", "")]


def test_only_files_are_taken_for_readmes_and_all_are_counted(tmp_path, capsys):
    for name in ("Readme/1.txt", "README.md", ".git/a", ".git/b", "~$lock.xlsx"):
        saved(tmp_path, name, name)
    assert pairs(tmp_path) == [("Readme/1.txt", "")]
    said = capsys.readouterr().err
    assert "hidden, left out: 2" in said and "1 (README.md)" in said and "1 (~$lock" in said


def test_rows_passed_over_are_counted(tmp_path, capsys):
    assert len(pairs(saved(tmp_path, "a.csv", "Export\nid,text\n1,a\n,\n\n2,b\n\n"))) == 2
    said = capsys.readouterr().err
    assert "above the header, left out: 1" in said and "empty rows, left out: 2" in said


@pytest.mark.parametrize("end", ["", ",", ', {"text": "b', '] {"text": "b"}'])
def test_a_large_array_that_ends_badly_is_refused(tmp_path, monkeypatch, end):
    monkeypatch.setattr(json_files, "_STREAMED_FROM", 9)
    with pytest.raises(UserError, match="cut off|another kind"):
        pairs(saved(tmp_path, "a.json", '[{"text": "a"}' + end))


@pytest.mark.parametrize("streamed_from", [9, 999])
def test_half_an_emoji_is_replaced_in_a_document(tmp_path, monkeypatch, streamed_from):
    monkeypatch.setattr(json_files, "_STREAMED_FROM", streamed_from)
    path = saved(tmp_path, "a.json", [{"text": "\udc00a\ud83d b"}])
    assert pairs(path) == [("\ufffda\ufffd b", "")]
