"""Discriminative and adversarial domain mixing: Pryzant, Britz and Le (2017)."""

from dataclasses import dataclass

from fairseq.criterions import register_criterion

from fairseq_asada.criterions.domain_loss import DomainLoss, DomainLossConfig
from fairseq_asada.options import option


@dataclass
class DomainMixingConfig(DomainLossConfig):
    adversarial_mixing: bool = option(False, "reverse the discriminator's gradient (ADM, not DM)")


@register_criterion("domain_mixing", dataclass=DomainMixingConfig)
class DomainMixing(DomainLoss):
    classifier = "pooled"

    def reversal(self, update: int) -> float:
        return 1.0 if self.cfg.adversarial_mixing else -1.0
