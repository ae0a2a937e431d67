"""A verdict on a run, and what to try next. Each piece of advice names the figure behind it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fairseq_asada.evaluation.runs import Run, figures
from fairseq_asada.evaluation.trust import LOW_CONFIDENCE, Agreement, Trust
from fairseq_asada.text.baselines import BASELINES

_FEW_HELD_OUT = 30
_FEW_TRAINED_ON = 1000
# Well above what fully trained models without a teacher give on issues, posts and news.
_MANY_UNSURE = 0.35
_MANY_DUPLICATES = 0.05
_MANY_REJECTED = 0.15
_MANY_EMPTY = 0.1


class Advice(NamedTuple):
    finding: str
    remedy: str  # commands and flags are in backticks


class Verdict(NamedTuple):
    level: str  # "poor", "unknown" or "fine"
    headline: str
    advice: list[Advice]  # the most pressing first


def verdict_on(run: Run, trust: Trust) -> Verdict:
    faults = [*_faults_of_training(run, trust), *_faults_of_titles(trust)]
    gaps = list(_gaps_in_evidence(run, trust))
    advice = [*faults, *gaps, *_improvements(run.facts, trust)]
    if faults:
        signs = "1 warning sign" if len(faults) == 1 else f"{len(faults)} warning signs"
        return Verdict("poor", f"Do not rely on this model yet: {signs}.", advice)
    if gaps:
        return Verdict("unknown", "The figures cannot say whether to trust this model.", advice)
    return Verdict("fine", "No warning signs. Read some titles before you rely on them.", advice)


def _faults_of_training(run: Run, trust: Trust) -> Iterator[Advice]:
    facts = run.facts
    trained_on = facts["tally"].get("target", {}).get("train", {}).get("kept", 0)
    if _learns_from_text_alone(facts) and 0 < trained_on < _FEW_TRAINED_ON:
        yield Advice(
            f"The model learned from only {trained_on:,} of your documents.",
            "Give it some thousands, or use the ready-made titler, which needs no training: "
            "`fairseq-asada title FILE`.",
        )
    if len(scored := figures(run.rows, "model")) >= _FEW_HELD_OUT:
        ours = scored[:, 0].mean()
        theirs, rule = max((figures(run.rows, name)[:, 0].mean(), name) for name in BASELINES)
        if ours <= theirs:
            yield Advice(
                f"Against your real titles, the model scores {ours:.1f} ROUGE-1 and the one-line "
                f"rule {rule} scores {theirs:.1f}.",
                "Train for longer, or on more titles."
                if facts["target_titles"] == "all"
                else "Let it learn from those titles: `--target-titles all`.",
            )
    if (agreement := trust.agreement) and agreement.interval[1] < agreement.first_words:
        yield _closer_to_the_teacher(agreement)


def _closer_to_the_teacher(agreement: Agreement) -> Advice:
    return Advice(
        f"The model agrees with its teacher by {agreement.model:.0f}, and each document's first "
        f"words do as well or better, at {agreement.first_words:.0f}.",
        "Raise `--teacher-documents`, or use the ready-made titler: `fairseq-asada title FILE`.",
    )


def _learns_from_text_alone(facts: dict[str, Any]) -> bool:
    is_new = not facts.get("continued")
    return facts["recipe"] == "adapt" and facts["target_titles"] == "0" and is_new


def _faults_of_titles(trust: Trust) -> Iterator[Advice]:
    if trust.documents < _FEW_HELD_OUT:  # a share of so few is mostly chance
        return
    if (empty := 1 - trust.titled / trust.documents) > _MANY_EMPTY:
        yield Advice(
            f"{empty:.0%} of the documents got no title.",
            "Check that `--text-field` names the column with the text.",
        )
    if trust.duplicate_share > _MANY_DUPLICATES:
        yield Advice(
            f"{trust.duplicate_share:.0%} of the titles are shared by different documents.",
            "Look at the duplicates in the report. If they quote a template or a greeting, cut it "
            "from the text. If the documents say the same thing, no change is needed.",
        )
    if trust.rejected_share > _MANY_REJECTED:
        yield Advice(
            f"The guards rejected the model's first title for {trust.rejected_share:.0%} of the "
            "documents.",
            "Train for longer or on more documents, and check that the text is English prose.",
        )
    if trust.unsure_share > _MANY_UNSURE:
        yield Advice(
            f"{trust.unsure_share:.0%} of the titles have a confidence below {LOW_CONFIDENCE}.",
            "Read the least confident titles in the report. If they are poor, train on more "
            "documents, or find such titles with `title --details` and check them yourself.",
        )


def _gaps_in_evidence(run: Run, trust: Trust) -> Iterator[Advice]:
    if not trust.documents:
        yield Advice(
            "No document was held out of training.",
            "Try the model on other text: `fairseq-asada title MODEL_DIR FILE --details`.",
        )
    elif trust.documents < _FEW_HELD_OUT:
        yield Advice(
            f"The figures rest on only {trust.documents} of your documents.",
            "Give more: one in twenty is held out, or all of a file called `test.jsonl`.",
        )
    if trust.documents and not trust.guards:
        yield Advice(
            "This run recorded no confidence and nothing about the guards.",
            "Run the default recipe, `adapt`, with this release to get them.",
        )
    if agreement := trust.agreement:
        if agreement.model <= agreement.first_words <= agreement.interval[1]:
            yield _closer_to_the_teacher(agreement)
    elif trust.guards and not run.has_real_titles:
        yield Advice(
            "There is no teacher's title or real title to check the model against.",
            "Read the titles in the report, or title some documents yourself and put them in "
            "`test.jsonl`.",
        )


def _improvements(facts: dict[str, Any], trust: Trust) -> Iterator[Advice]:
    is_taught = any(titles["name"] == "teacher" for titles in facts["title_sets"])
    if _learns_from_text_alone(facts) and not is_taught and facts["preset"] != "pretrained":
        yield Advice(
            "The model had no teacher, so it mostly quotes phrases of each document.",
            "Leave out `--teacher none` to have a pretrained model teach it.",
        )
    if facts["target_titles"] == "0" and trust.guards:
        yield Advice(
            "The model has seen no real title of yours.",
            "Correct some of its titles, the least confident first, and continue from it: "
            "`fairseq-asada run --from MODEL_DIR --target-domain FILE --target-titles all "
            "--out DIR`.",
        )
