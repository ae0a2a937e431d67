"""Adversarial domain adaptation: Chen and Chen (2019), section 3.1."""

from dataclasses import dataclass
from typing import Any

from fairseq.criterions import register_criterion

from fairseq_asada.criterions.domain_loss import DomainLoss, DomainLossConfig
from fairseq_asada.modules.domain import reversal_schedule
from fairseq_asada.options import option


@dataclass
class DomainAdversarialConfig(DomainLossConfig):
    lambda_ramp: int = option(5000, "updates over which λ rises from 0 to 1")


@register_criterion("domain_adversarial", dataclass=DomainAdversarialConfig)
class DomainAdversarial(DomainLoss):
    classifier = "concept"
    needs_other_domain = True

    def __init__(self, cfg: DomainAdversarialConfig, task: Any) -> None:
        super().__init__(cfg, task)
        self.snapshot_update = cfg.lambda_ramp // 2 or None

    def reversal(self, update: int) -> float:
        return reversal_schedule(update, self.cfg.lambda_ramp)
