"""Importing this registers everything with fairseq."""

from fairseq_asada import compat, optimizers, scorer
from fairseq_asada.criterions import domain_adversarial, domain_mixing, title_loss
from fairseq_asada.models import titling_model
from fairseq_asada.tasks import adversarial_titling

__all__ = [
    "adversarial_titling",
    "compat",
    "domain_adversarial",
    "domain_mixing",
    "optimizers",
    "scorer",
    "title_loss",
    "titling_model",
]
