"""The fused optimisers, also on the paths that a GPU takes."""

from types import SimpleNamespace

import pytest
import torch
from fairseq.dataclass.configs import CommonConfig
from fairseq.optim.amp_optimizer import AMPOptimizer

from fairseq_asada.modules.sparse_lookup import first_lookup, second_lookup
from fairseq_asada.plugins import optimizers


class UnfusedAdagrad(optimizers.FusedAdagrad):
    """As it runs on a GPU."""

    fused_devices = ()


each_optimizer = pytest.mark.parametrize(
    "kind", [optimizers.FusedAdagrad, UnfusedAdagrad, optimizers.FusedAdamW]
)


def build(kind, device="cpu"):
    """A weight, and our optimiser of it."""
    is_adamw = kind is optimizers.FusedAdamW
    config = optimizers.FusedAdamWConfig if is_adamw else optimizers.FusedAdagradConfig
    weight = torch.nn.Parameter(torch.ones(3, device=device))
    return weight, kind(config(lr=[0.1]), [weight])


def plain_result(optimizer, gradients):
    """What torch's own optimiser makes of these gradients, halved and clipped to 2."""
    weight = torch.nn.Parameter(torch.ones(3))
    plain = optimizer.torch_optimizer([weight], **optimizer.optimizer_config)
    for gradient in gradients:
        weight.grad = gradient / 2
        torch.nn.utils.clip_grad_norm_(weight, 2)
        plain.step()
    return weight


def update(optimizer, weight, gradient):
    """The calls of fairseq's trainer. Returns the gradient's norm."""
    optimizer.zero_grad()
    optimizer.backward(weight @ gradient)
    optimizer.multiply_grads(0.5)
    norm = optimizer.clip_grad_norm(2)
    optimizer.step()
    return float(norm)


GRADIENTS = torch.tensor([[30.0, 40, 0], [1, -2, 2]])


@each_optimizer
def test_deferred_scaling_equals_scaling_and_clipping_first(kind):
    weight, optimizer = build(kind)
    assert [update(optimizer, weight, gradient) for gradient in GRADIENTS] == [25, 1.5]
    torch.testing.assert_close(weight, plain_result(optimizer, GRADIENTS))


@each_optimizer
@pytest.mark.filterwarnings("ignore:.*GradScaler")
def test_amp_skips_an_overflow_and_otherwise_steps_as_float32_does(kind):
    weight, optimizer = build(kind)
    amp = AMPOptimizer(SimpleNamespace(optimizer=None, common=CommonConfig()), [weight], optimizer)
    amp._grad_scaler = torch.amp.GradScaler("cpu", init_scale=128)  # fairseq's needs CUDA
    for gradient in (GRADIENTS[0], torch.tensor([torch.inf, 1, 1]), GRADIENTS[1]):
        update(amp, weight, gradient)
    assert amp.scaler.get_scale() == 64
    torch.testing.assert_close(weight, plain_result(optimizer, GRADIENTS))


def trained_table(kind):
    """A table after clipped updates of two batches each, the norms, and its gradient's layout."""
    torch.manual_seed(0)
    table = torch.nn.Embedding(9, 3)
    optimizer = kind(optimizers.FusedAdagradConfig(lr=[0.1]), table.parameters())
    norms = []
    for update in torch.randint(7, (3, 2, 5)):
        optimizer.zero_grad()
        for words in update:
            optimizer.backward((first_lookup(table, words) * second_lookup(table, words[:1])).sum())
        optimizer.multiply_grads(0.5)
        norms.append(optimizer.clip_grad_norm(2))
        layout = table.weight.grad.layout
        optimizer.step()
    return table.weight, norms, layout


def test_a_step_on_the_rows_in_use_equals_the_dense_step():
    *sparse, sparse_layout = trained_table(optimizers.FusedAdagrad)
    *dense, dense_layout = trained_table(UnfusedAdagrad)
    assert (sparse_layout, dense_layout) == (torch.sparse_coo, torch.strided)
    torch.testing.assert_close(sparse, dense)


def test_several_ranks_get_dense_gradients(monkeypatch):
    monkeypatch.setattr(torch.distributed, "is_initialized", lambda: True)
    assert trained_table(optimizers.FusedAdagrad)[2] == torch.strided


def test_adagrad_is_fused_on_the_cpu_only():
    for device, fused in {"cpu": True, "meta": None}.items():
        assert build(optimizers.FusedAdagrad, device)[1].optimizer.defaults["fused"] is fused
    assert "cuda" not in optimizers.FusedAdagrad.fused_devices


def test_adagrad_resumes_on_another_device():
    weight, fused = build(optimizers.FusedAdagrad)
    update(fused, weight, GRADIENTS[0])
    moved, unfused = build(UnfusedAdagrad)
    moved.data.copy_(weight)
    unfused.load_state_dict(fused.state_dict())
    assert not unfused.param_groups[0]["fused"]
    update(unfused, moved, GRADIENTS[1])
    torch.testing.assert_close(moved, plain_result(fused, GRADIENTS))
