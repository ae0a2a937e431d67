import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.cleaning.paragraphs import MAX_CHARACTERS
from fairseq_asada.text.secrets import without_secrets
from tests.cleaning import fake_secrets

MARKS = [
    *"\n \n\n ``` ` ** _ ~~ <!-- --> <p> </p> <style> </style> <think> </think> {code} [ ]".split(
        " "
    ),
    *["\n### Logs\n", "\n> ", "\n- [x] ", "\nAgent: ", "\nHi,\n", "\nRegards,\n", "\nFrom: a\n"],
    *[
        "\nSubject:",
        "\nERROR ",
        "https://example.com/",
        '<img alt="',
        '">',
        " | ",
        ": ",
        "\0",
        "。",
    ],
]
pieces = st.lists(st.sampled_from(MARKS) | st.text(max_size=8), max_size=12).map("".join)
seeds = st.integers(0, 999)


@given(pieces | st.text(st.characters()))
def test_any_text_is_cleaned(text):
    cleaned = Cleaner.learn([text]).clean(text)
    assert cleaned == cleaned.strip()
    assert "\n\n" not in cleaned


@given(pieces, pieces)
def test_a_text_with_a_word_is_never_emptied(before, after):
    assert any(map(str.isalnum, Cleaner().clean(f"{before} kettle {after}")))


@given(pieces, pieces, seeds, st.sampled_from(sorted(fake_secrets.keys(0))))
def test_no_key_survives(before, after, seed, kind):
    key = fake_secrets.keys(seed)[kind]
    assert key[-12:] not in Cleaner().clean(f"{before} {key} {after}")


@given(pieces, pieces, seeds)
def test_no_password_or_card_survives(before, after, seed):
    password, card = fake_secrets.password(seed), fake_secrets.card(seed)
    cleaned = Cleaner().clean(f"{before} password {password} card {card} {after}")
    assert password not in cleaned
    assert card not in cleaned


HOSTILE = [
    *'a1 \n[(<{>*_`~#|-:.!&\\"@。',
    *[
        "<div>",
        "</b>",
        "<b><p></i>",
        "<div></b>",
        "<a ",
        "<!--",
        "[a](",
        "![",
        "> ",
        "- ",
        "```\n",
        "*a ",
        "**a\n",
    ],
    *[
        "{{",
        "{quote}",
        "[quote][/b]",
        "a: b\n",
        "a. ",
        "a,\n",
        "1111 ",
        "aB3",
        "a@",
        "://a:",
        "http://",
    ],
    *["password ", "pin 1", "|a", "Hi, ", "This message. ", "ERROR a\n", "BEGIN PRIVATE" + " KEY"],
]


@pytest.mark.parametrize("unit", HOSTILE)
def test_time_grows_in_step_with_hostile_text(unit):
    def seconds(characters):
        text = unit * (characters // len(unit))
        start = time.process_time()
        assert len(Cleaner().clean(text)) <= MAX_CHARACTERS
        without_secrets(text)
        return time.process_time() - start

    # Ten times the text would take a hundred times as long if the work were quadratic.
    assert seconds(40_000) < 40 * seconds(4_000) + 0.3
