import math

import pytest
import torch

from fairseq_asada.data.lexicon import EOS, PAD
from fairseq_asada.errors import UserError
from fairseq_asada.modules.likelihood import copy_log_likelihood
from fairseq_asada.modules.word_softmax import WordSoftmax
from fairseq_asada.networks.architectures import ARCHITECTURES, build_network
from fairseq_asada.networks.doc2vec_decoder import COMBINATIONS
from tests.helpers import batch_of, network_of, vocabulary_of
from tests.networks.plain_pointer_generator import plain_loss

TEXTS = ["the zorb pump is slow . why is the zorb slow ?", "fix quux", "a valve error , a pump"]
TITLES = ["fix slow zorb blip", "quux", "pump error"]  # generated, both, copied, neither
VARIANTS = [
    *((name, {}) for name in ARCHITECTURES),
    ("pointer_generator", {"coverage": True}),
    ("pointer_generator_fast", {"output_words": 8}),
    *(("doc2vec_decoder", {"combination": combination}) for combination in COMBINATIONS),
]


def scores(network, texts=TEXTS, titles=TITLES):
    documents, gold = batch_of(texts, titles)
    return network.log_likelihoods(network.encode(documents), gold)


def test_the_paper_model_has_see_et_als_parameters():
    vocabulary = vocabulary_of([f"w{n}" for n in range(50_000 - 4)])
    network = build_network({"_name": "pointer_generator"}, vocabulary)
    second_lstm_biases = 3_072
    assert sum(p.numel() for p in network.parameters()) == 21_500_753 + second_lstm_biases


@pytest.mark.parametrize("coverage", [False, True])
def test_loss_and_gradients_equal_the_plain_formula(coverage):
    network = network_of("pointer_generator", coverage=coverage).train()
    log_likelihoods, penalty = scores(network)
    fast = -log_likelihoods.sum() + (penalty.sum() if coverage else 0)
    pairs = zip(map(str.split, TEXTS), map(str.split, TITLES), strict=True)
    plain = sum(plain_loss(network, vocabulary_of(), *pair) for pair in pairs)
    torch.testing.assert_close(fast, plain)
    gradients = [torch.autograd.grad(loss, list(network.parameters())) for loss in (fast, plain)]
    torch.testing.assert_close(*gradients, atol=2e-5, rtol=1e-4)


def test_likelihood_by_hand():
    """A word in the vocabulary, in the document twice, and in both; p_gen is 3/4."""
    likelihood = copy_log_likelihood(
        torch.tensor([0.4, 0.4, 0.4]).log(),
        torch.tensor([True, False, True]),
        torch.full((3,), math.log(3)),
        torch.tensor([[0.5, 0.3, 0.2]] * 3).log(),
        torch.tensor([[0, 0, 0], [1, 0, 1], [0, 1, 0]]).bool(),
    )
    torch.testing.assert_close(likelihood.exp(), torch.tensor([0.3, 0.175, 0.375]))


@pytest.mark.parametrize("bias", [-1e4, 1e4])
def test_a_saturated_gate_keeps_everything_finite(bias):
    network = network_of("pointer_generator").train()
    torch.nn.init.constant_(network.gate.bias, bias)
    loss = scores(network)[0].sum()
    loss.backward()
    assert loss.isfinite() and all(p.grad.isfinite().all() for p in network.parameters())


@pytest.mark.parametrize(("name", "config"), VARIANTS)
def test_step_by_step_equals_teacher_forcing(name, config):
    network = network_of(name, **config)
    documents, titles = batch_of(TEXTS, ["the zorb slow the", "quux", "a pump error"])
    encoded = {**network.encode(documents), "output_ids": network.output_ids(documents)}
    forced, _ = network.log_likelihoods(encoded, titles)
    copies = name.startswith("pointer")
    gold = network.output_ids(titles) if copies else titles["words"]
    state, output = network.initial_state(encoded), WordSoftmax(*network.output_layer())
    previous = {"words": torch.full((3, 1), EOS), "first": torch.full((3, 1), -1)}
    for step in range(gold.size(1)):
        probabilities, state = network.next_probabilities(encoded, state, previous, output)
        real = titles["words"][:, step] != PAD
        torch.testing.assert_close(probabilities.sum(1), torch.ones(3))
        stepped = probabilities[range(3), gold[:, step]].log()
        torch.testing.assert_close(stepped[real], forced[real, step], atol=1e-4, rtol=1e-4)
        previous = {key: tensor[:, step, None] for key, tensor in titles.items()}


@pytest.mark.parametrize(("name", "config"), VARIANTS)
def test_batched_equals_alone(name, config):
    network = network_of(name, **config)
    alone = [scores(network, [a], [b])[0].sum() for a, b in zip(TEXTS, TITLES, strict=True)]
    torch.testing.assert_close(scores(network)[0].sum(1), torch.stack(alone), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(("name", "config"), VARIANTS)
@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_half_precision_stays_close(name, config, dtype):
    network = network_of(name, **config).train()
    exact = scores(network)[0].sum()
    with torch.backends.mkldnn.flags(enabled=False):  # it needs instructions that many CPUs lack
        rough = scores(network.to(dtype))[0].sum()
        rough.backward()
    assert rough.item() == pytest.approx(exact.item(), rel=0.03)
    assert all(p.grad.isfinite().all() for p in network.parameters())


@pytest.mark.parametrize(("name", "config"), VARIANTS)
def test_gradients_under_autocast_are_dense_and_point_the_same_way(name, config):
    """fairseq's --amp."""
    network = network_of(name, **config).train()

    def gradient(loss):
        parts = torch.autograd.grad(loss, list(network.parameters()), allow_unused=True)
        return torch.cat([part.flatten() for part in parts if part is not None])

    exact = gradient(scores(network)[0].sum())
    with torch.backends.mkldnn.flags(enabled=False):
        with torch.autocast("cpu"):
            loss = scores(network)[0].sum()
        assert torch.cosine_similarity(gradient(loss), exact, 0) > 0.99


@pytest.mark.parametrize("name", ["pointer_generator", "pointer_generator_fast"])
def test_a_processor_with_bf16_rounds_training_a_little_and_validation_not_at_all(
    name, monkeypatch
):
    network = network_of(name).train()
    monkeypatch.setattr("fairseq_asada.modules.bf16._WORTH_LOWERING", 1)

    def learned_and_validated(has_bf16):
        monkeypatch.setattr("fairseq_asada.modules.bf16.cpu_has_bf16", lambda: has_bf16)
        loss = scores(network)[0].sum()
        parts = torch.autograd.grad(loss, list(network.parameters()), allow_unused=True)
        with torch.no_grad():
            validated = scores(network)[0]
        return torch.cat([part.flatten() for part in parts if part is not None]), validated

    exact, validated_exactly = learned_and_validated(False)
    rough, validated = learned_and_validated(True)
    assert 0 < (rough - exact).norm() < 0.03 * exact.norm()
    assert validated.equal(validated_exactly)


def test_add_needs_equal_widths():
    with pytest.raises(UserError, match=r"add-hidden needs --hidden-dim \(9\) to equal"):
        network_of("doc2vec_decoder", combination="add-hidden", hidden_dim=9)


def test_a_text_has_one_doc2vec_vector_whatever_came_before():
    words = batch_of([*TEXTS, "unheard ofwords"], [""] * 4)[0]["words"]
    vectors = network_of("doc2vec_decoder").encoder(words)
    assert torch.equal(network_of("doc2vec_decoder").encoder(words.flip(0)), vectors.flip(0))
    assert vectors[:3].any(1).all() and not vectors[3].any()


def test_doc2vec_infers_at_the_papers_width_on_any_number_of_threads(monkeypatch):
    """Scratch memory of this size is really given back, if gensim is left to allocate it."""
    words = torch.randint(4, 18, (24, 20), generator=torch.Generator().manual_seed(0))
    encoder = network_of("doc2vec_decoder", doc2vec_dim=300).encoder
    encoder.config.doc2vec_inference_epochs = 300
    alone = encoder(words)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 4)
    assert alone.isfinite().all() and alone.any(1).all() and encoder(words).equal(alone)
