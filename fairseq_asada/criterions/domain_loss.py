"""The base class of the two losses that train a domain classifier."""

from dataclasses import dataclass
from typing import Any

import torch
from fairseq.dataclass import FairseqDataclass
from torch import Tensor

from fairseq_asada.criterions.title_loss import Log, TitleLoss
from fairseq_asada.options import option


@dataclass
class DomainLossConfig(FairseqDataclass):
    domain_weight: float = option(1.0, "weight of the domain classifier's loss")


class DomainLoss(TitleLoss):
    """The title loss plus a domain classifier's. Validation goes by the title loss alone."""

    def __init__(self, cfg: Any, task: Any) -> None:
        super().__init__(task)
        self.cfg = cfg

    def reversal(self, update: int) -> float:
        """λ: the classifier's gradient enters the encoder multiplied by -λ."""
        raise NotImplementedError

    def forward(self, model: Any, sample: Log, reduce: bool = True) -> tuple[Tensor, int, Log]:
        reversal, titles = self.reversal(model.num_updates), sample["nsentences"]
        output = model(**sample["net_input"], classifier=self.classifier, reversal=reversal)
        loss, log = self.title_loss(output, sample)
        logits, domains = output["domain_logits"].float(), output["domains"]
        domain_loss = torch.nn.functional.cross_entropy(logits, domains) * titles
        log["domain_loss"] = domain_loss.detach()
        log["domain_accuracy"] = (logits.argmax(1) == domains).float().mean() * titles
        log["lambda"] = reversal * titles
        if model.training:
            loss = loss + self.cfg.domain_weight * domain_loss
            log["loss"] = loss.detach()
        return loss, titles, log
