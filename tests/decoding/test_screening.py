"""Search with an output layer that is large enough to be screened in int8."""

import pytest
import torch

from fairseq_asada.decoding.search import Search
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.modules.screened_softmax import ScreenedSoftmax
from fairseq_asada.modules.word_softmax import WordSoftmax
from tests.helpers import batch_of, network_of, vocabulary_of

WORDS, WIDTH = 16_001, 256
pytestmark = pytest.mark.skipif(
    not ScreenedSoftmax.suits(WordSoftmax(torch.empty(WORDS, WIDTH), torch.empty(WORDS))),
    reason="this processor or build of torch has no int8 convolution",
)


def layer(offset=0):
    """Its words share a large part, as trained ones do."""
    torch.manual_seed(0)
    weight = torch.randn(WORDS, WIDTH) / 16 + torch.randn(WIDTH) / 4
    return WordSoftmax(weight, torch.randn(WORDS) + offset)


@pytest.mark.parametrize(("rows", "slots"), [(2, 3), (18, 900), (130, 3)])
@pytest.mark.parametrize("offset", [0, -120, 120])
def test_the_words_that_search_can_use_have_their_exact_probabilities(rows, slots, offset):
    exact = layer(offset)
    features, mass = torch.randn(rows, WIDTH), torch.rand(rows, 1)
    ids = torch.randint(WORDS + slots, (2, slots))
    expected = exact(features, mass, ids)
    found = ScreenedSoftmax(exact, 4)(features, mass, ids)
    torch.testing.assert_close(found, expected, rtol=0.2, atol=0)
    usable = torch.cat([expected.topk(4).indices, ids.repeat_interleave(rows // 2, 0)], 1)
    torch.testing.assert_close(
        found.gather(1, usable), expected.gather(1, usable), rtol=2e-3, atol=0
    )


def test_the_weight_is_packed_a_few_times_however_a_batch_shrinks(monkeypatch):
    pack, sizes = torch.ops.onednn.qconv_prepack, []

    def spy(*arguments):
        sizes.append(arguments[-1][2])
        return pack(*arguments)

    monkeypatch.setattr(torch.ops.onednn, "qconv_prepack", spy)
    screened = ScreenedSoftmax(layer(), 1)
    for rows in [*range(300, 0, -9)] * 2:
        assert len(screened(torch.randn(rows, WIDTH), 1.0, torch.zeros(rows, 0).long())) == rows
    assert sizes == [64, 48, 32, 12, 4]


def test_features_of_zero_give_the_bias_alone():
    exact = layer()
    found = ScreenedSoftmax(exact, 1)(torch.zeros(1, WIDTH), 1.0, torch.zeros(1, 0).long())
    torch.testing.assert_close(found[0], exact.bias.softmax(0), rtol=1e-4, atol=0)


@pytest.fixture(scope="module")
def large():
    """A network that writes rare words and copies, its vocabulary, and documents."""
    vocabulary = vocabulary_of([f"w{n}" for n in range(WORDS)])
    network = network_of("pointer_generator", vocabulary, hidden_dim=WIDTH)
    for parameter in network.parameters():
        parameter.data /= 4
    texts = [" ".join(f"w{n}" for n in range(start, 2 * WORDS, 2500)) for start in range(3)]
    return network, vocabulary, batch_of(texts, [""] * 3, vocabulary)[0]


def searched(large, monkeypatch, prefix=None, **settings):
    """Every finished title's outputs and scores, as usual and with no screening."""
    network, vocabulary, documents = large
    results = []
    for _ in range(2):
        search = Search([network], vocabulary, SearchSettings(max_tokens=5, **settings))
        torch.manual_seed(0)
        titles = [title for found in search(documents, prefix) for title in found.titles]
        results += [[title.outputs for title in titles], [title.score for title in titles]]
        monkeypatch.setattr(ScreenedSoftmax, "suits", lambda _: False)
    return results


@pytest.mark.parametrize("beam", [1, 4])
def test_screening_keeps_the_titles(large, monkeypatch, beam):
    titles, scores, exact_titles, exact_scores = searched(large, monkeypatch, beam=beam)
    assert titles == exact_titles
    assert scores != exact_scores and scores == pytest.approx(exact_scores, abs=2e-3)


@pytest.mark.parametrize(
    "way", [{"sampling": True}, {"temperature": 2.0}, {"prefix": torch.full((3, 1), 9000)}]
)
def test_a_search_that_may_use_any_word_is_not_screened(large, monkeypatch, way):
    results = searched(large, monkeypatch, **way)
    assert results[:2] == results[2:]
