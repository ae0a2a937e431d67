import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairseq_asada.text import baselines
from fairseq_asada.text.artificial import artificial_title, choose_unit, lead_title
from fairseq_asada.text.casing import spell, tidy
from fairseq_asada.text.phrases import openings
from fairseq_asada.text.salience import CorpusWords
from fairseq_asada.text.salient_titles import MAX_WORDS, salient_title
from fairseq_asada.text.tokenizer import count_words
from tests.helpers import TEXT_LAYER

split = TEXT_LAYER.split


def test_artificial_titles_take_the_second_fit_one_time_in_ten():
    texts = [f"Hi. This is the first fit. And this is number {n}." for n in range(2000)]
    titles = [artificial_title(split(text), "sentence") for text in texts]
    assert {title[0] for title in titles} == {"This", "And"}
    assert 160 < sum(title[0] == "And" for title in titles) < 240


def test_clauses_serve_where_sentences_are_long():
    tokens = split(
        "After a long and very hard year of talks with both of its unions, the firm shut two mines."
    )
    assert artificial_title(tokens, "sentence") == []
    assert artificial_title(tokens, "clause") == "the firm shut two mines".split()
    assert choose_unit([tokens]) == "clause"


def test_lead_runs_past_an_abbreviation():
    assert lead_title(split("Acme Inc. said so. Then not.")) == "Acme Inc . said so".split()


def test_baselines():
    assert baselines.first_words(" ".join(map(str, range(30)))).split()[-1] == "13"
    assert baselines.first_question("It broke. Why now? And how?") == "Why now?"
    assert baselines.first_question("It broke\nIt is old.") == "It broke"
    assert baselines.prefix("é" * 80) == "é" * 37


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "Hello all. I bake rye bread. So, why is my rye bread dense? Thanks!",
            "why is my rye bread dense ?",
        ),
        (
            "I am trying to export invoices from the billing page. Invoices matter.",
            "how to export invoices from the billing page",
        ),
        ("Hi. I cannot log in to the billing portal. Help!", "cannot log in to the billing portal"),
        (
            "The council (see below) has approved a new bridge. The bridge is long.",
            "council approved new bridge",
        ),
        (
            "I made a sourdough starter. I fed the sourdough starter. Can I freeze it?",
            "sourdough starter : Can I freeze it ?",
        ),
    ],
)
def test_salient_titles(text, title):
    assert " ".join(salient_title(split(text), CorpusWords([]))) == title


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("The council has not approved the new bridge.", "council has not approved new bridge"),
        ("Backups are not running on the server.", "Backups are not running on server"),
        ("The vendor will never ship the patch.", "vendor will never ship patch"),
    ],
)
def test_salient_titles_keep_a_negation(text, title):
    assert " ".join(salient_title(split(text), CorpusWords([]))) == title


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("We do not want to delete the old backups.", "delete"),
        ("There is not a leak in the boiler.", "leak"),
    ],
)
def test_no_phrase_opens_between_a_negation_and_what_it_denies(text, negated):
    def openings_that_keep_it(tokens):
        words = list(map(CorpusWords([]).__getitem__, tokens))
        phrases = ([tokens[p] for p in found.positions] for found in openings(words, 0, len(words)))
        return [phrase for phrase in phrases if negated in phrase]

    assert openings_that_keep_it(split(text.replace("not ", "")))
    assert all("not" in phrase for phrase in openings_that_keep_it(split(text)))


@given(st.lists(st.sampled_from("how to the pump is slow , ( ) ? . \n not of want".split(" "))))
def test_salient_titles_are_short_and_from_the_document(tokens):
    title = salient_title(tokens, CorpusWords([tokens]))
    assert count_words(title) <= MAX_WORDS
    assert set(title) <= {*tokens, "how", ":", "?"}


@pytest.mark.parametrize(
    ("title", "document", "spelled"),
    [
        ("buy an iphone in paris", "An iPhone is dear .", "Buy an iPhone in Paris"),
        ("iphone sales", "Sales of the iPhone", "iPhone sales"),
        ("foo_bar() fails", "Why foo_bar() fails", "foo_bar() fails"),
        ("slow sales in paris", "SALES ARE SLOW IN PARIS", "Slow sales in Paris"),
        ("why zorb fails", "Zorb fails", "Why Zorb fails"),
    ],
)
def test_spelling(title, document, spelled):
    usual = {"paris": "Paris", "sales": "sales"}.get
    assert " ".join(spell(title.split(), document.split(), usual)) == spelled


@pytest.mark.parametrize(
    ("title", "tidied"),
    [
        (", pump ( old of the", "pump old"),
        ('" pump " ( old ) ?', '" pump " ( old ) ?'),
        ("a ) b .", "a b"),
    ],
)
def test_tidy(title, tidied):
    assert " ".join(tidy(title.split())) == tidied
