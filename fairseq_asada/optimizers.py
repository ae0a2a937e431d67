"""torch's fused optimisers, which pass over the weights once in each update."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import torch
from fairseq.dataclass import FairseqDataclass
from fairseq.optim import FairseqOptimizer, register_optimizer
from omegaconf import II

from fairseq_asada.errors import UserError
from fairseq_asada.modules.sparse_lookup import allow_sparse_gradient
from fairseq_asada.options import option


class FusedOptimizer(FairseqOptimizer):
    """Collects the averaging and clipping of gradients in one factor, which the step applies."""

    torch_optimizer: Any
    fused_devices: tuple[str, ...] = ("cpu", "cuda")  # elsewhere it takes torch's plain step

    def __init__(self, cfg: Any, params: Iterable[torch.nn.Parameter]) -> None:
        super().__init__(cfg)
        params = list(params)
        self._fused = params[0].device.type in self.fused_devices
        self._optimizer = self.torch_optimizer(
            params, fused=self._fused or None, **self.optimizer_config
        )
        self._factor = 1.0

    def multiply_grads(self, c: float | torch.Tensor) -> None:
        self._factor *= float(c)

    def clip_grad_norm(
        self, max_norm: float, aggregate_norm_fn: Callable[[Any], Any] | None = None
    ) -> torch.Tensor:
        grads = [_values(p).flatten().float() for p in self.params if p.grad is not None]
        norm = torch.stack([grad @ grad for grad in grads]).sum().sqrt() * self._factor
        if aggregate_norm_fn is not None:
            norm = aggregate_norm_fn(norm)
        if 0 < max_norm < norm < math.inf:  # --amp goes on after an overflow, and skips the step
            self._factor *= max_norm / float(norm)
        return norm

    def step(self, closure: Any = None, scale: float = 1.0, groups: Any = None) -> None:
        if self._fused:
            device = next(self.params).device
            self._optimizer.grad_scale = torch.tensor(scale / self._factor, device=device)
        else:
            super().multiply_grads(self._factor / scale)
        self._optimizer.step(closure)
        self._factor = 1.0

    def load_state_dict(self, state_dict: dict[str, Any], optimizer_overrides: Any = None) -> None:
        for group in state_dict["param_groups"]:  # it may have been saved on another device
            group["fused"] = self._fused or None
        super().load_state_dict(state_dict, optimizer_overrides)

    def zero_grad(self) -> None:
        super().zero_grad()
        self._factor = 1.0

    @property
    def supports_memory_efficient_fp16(self) -> bool:
        raise UserError(
            "the fused optimisers take --fp16 and --bf16, not their memory-efficient forms"
        )

    @property
    def supports_flat_params(self) -> bool:
        return True


def _values(parameter: Any) -> torch.Tensor:
    """Its gradient; of a sparse one, the rows that it has, each once."""
    if not parameter.grad.is_sparse:
        return parameter.grad
    parameter.grad = parameter.grad.coalesce()
    return parameter.grad.values()


@dataclass
class FusedAdagradConfig(FairseqDataclass):
    lr: Any = II("optimization.lr")
    initial_accumulator: float = option(0.1, "Adagrad's first sum of squares, as in See et al.")


@register_optimizer("fused_adagrad", dataclass=FusedAdagradConfig)
class FusedAdagrad(FusedOptimizer):
    torch_optimizer = torch.optim.Adagrad
    fused_devices = ("cpu",)  # torch 2.6 has no fused Adagrad for CUDA

    def __init__(self, cfg: Any, params: Iterable[torch.nn.Parameter]) -> None:
        super().__init__(cfg, params)
        if self._fused and not torch.distributed.is_initialized():  # ranks share dense gradients
            for parameter in self.params:
                allow_sparse_gradient(parameter)

    def step(self, closure: Any = None, scale: float = 1.0, groups: Any = None) -> None:
        for parameter in self.params:
            if parameter.grad is not None and parameter.grad.is_sparse:
                self._step_rows(parameter, self._factor / scale)
        super().step(closure, scale, groups)

    @torch.no_grad()
    def _step_rows(self, parameter: Any, factor: float) -> None:
        """Equal to the dense step, in which a row with no gradient stays as it is."""
        values = _values(parameter) * factor
        rows, sums = parameter.grad.indices()[0], self._optimizer.state[parameter]["sum"]
        sums.index_add_(0, rows, values.square())
        values /= sums[rows].sqrt_().add_(self._optimizer.defaults["eps"])
        parameter.index_add_(0, rows, values, alpha=-self.get_lr())
        parameter.grad = None  # the fused step would refuse it

    @property
    def optimizer_config(self) -> dict[str, float]:
        return {"lr": self.cfg.lr[0], "initial_accumulator_value": self.cfg.initial_accumulator}


@dataclass
class FusedAdamWConfig(FairseqDataclass):
    lr: Any = II("optimization.lr")
    weight_decay: float = option(0.0, "decoupled weight decay")


@register_optimizer("fused_adamw", dataclass=FusedAdamWConfig)
class FusedAdamW(FusedOptimizer):
    torch_optimizer = torch.optim.AdamW

    @property
    def optimizer_config(self) -> dict[str, Any]:
        return {"lr": self.cfg.lr[0], "betas": (0.9, 0.98), "weight_decay": self.cfg.weight_decay}
