"""The titler around a model that says whatever the test tells it to."""

import pickle
import re
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairseq_asada
from fairseq_asada.errors import UserError
from fairseq_asada.guards.document import Document
from fairseq_asada.text.words import words_of
from fairseq_asada.titling.chances import expected_overlap
from fairseq_asada.titling.model import Candidate, Proposal
from fairseq_asada.titling.seams import runs_on, stops_short
from fairseq_asada.titling.titler import Titler, raw_titles
from tests.helpers import FORMAT_1, read_lines

STORED = FORMAT_1 / "models/pointer_generator_fast"
WORDS = "pump valve leaks the of is not when slow tank drains".split()
LITERALS = "-0.5 12 3.4.1 <8% $1,200 7-9 k9_init v2 40ms +15 1/2".split()
sentences = st.lists(st.sampled_from(WORDS + LITERALS), min_size=1, max_size=25)
documents = sentences.map(lambda words: "the pump " + " , ".join(words).replace(" ,", "", 3))


class Scripted:
    documents_at_once = 2

    def __init__(self, *candidates, chances=None):
        self.proposal = Proposal([Candidate(c, -1.0) for c in candidates], chances or {}, 4)

    def propose(self, texts):
        return [self.proposal] * len(texts)

    def answers(self, tickets):
        return [[] for _ in tickets]


def test_expected_overlap_by_hand():
    chances = {"pump": 0.8, "leak": 0.5}
    assert expected_overlap("Pumps leaking", chances, 4) == pytest.approx(2 * 1.3 / 6)
    assert expected_overlap("Pump pump", chances, 2) == pytest.approx(2 * 0.8 / 4)


def test_details_hold_the_candidates_that_pass_once_each():
    model = Scripted(
        "Pump leaks",
        "Pump not leaking",
        "pump leaks",
        "Cellar pump",
        chances={"pump": 0.9, "leak": 0.6},
    )
    found, missing = Titler(model).details(["The cellar pump does not leak.", None])
    assert (found["title"], found["alternatives"]) == ("Pump not leaking", ["Cellar pump"])
    assert missing == {"title": "", "confidence": 0.0, "alternatives": []}


def test_confidence_grows_with_the_chances_of_a_titles_words():
    low, high = (
        Titler(Scripted("Pump leaks", chances={"pump": p})).details(["The old pump leaks."])[0]
        for p in (0.1, 0.9)
    )
    # A fifth of a word's chance is the network's, and F is 2 × hits / (2 + 4 words).
    assert high["confidence"] - low["confidence"] == pytest.approx(2 * 0.2 * 0.8 / 6, abs=0.002)


@pytest.mark.parametrize(
    "text, title",
    [
        ("Hi all,\n\nThe lift is not safe to use.\n\nThanks", "Lift is not safe to use"),
        ("why not?", "Why not?"),
        ("エレベーターが動きません。", "エレベーターが動きません"),
        ("x" * 300, "x" * 99 + "…"),
    ],
)
def test_a_phrase_of_the_document_stands_in(text, title):
    assert Titler(Scripted("Lisbon lift is safe")).titles([text]) == [title]


def test_raw_titles_are_unguarded():
    assert raw_titles(Scripted("Lift is safe"), ["The lift is not safe."]) == ["Lift is safe"]


@given(documents, sentences, st.sampled_from(["", " ", " . "]))
def test_every_number_and_identifier_is_the_documents(document, words, between):
    candidate = " ".join(words).replace(".", between or ".").replace("-", between).replace("<", "")
    (title,) = Titler(Scripted(candidate)).titles([document])
    written = {word for word in re.split(r",? |,$", title.lower()) if re.search(r"\d", word)}
    assert title and written <= set(document.split())


@given(st.text() | documents, st.text(), st.integers(10, 60))
def test_a_title_is_one_short_line(text, candidate, max_chars):
    (details,) = Titler(Scripted(candidate), max_chars=max_chars).details([text])
    for title in [details["title"], *details["alternatives"]]:
        assert len(title) <= max_chars and len(title.splitlines()) <= 1
    assert 0 <= details["confidence"] <= 1


@given(documents, st.integers(10, 60))
def test_a_title_ends_at_a_word(document, max_chars):
    (title,) = Titler(Scripted(), max_chars=max_chars).titles([document])
    assert title.lower().rstrip("…").split()[-1] in document.split()


@pytest.fixture(scope="module")
def stored():
    return fairseq_asada.load(STORED)


@given(st.lists(documents, min_size=2, max_size=5))
def test_a_title_does_not_depend_on_its_neighbours(stored, texts):
    assert stored.titles(texts) == [stored.titles([text])[0] for text in texts]


def test_a_titler_pickles(stored):
    texts = ["The pump leaks at the valve when the tank drains."]
    assert pickle.loads(pickle.dumps(stored)).details(texts) == stored.details(texts)


def test_tables_are_refused_and_their_missing_values_are_empty(stored):
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"text": pandas.array(["The pump leaks.", pandas.NA], "string")})
    with pytest.raises(TypeError, match="one column"):
        stored.titles(table)
    assert [bool(title) for title in stored.titles(table["text"])] == [True, False]


def test_mistakes():
    with pytest.raises(UserError, match="at least 10"):
        fairseq_asada.load(STORED, max_chars=3)
    with pytest.raises(UserError, match="not both"):
        fairseq_asada.load(STORED, pretrained="other")


def test_a_length_that_is_asked_for_is_kept():
    texts = [row["text"] for row in read_lines(FORMAT_1 / "corpus/target/train.jsonl")]
    short, long = (
        fmean(
            len(title.split()) for title in fairseq_asada.load(STORED, title_length=n).titles(texts)
        )
        for n in (3, 7)
    )
    assert short == pytest.approx(3, abs=1) and long > short + 2


@pytest.mark.parametrize(
    "cut", ["The hook is called even when the props", "props have not changed It"]
)
def test_a_title_that_is_cut_in_the_wrong_place_is_seen(cut):
    document = Document("The hook is called even when the props have not changed. It is slow.")
    whole = words_of("The hook is called even when the props have not changed")
    assert stops_short(words_of(cut), document) or runs_on(words_of(cut), document)
    assert not (stops_short(whole, document) or runs_on(whole, document))


@pytest.mark.parametrize(
    "text", ["https://example.com/builds/81", "“https://example.com/a/1”", "See #4711"]
)
def test_a_bare_link_or_reference_has_little_confidence(text):
    assert Titler(Scripted(text)).details([text])[0]["confidence"] < 0.15
