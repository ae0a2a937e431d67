import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacremoses import MosesTokenizer

from fairseq_asada.text.layer import TextLayer
from fairseq_asada.text.tokenizer import BREAK, MAX_TOKEN_CHARACTERS, fingerprint
from tests.helpers import TEXT_LAYER

WHOLE = [
    "C++", "C#", "foo_bar()", "np.foo_bar", "std::vector", "/usr/lib/x.so", "C:\\Win\\a.exe",
    "https://a.b/c?d=1", "a@b.org", "don’t", "don't", "👨‍👩‍👧", "🇫🇷", "--flag", ".NET", "__init__",
    "AES-256", "3.5", "12:30", "<s>", "</s>", "<pad>", "<unk>", "#fairseq:overwrite", "हिन्दी",
]  # fmt: skip


@pytest.mark.parametrize("token", WHOLE)
def test_stays_whole_among_punctuation(token):
    assert TEXT_LAYER.split(f"Use ({token}), now.") == ["Use", "(", token, ")", ",", "now", "."]


@pytest.mark.parametrize(
    "text",
    [
        'Why is "Canada\'s" tax 10%, not $5?',
        "Anna’s C++ (and C#) code: R&D",
        "Привет, мир!",
        "&lt;",
    ],
)
def test_join_undoes_split(text):
    assert TEXT_LAYER.join(TEXT_LAYER.split(text)).replace("& ", "&") == text


def test_paragraphs_become_one_break_each():
    assert TEXT_LAYER.split("\n\na\r\n \r\nb\u2028c\n") == ["a", BREAK, "b", BREAK, "c"]


def test_tokenized_text_is_split_on_spaces_only():
    assert TextLayer(9, tokenized=True).split("u.s. won't (go)") == ["u.s.", "won't", "(go)"]


@pytest.mark.parametrize("unit", ["a", "a.", "/", "(", "_-"])
def test_a_megabyte_without_spaces_is_cut(unit):
    assert sum(map(len, TEXT_LAYER.split(unit * 2**20))) <= MAX_TOKEN_CHARACTERS


@given(st.text(), st.integers(1, 20))
def test_tokens_are_few_and_hold_no_space(text, limit):
    tokens = TextLayer(limit).split(text)
    assert len(tokens) <= limit
    assert all(token == BREAK or token.split() == [token] for token in tokens)


def test_fingerprint_ignores_case_spacing_and_composition():
    assert (
        fingerprint("Caf\u00e9  au\nlait") == fingerprint("cafe\u0301 au lait ") != fingerprint("x")
    )


@given(
    st.sampled_from(["", "(", '"']),
    st.sampled_from(["pump", "rev", "Messrs", "no", "well-made", "Art", "42", "a"]),
    st.sampled_from(["", ".", ").", '",', ")", "?", '".', ";"]),
)
def test_plain_words_are_split_as_moses_splits_them(before, word, after):
    chunk = before + word + after
    assert TEXT_LAYER.split(chunk) == MosesTokenizer("en").tokenize(chunk, escape=False)
