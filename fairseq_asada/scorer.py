"""`fairseq-generate --scoring rouge`."""

from fairseq.dataclass import FairseqDataclass
from fairseq.scoring import BaseScorer, register_scorer

from fairseq_asada.evaluation import rouge


@register_scorer("rouge", dataclass=FairseqDataclass)
class RougeScorer(BaseScorer):
    def score(self) -> float:
        return self._scores()["rouge1"]

    def result_string(self) -> str:
        return rouge.describe(self._scores(), duc=False)

    def _scores(self) -> dict[str, float]:
        titled = [(pred, [ref]) for pred, ref in zip(self.pred, self.ref, strict=True) if ref]
        return rouge.summarise(rouge.per_title(titled))
