from collections import Counter
from types import SimpleNamespace

import pytest
import torch

from fairseq_asada import plugins
from fairseq_asada.errors import UserError
from fairseq_asada.models.titling_model import TitlingModel
from fairseq_asada.modules.domain import reversal_schedule
from fairseq_asada.networks.architectures import build_network
from tests import corpora
from tests.helpers import TEXT_LAYER, TINY, batch_of, network_of, vocabulary_of


def sample():
    documents, titles = batch_of(["the pump is slow", "fix the valve"], ["slow pump", "valve"])
    other, _ = batch_of(["why ?", "a zorb error"], ["", ""], domain=1)
    return {"documents": documents, "titles": titles, "other_documents": other}


def model_of(name="pointer_generator"):
    return TitlingModel(network_of(name), vocabulary_of())


def test_the_schedule_has_the_papers_values():
    values = [reversal_schedule(update, 5000) for update in (0, 500, 1000, 5000, 9000)]
    assert values == pytest.approx([0, 0.46, 0.76, 1, 1], abs=0.005)


@pytest.mark.parametrize("classifier", ["concept", "pooled"])
def test_the_reversed_gradient_reaches_only_the_encoder_scaled_by_lambda(classifier):
    model = model_of()

    def gradients(reversal):
        model.zero_grad()
        output = model(**sample(), classifier=classifier, reversal=reversal)
        assert output["domains"].tolist() == [0, 0, 1, 1]
        torch.nn.functional.cross_entropy(output["domain_logits"], output["domains"]).backward()
        return {name: p.grad.clone() for name, p in model.named_parameters() if p.grad is not None}

    plain, reversed_ = gradients(-1.0), gradients(0.3)
    assert {name.split(".")[1] for name in plain} == {"embedding", "encoder", classifier}
    for name, gradient in plain.items():
        factor = -0.3 if name.startswith("network") else 1
        torch.testing.assert_close(reversed_[name], factor * gradient)
    assert plain["network.encoder.forwards.weight_hh_l0"].any()


def test_the_loss_is_a_mean_over_each_title_and_validation_leaves_the_domain_out():
    config = plugins.domain_adversarial.DomainAdversarialConfig()
    criterion = plugins.domain_adversarial.DomainAdversarial(config, SimpleNamespace())
    model, batch = model_of(), {"net_input": sample(), "nsentences": 2, "ntokens": 5}
    words = model(**batch["net_input"])["log_likelihoods"].sum(1)
    expected = -(words[0] / 3 + words[1] / 2)
    torch.testing.assert_close(criterion(model.eval(), batch)[0], expected)
    loss, size, log = criterion(model.train(), batch)
    torch.testing.assert_close(loss, expected + log["domain_loss"])
    assert size == 2


def test_a_frozen_encoder_cannot_be_adapted():
    with pytest.raises(UserError, match="frozen"):
        model_of("doc2vec_decoder").train_classifier("concept")


def domain_gap(criterion_class):
    """Train on news titles beside untitled tickets; the distance between their mean vectors."""
    split = TEXT_LAYER.split
    news, tickets = corpora.news(64), corpora.tickets(64)
    texts = [[" ".join(split(r["text"].replace("\n", " "))) for r in d] for d in (news, tickets)]
    counts = Counter(" ".join(texts[0] + texts[1]).lower().split())
    vocabulary = vocabulary_of([word for word, count in counts.items() if count > 2])
    documents, titles = batch_of(texts[0], [row["title"] for row in news], vocabulary)
    others, _ = batch_of(texts[1], [""] * 64, vocabulary, domain=1)
    net_input = {"documents": documents, "titles": titles, "other_documents": others}
    torch.manual_seed(0)
    network = build_network({"_name": "pointer_generator", **TINY}, vocabulary)
    model = TitlingModel(network, vocabulary)
    config = plugins.domain_adversarial.DomainAdversarialConfig(lambda_ramp=20)
    criterion = criterion_class(config, SimpleNamespace())
    optimizer = torch.optim.Adagrad(model.parameters(), 0.15, initial_accumulator_value=0.1)
    for update in range(150):
        model.set_num_updates(update)
        optimizer.zero_grad()
        loss, size, _ = criterion(model, {"net_input": net_input, "nsentences": 64, "ntokens": 256})
        (loss / size).backward()
        optimizer.step()
    with torch.no_grad():
        source, target = (network.encode(batch)["concept"] for batch in (documents, others))
    return float((source.mean(0) - target.mean(0)).norm())


class WithoutReversal(plugins.domain_adversarial.DomainAdversarial):
    def reversal(self, update):
        return 0.0


def test_adversarial_training_brings_two_domains_together():
    assert (
        domain_gap(plugins.domain_adversarial.DomainAdversarial) < domain_gap(WithoutReversal) / 2
    )
