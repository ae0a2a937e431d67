"""The title loss of See et al.: the mean over each title's words, then over titles."""

from typing import Any

from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.dataclass import FairseqDataclass
from fairseq.logging import metrics
from torch import Tensor

from fairseq_asada.data.lexicon import PAD
from fairseq_asada.models.titling_model import TitlingOutput

Log = dict[str, Any]


@register_criterion("title_loss", dataclass=FairseqDataclass)
class TitleLoss(FairseqCriterion):
    classifier: str | None = None  # which of the model's domain classifiers is trained
    needs_other_domain = False  # whether each titled document brings an untitled one
    snapshot_update: int | None = None  # when the task saves weights for the report

    def forward(self, model: Any, sample: Log, reduce: bool = True) -> tuple[Tensor, int, Log]:
        loss, log = self.title_loss(model(**sample["net_input"]), sample)
        return loss, sample["nsentences"], log

    def title_loss(self, output: TitlingOutput, sample: Log) -> tuple[Tensor, Log]:
        lengths = (sample["net_input"]["titles"]["words"] != PAD).sum(1)
        loss = -(output["log_likelihoods"].sum(1) / lengths).sum()
        log = {key: sample[key] for key in ("ntokens", "nsentences")}
        log["title_loss"] = loss.detach()
        if "penalty" in output:
            penalty = (output["penalty"].sum(1) / lengths).sum()
            log["auxiliary_loss"] = penalty.detach()
            loss = loss + penalty
        log["loss"] = loss.detach()
        return loss, log

    @classmethod
    def reduce_metrics(cls, logging_outputs: list[Log]) -> None:
        """Each logged value is a sum over titles, and losses are in nats."""
        titles = float(sum(log.get("nsentences", 0) for log in logging_outputs))
        names = ("loss", "title_loss", "auxiliary_loss", "domain_loss", "domain_accuracy", "lambda")
        for name in names:
            values = [log[name] for log in logging_outputs if name in log]
            if values and titles:
                metrics.log_scalar(name, float(sum(values)) / titles, titles, round=4)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True
