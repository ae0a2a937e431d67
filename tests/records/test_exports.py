"""The shapes in which helpdesks, trackers, chats and mail programs give their data."""

import gzip
import json

import pytest

from fairseq_asada.errors import UserError
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import for_all_inputs
from tests.records.files import pairs, saved

PAIRS = [("The lift stops", "Lift"), ("No hot water", "")]


def rows(text, title, **others):
    return [{"id": n, text: a, title: b or None, **others} for n, (a, b) in enumerate(PAIRS)]


def lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


def node(kind, *content, **attrs):
    inner = [{"type": "text", "text": c} if isinstance(c, str) else c for c in content]
    return {"type": kind, "content": inner, "attrs": attrs}


ZENDESK = rows("description", "subject", via={"source": {"from": {"title": "Agent"}}})
JIRA = [
    {
        "key": "A-1",
        "fields": {
            "summary": title,
            "description": node("doc", node("paragraph", text[:4], text[4:])),
            "status": {"description": "Open for work"},
            "comment": {"comments": [{"body": "Any news?"}]},
        },
    }
    for text, title in PAIRS
]
GITHUB = rows("body", "title", labels=[{"description": "A bug"}], milestone={"title": "1.0"})
EXPORTS = {
    "zendesk.json": {"groups": [{"description": "Staff"}], "tickets": ZENDESK, "next_page": None},
    "zendesk-lines.json": lines({**row, "comments": [{"body": "Thanks"}]} for row in ZENDESK),
    "zendesk-pages.jsonl": lines({"tickets": page} for page in (ZENDESK[:1], [], ZENDESK[1:])),
    "jira.json": json.dumps({"startAt": 0, "issues": JIRA}, indent=2),
    "jira-issues.jsonl": lines(JIRA),
    "jira.csv": "Summary,Description,Comment,Comment\nLift,The lift stops,a,b\n,No hot water,,\n",
    "flattened.csv": "fields.summary,fields.description\nLift,The lift stops\n,No hot water\n",
    "github-search.json": {"total_count": 2, "items": GITHUB},
    "github-pages.json": "".join(json.dumps([row]) for row in GITHUB),
    "graphql.json": {"data": {"repository": {"issues": {"nodes": GITHUB}}}},
    "paged.json": {"content": GITHUB, "totalPages": 1},
    "inbox.json": {"conversations": [{"id": 1, "source": row} for row in GITHUB]},
    "chats.json": {"conversations": [{"title": b, "messages": [a]} for a, b in PAIRS]},
    "older-names-first.json": rows("text", "title", description="No", summary="No"),
    "python.json": json.dumps(rows("message", "summary", cost=float("nan")), indent=1),
    "mixed.jsonl": lines([rows("body", "title")[0], rows("message", "summary")[1]]),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_needs_no_flags(tmp_path, name):
    assert pairs(saved(tmp_path, name, EXPORTS[name])) == PAIRS


@pytest.mark.parametrize("value", [JIRA[0], {"ticket": {**ZENDESK[0], "notes": [{"body": "x"}]}}])
def test_one_record_is_not_a_wrapper_of_its_comments(tmp_path, value):
    assert pairs(saved(tmp_path, "a.json", value)) == PAIRS[:1]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"open": GITHUB, "closed": GITHUB}, "'open.body', 'closed.body'.*--text-field"),
        ({"message": "ok", "data": GITHUB}, "'message', 'data.body'"),
        ({"rows": [{"note": {"words": "a"}}]}, "--text-field.*'rows.note.words'"),
        ([{"author": {"description": "A poet"}}], "--text-field.*'author.description'"),
        ([{"description": "a", "message": "b"}], "both 'description' and 'message'"),
        ([{"content": {"rendered": "a"}}], "name one of 'content.rendered'"),
    ],
)
def test_an_unclear_field_is_refused_with_the_candidates(tmp_path, value, message):
    with pytest.raises(UserError, match=message):
        pairs(saved(tmp_path, "a.json", value))


@pytest.mark.parametrize("start", ["", "rows."])
def test_dotted_paths(tmp_path, start):
    wrapped = {"rows": [{"note": {"words": text, "head": title}} for text, title in PAIRS]}
    path = saved(tmp_path, "a.json", wrapped)
    named = {"text_field": [f"{start}note.words"], "title_field": [f"{start}note.head"]}
    assert pairs(path, **named) == PAIRS
    assert for_all_inputs([path], ReadOptions(**named)).usual_too


def test_the_first_record_may_have_no_text(tmp_path):
    path = saved(tmp_path, "a.jsonl", lines([{"id": 1, "labels": [{"text": "x"}]}, {"text": "a"}]))
    assert pairs(path) == [("", ""), ("a", "")]


def test_rich_text_keeps_its_blocks_apart(tmp_path):
    document = node(
        "doc",
        node("heading", "Steps"),
        node("paragraph", "Ask ", node("mention", text="@Ops"), node("hardBreak"), "first"),
        node("bulletList", *(node("listItem", node("paragraph", word)) for word in "ab")),
        node("codeBlock", "x = 1"),
    )
    ((text, _),) = pairs(saved(tmp_path, "a.json", [{"description": document}]))
    assert text == "# Steps\nAsk @Ops\nfirst\n- a\n- b\n```\nx = 1\n```"


def test_a_conversation_has_a_line_for_each_turn(tmp_path):
    parts = [{"type": "image", "source": {"data": "AA"}}, {"type": "text", "text": "It\nleaks"}]
    turns = [
        {"role": "system", "content": "Be brief"},
        {"role": "user", "content": parts},
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "user", "content": [{"type": "tool_result", "content": "42"}]},
        {"from": "gpt", "value": "Where?"},
    ]
    path = saved(tmp_path, "a.json", {"messages": turns})
    assert pairs(path) == [("user: It leaks\ngpt: Where?", "")]


SLACK = [
    {"type": "message", "ts": "1", "thread_ts": "1", "user": "U1", "text": "It leaks"},
    {"type": "message", "ts": "2", "user": "U2", "text": "Lunch?"},
    {
        "type": "message", "ts": "3", "thread_ts": "1", "user": "U2", "text": "Where?",
        "user_profile": {"real_name": "Ops"},
    },
]  # fmt: skip


def test_slack_history_and_export(tmp_path):
    history = saved(tmp_path, "history.json", {"ok": True, "messages": SLACK})
    assert [text for text, _ in pairs(history)] == ["It leaks", "Lunch?", "Where?"]
    for name in ("users", "channels"):
        saved(tmp_path, f"export/{name}.json", [{"id": "1"}])
    saved(tmp_path, "export/general/2020-01-01.json", SLACK[1:2])
    saved(tmp_path, "export/general/2020-01-02.json", SLACK)
    threads = [text for text, _ in pairs(tmp_path / "export", group_by="thread_ts")]
    assert threads == ["Lunch?", "U1: It leaks\nOps: Where?", "Lunch?"]


def test_a_group_column_must_exist(tmp_path):
    with pytest.raises(UserError, match="'thread' to group by.*'thread_ts'"):
        pairs(saved(tmp_path, "a.json", SLACK), group_by="thread")


LETTER = b"""From: broken <<a@b.example
Subject: =?iso-8859-1?q?Caf=E9?=
Content-Type: multipart/mixed; boundary=x

--x
Content-Type: text/plain
Content-Disposition: attachment; filename=log.txt

A log
--x
Content-Type: text/plain; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable

Le caf=E9 est fr=
oid
--x--
"""
PAGE = "Content-Type: text/html; charset=unknown-8bit\n\n<p>Déjà vu</p>\n".encode()
MAIL = [("Le café est froid", "Café"), ("<p>Déjà vu</p>", "")]
MBOX = b"".join(b"From - Mon Jan  6 10:00:00 2020\n" + m + b"\n" for m in (LETTER, PAGE))
MAILBOXES = {
    "messages": {"1.eml": LETTER.replace(b"\n", b"\r\n"), "2.eml": PAGE},
    "mbox": {"Sent": MBOX, "Sent.msf": "an index"},
    "packed": {"a.mbox.gz": gzip.compress(MBOX.replace(b"\n", b"\r\n"))},
    "maildir": {"cur/1.host:2,S": LETTER, "new/2.host": PAGE, "tmp/3": PAGE, "uidlist": "3 V1"},
}


@pytest.mark.parametrize("kind", MAILBOXES)
def test_mail(tmp_path, kind):
    for name, content in MAILBOXES[kind].items():
        saved(tmp_path, name, content)
    assert pairs(tmp_path) == MAIL


def test_an_mbox_is_known_by_its_first_lines(tmp_path):
    assert pairs(saved(tmp_path, "Sent", MBOX)) == MAIL
    assert len(pairs(saved(tmp_path, "notes", "From now on\nNote: two\n"))) == 2
    with pytest.raises(UserError, match="not an mbox"):
        pairs(saved(tmp_path, "a.mbox", LETTER))
