import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from fairseq_asada.data.lexicon import UNK
from fairseq_asada.decoding import network_model
from fairseq_asada.decoding.network_model import NetworkModel
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError
from fairseq_asada.modules.largest import largest
from fairseq_asada.networks.architectures import ARCHITECTURES
from fairseq_asada.text.english import FUNCTION_WORDS
from fairseq_asada.text.tokenizer import fold, is_word
from fairseq_asada.titling.titler import Titler
from tests.helpers import TEXT_LAYER, WORDS, network_of, profile_of, vocabulary_of

TEXTS = [
    "The Zorb pump is slow. Why?",
    "fix the valve",
    "",
    " ".join(f"word{n}" for n in range(30)),
    "   ",
    "a Quux error " * 2000,
    "error error error error",
]


def model_of(name="pointer_generator_fast", beam=3, network=None, **settings):
    settings = SearchSettings(beam, **{"max_tokens": 7, **settings})
    return NetworkModel([network or network_of(name)], profile_of(vocabulary_of()), settings)


def best_titles(model, texts):
    return [found.candidates[0].text if found.candidates else "" for found in model.propose(texts)]


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_titles_depend_on_neither_batch_nor_order(name):
    model = model_of(name)
    titles = best_titles(model, TEXTS)
    assert [bool(title) for title in titles] == [bool(text.strip()) for text in TEXTS]
    assert best_titles(model, TEXTS[::-1]) == titles[::-1]
    assert [best_titles(model, [text])[0] for text in TEXTS] == titles


@pytest.mark.parametrize("gate", [-30, 30])
def test_titles_hold_only_their_own_documents_words_and_no_repeats(gate):
    network = network_of("pointer_generator")
    network.gate.bias.data.fill_(gate)
    network.output.bias.data[UNK] = 20
    for text, title in zip(TEXTS, best_titles(model_of(network=network), TEXTS), strict=True):
        words = [fold(token) for token in TEXT_LAYER.split(title)]
        assert set(words) <= {fold(token) for token in WORDS + TEXT_LAYER.split(text)}
        content = [word for word in words if is_word(word) and word not in FUNCTION_WORDS]
        assert len(set(content)) == len(content)
        assert all(first != second for first, second in pairwise(words))


@pytest.mark.parametrize("name", ["pointer_generator", "pointer_generator_fast", "abs"])
def test_rescoring_a_title_gives_the_searchs_scores(name):
    model = model_of(name)
    ((_, ids, batcher),) = model.batches(TEXTS[:1])
    document, size = TEXT_LAYER.split(TEXTS[0]), model.output_size
    found = model.decode(ids, batcher)[0].titles
    assert len(found) == 3
    assert [h.score for _, h in found] == sorted((h.score for _, h in found), reverse=True)
    for _, hypothesis in found:
        words = [WORDS[i - 4] if i < size else document[i - size] for i in hypothesis.outputs]
        titles = batcher.titles([batcher.lexicon.encode(words)], ids)
        encoded = model.network.encode(model.documents(ids, batcher))
        forced = model.network.log_likelihoods(encoded, titles)[0][0, :-1]
        assert hypothesis.log_probabilities[:-1] == pytest.approx(forced.tolist(), abs=1e-4)


def test_the_length_prior_moves_the_length():
    def words(length):
        model = model_of(title_length=length, max_tokens=30)
        return len(best_titles(model, [TEXTS[3]])[0].split())

    assert words(2) < words(16)


@pytest.mark.parametrize("text", ["error error error error", "the", "Zorb offline"])
def test_nothing_is_made_up_for_a_short_document(text):
    (title,) = best_titles(model_of(short_document=6, title_length=8), [text])
    assert sorted(title.lower().split()) == sorted(set(text.lower().split()))


def test_the_lexicon_does_not_grow_without_end(monkeypatch):
    monkeypatch.setattr(network_model, "MAX_LEXICON", 20)
    model = model_of()
    for n in range(30):
        ((_, _, batcher),) = model.batches([f"new{n} other{n}"])
    assert len(batcher.lexicon) <= 22


@given(st.lists(st.text(), max_size=4))
def test_any_text_gets_one_line(texts):
    titles = Titler(model_of()).titles(texts)
    assert len(titles) == len(texts)
    assert all(len(title.splitlines()) <= 1 and "\t" not in title for title in titles)


@given(st.integers(1, 3000), st.integers(1, 5))
def test_largest_equals_topk(width, count):
    values = torch.randperm(2 * width).view(2, width).float()
    expected = values.topk(min(count, width), 1)
    assert all(map(torch.equal, largest(values, count), expected))


def test_missing_values_get_empty_titles():
    assert Titler(model_of()).titles([None, float("nan")]) == ["", ""]


def test_mistakes():
    with pytest.raises(UserError, match="minimum title length, 9, is above the maximum, 7"):
        model_of(min_tokens=9)
    with pytest.raises(TypeError, match="list of texts"):
        Titler(model_of()).titles("one text")


def test_a_very_short_document_keeps_to_its_words_after_a_forced_prefix():
    model = model_of(short_document=6)
    ((_, ids, batcher),) = model.batches(["fix the valve"])
    best = model.decode(ids, batcher, prefixes=[batcher.lexicon.encode(["pump"])])[0].titles[0]
    first, *rest = map(fold, best.tokens)
    assert first == "pump" and set(rest) <= {"fix", "the", "valve"}


def test_priors_leave_the_networks_own_log_probabilities_in_a_hypothesis():
    model = model_of(salience=3.0, title_length=4)
    ((_, ids, batcher),) = model.batches(["the pump is slow to fix , error of a valve"])
    documents = model.documents(ids, batcher)
    best = model.search(documents)[0].titles[0]
    words = [model.profile.vocabulary.folded[output] for output in best.outputs]
    title = batcher.titles([batcher.lexicon.encode(words)], ids)
    forced, _ = model.network.log_likelihoods(model.network.encode(documents), title)
    assert best.log_probabilities == pytest.approx(forced[0].tolist(), abs=1e-4)


def test_threads_that_share_a_titler_get_their_own_titles():
    jobs = [
        [" ".join(f"w{job}x{n}y{k}" for k in range(150)) for n in range(4)] for job in range(24)
    ]
    expected, interval = list(map(Titler(model_of()).titles, jobs)), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(Titler(model_of()).titles, jobs)) == expected
    finally:
        sys.setswitchinterval(interval)
