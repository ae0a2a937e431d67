from types import SimpleNamespace

import pytest
import torch

from fairseq_asada import plugins
from fairseq_asada.errors import UserError
from fairseq_asada.models.titling_model import TitlingModel
from fairseq_asada.modules.domain import reversal_schedule
from tests.helpers import batch_of, network_of, vocabulary_of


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


@pytest.mark.parametrize("name", ["FusedAdagrad", "FusedAdamW"])
def test_deferred_scaling_equals_scaling_and_clipping_first(name):
    ours, theirs = (torch.nn.Parameter(torch.ones(3)) for _ in range(2))
    config = getattr(plugins.optimizers, f"{name}Config")(lr=[0.1])
    optimizer = getattr(plugins.optimizers, name)(config, [ours])
    plain = optimizer.torch_optimizer([theirs], **optimizer.optimizer_config)
    for gradient in torch.tensor([[30.0, 40, 0], [1, -2, 2]]):
        ours.grad, theirs.grad = gradient.clone(), gradient / 2
        optimizer.multiply_grads(0.5)
        torch.testing.assert_close(
            optimizer.clip_grad_norm(2), torch.nn.utils.clip_grad_norm_(theirs, 2)
        )
        optimizer.step()
        plain.step()
    torch.testing.assert_close(ours, theirs)
