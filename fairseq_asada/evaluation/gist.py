"""The report's verdict in a few lines, for the terminal."""

from fairseq_asada.evaluation.advice import verdict_on
from fairseq_asada.evaluation.runs import Run
from fairseq_asada.evaluation.trust import LOW_CONFIDENCE, Trust

_PIECES_OF_ADVICE = 2


def gist(run: Run) -> str:
    trust = Trust.of(run.rows)
    verdict = verdict_on(run, trust)
    lines = [verdict.headline]
    if trust.confidences:
        lines += [
            f"  confidence: median {trust.median_confidence:.2f} on {trust.documents:,} unseen "
            f"documents; {trust.unsure_share:.0%} below {LOW_CONFIDENCE}",
            f"  guards:     {trust.guard_share('repaired'):.0%} of titles repaired, "
            f"{trust.rejected_share:.0%} rejected",
        ]
    if trust.titled:
        lines.append(f"  duplicates: {trust.duplicate_share:.0%} of titles")
    if agreement := trust.agreement:
        lines.append(
            f"  teacher:    agreement {agreement.model:.0f} ROUGE-1 on {agreement.documents} "
            f"documents; their first words get {agreement.first_words:.0f}"
        )
    lines += [f"- {finding} {remedy}" for finding, remedy in verdict.advice[:_PIECES_OF_ADVICE]]
    return "\n".join(lines)
