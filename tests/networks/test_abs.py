import math

import pytest
import torch

from fairseq_asada.checkpoints import read_checkpoint, restore
from fairseq_asada.data.lexicon import EOS
from fairseq_asada.decoding.model_folder import export, load_model
from fairseq_asada.decoding.network_model import NetworkModel
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.modules.word_softmax import WordSoftmax
from fairseq_asada.networks import abs_format1
from fairseq_asada.networks.overlap import overlap_features
from fairseq_asada.pipeline.abs_plus import tune_weights
from tests.helpers import (
    FORMAT_1,
    PLUGIN,
    batch_of,
    command,
    network_of,
    printed,
    profile_of,
    read_json,
    vocabulary_of,
)

STORED = FORMAT_1 / "models/abs"


def test_scores_equal_the_plain_formula():
    network = network_of("abs")
    documents, titles = batch_of(["the pump is slow", "a valve error , a pump"], ["slow pump", ""])
    embedded = network.document_embedding(documents["words"][0, :4])
    smoothed = torch.stack([embedded[max(0, i - 2) : i + 3].sum(0) for i in range(4)])
    history, expected = [EOS] * 5, []
    for word in titles["words"][0].tolist():
        window = torch.tensor(history[-5:])
        attention = (embedded @ network.query(network.query_embedding(window).flatten())).softmax(0)
        context = network.projection(attention @ smoothed * network.smoothing_gain)
        hidden = network.hidden(network.title_embedding(window).flatten()).tanh()
        expected.append(network.output(torch.cat([hidden, context])).log_softmax(0)[word])
        history.append(word)
    found, _ = network.log_likelihoods(network.encode(documents), titles)
    torch.testing.assert_close(found[0], torch.stack(expected))


@pytest.mark.parametrize("name", ["document_embedding", "title_embedding", "query_embedding"])
def test_long_embeddings_are_cut_back_only_when_training_starts_or_resumes(name):
    network = network_of("abs", embed_dim=2)
    rows = getattr(network, name).weight.data[:2]
    grown, cut = torch.tensor([[3, 4], [0.3, 0.4]]), torch.tensor([[0.6, 0.8], [0.3, 0.4]])
    for is_training, expected in [(True, cut), (True, grown), (False, grown), (True, cut)]:
        rows.copy_(grown)
        network.train(is_training)
        torch.testing.assert_close(rows, expected)


@pytest.mark.parametrize(
    ("recent", "bigrams", "trigrams", "reordered"),
    [
        ([EOS, EOS], {11}, {11}, set()),
        ([11, 12], {13, 15}, {13}, {11}),  # 13 and 14 precede only the second 12
        ([99, 14], {12}, set(), {11, 12, 13}),
        ([12, 99], set(), set(), set()),
    ],
)
def test_overlap_features_by_hand(recent, bigrams, trigrams, reordered):
    words, first = [11, 12, 13, 14, 12, 15], [0, 1, 2, 3, 1, 5]
    found = overlap_features(*(torch.tensor([each]) for each in (words, first, recent)))
    assert found[0].tolist() == [[True, w in bigrams, w in trigrams, w in reordered] for w in words]


def test_features_add_to_the_next_words_log_probability():
    network = network_of("abs", input_words=4)
    documents, titles = batch_of(["the pump is slow valve"], ["pump"])
    encoded = {**network.encode(documents), "output_ids": network.output_ids(documents)}
    previous = {key: tensor[:, :1] for key, tensor in titles.items()}
    step = encoded, network.initial_state(encoded), previous, WordSoftmax(*network.output_layer())
    plain, _ = network.next_probabilities(*step)
    network.feature_weights.copy_(torch.tensor([1, 0.5, 7, -3, 0.25]))
    ids = vocabulary_of().ids
    bonuses = {ids["the"]: -2, ids["pump"]: 1, ids["is"]: 1.5, ids["slow"]: 1, EOS: 0.25}
    factors = torch.tensor([math.exp(bonuses.get(word, 0)) for word in range(plain.size(1))])
    torch.testing.assert_close(network.next_probabilities(*step)[0], plain * factors)


def test_features_steer_each_search_of_a_batch_to_its_own_document():
    network, texts = network_of("abs"), ["fix slow valve", "pump error"]
    network.feature_weights[0] = 20
    model = NetworkModel([network], profile_of(vocabulary_of()), SearchSettings(2, max_tokens=2))
    for text, proposal in zip(texts, model.propose(texts), strict=True):
        assert set(proposal.candidates[0].text.lower().split()) <= set(text.split())


def test_tuning_climbs_to_the_best_weights_but_never_rewards_reordering():
    def gain(weights):
        return -math.dist(weights, (5, 1, -4, 2, 0))

    assert tune_weights(gain) == (5, 1, -4, 0, 0)
    assert tune_weights(lambda weights: 0.0) == (0, 0, 0, 0, 0)


def test_the_rescoring_of_format_1_by_hand():
    assert abs_format1.bonus([1000, 100, 10, 1], [1, 2, 3, 4, 5], [2, 3, 4, 1, 9]) == 4211


def test_a_migrated_model_can_be_stored_again(tmp_path):
    checkpoint = read_checkpoint(STORED / "model.pt")
    network, _ = restore(checkpoint, STORED)
    del checkpoint["model"]["network.overlap_weights"]
    checkpoint["model"].update(network.state_dict(prefix="network."))
    stored, texts = load_model(STORED), read_json(FORMAT_1 / "documents.json")
    export(checkpoint, tmp_path / "model", inherited=stored.search.settings)
    assert load_model(tmp_path / "model").propose(texts) == stored.propose(texts)


def test_fairseq_opens_a_model_of_format_1():
    text = "Why is the pump noisy since Monday?"
    flags = [FORMAT_1 / "prepared", *PLUGIN, "--path", STORED / "model.pt"]
    done = command("fairseq-interactive", *flags, stdin=text + "\n")
    assert printed(done.stdout, "D") == [load_model(STORED).propose([text])[0].candidates[0].text]
