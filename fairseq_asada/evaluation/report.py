"""One self-contained HTML page about one run or many."""

import os
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from fairseq_asada.evaluation import bootstrap, plots, rouge
from fairseq_asada.evaluation.controls import effects
from fairseq_asada.evaluation.quoting import quoted
from fairseq_asada.evaluation.runs import Run, figures, scores_of
from fairseq_asada.evaluation.tables import tally_rows
from fairseq_asada.evaluation.trust import GUARD_ACTIONS, LOW_CONFIDENCE, written_for
from fairseq_asada.evaluation.trust_section import trust_section
from fairseq_asada.files import key_of, write_text
from fairseq_asada.text.baselines import BASELINES

_SAMPLES = 10
_COMPARED_BASELINES = ("first_14_words", "first_question")


def write_report(folders: Sequence[Path], destination: Path) -> None:
    """Runs with the same test documents are compared in one section."""
    resolved = [folder.resolve() for folder in folders]
    common = os.path.commonpath([folder.parent for folder in resolved])
    groups: dict[str, list[Run]] = {}
    for folder in resolved:
        run = Run.read(folder, str(folder.relative_to(common)))
        groups.setdefault(key_of([(r["text"], r["title"]) for r in run.rows]), []).append(run)
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
    )
    page = templates.get_template("report.html").render(
        sections=[_section(runs) for runs in groups.values()],
        signature=rouge.signature(False),
        guard_actions=GUARD_ACTIONS,
        low_confidence=LOW_CONFIDENCE,
    )
    write_text(destination, page.encode(errors="replace").decode())


def _section(runs: list[Run]) -> dict[str, Any]:
    first = runs[0]
    titled = first.has_real_titles
    scores = [_score_row(run.name, run, "model") for run in runs if titled]
    baselines = [_score_row(name, first, name) for name in BASELINES if titled]
    sampled = random.Random(0).sample(range(len(first.rows)), min(_SAMPLES, len(first.rows)))
    return {
        "facts": first.facts,
        "documents": len(first.rows),
        "verdicts": [trust_section(run) for run in runs if run.wants_verdict],
        "is_guarded": all(run.is_guarded for run in runs),
        "tally": tally_rows(first.facts["tally"]),
        "title_sets": {s["name"]: s for run in runs for s in run.facts["title_sets"]}.values(),
        "scores": scores + baselines,
        "baselines": _COMPARED_BASELINES,
        "effects": effects(runs) if titled else [],
        "fine_tuning": _fine_tuning(runs, scores) if titled else None,
        "coverage": plots.vocabulary_coverage(first.facts["coverage"]),
        "runs": [
            {
                "name": run.name,
                "facts": run.facts,
                "curves": plots.training_curves(run.facts["stages"]),
                "concepts": plots.concept_map(run.facts["stages"], _kindred_stages(run, runs)),
            }
            for run in runs
        ],
        "samples": [_sample(runs, index) for index in sampled],
    }


def _kindred_stages(run: Run, runs: list[Run]) -> list[dict[str, Any]]:
    """Of the runs that share its first stage, whose vectors can therefore be compared."""
    kin = [other for other in runs if other.facts["stages"][0] == run.facts["stages"][0]]
    return [stage for other in kin for stage in other.facts["stages"]]


def _score_row(name: str, run: Run, system: str) -> dict[str, Any]:
    rouge1 = figures(run.rows, system)[:, 0]
    tests = {}
    for baseline in _COMPARED_BASELINES if system == "model" else ():
        theirs = figures(run.rows, baseline)[:, 0]
        tests[baseline] = ((rouge1 - theirs).mean(), bootstrap.paired_p_value(rouge1, theirs))
    return {"name": name, **scores_of(run.rows, system), "tests": tests}


def _fine_tuning(runs: list[Run], scores: list[dict[str, Any]]) -> str | None:
    curves: dict[str, dict[int, dict[str, Any]]] = {}
    ceiling = None
    for run, scored in zip(runs, scores, strict=True):
        recipe, titles = run.facts["recipe"], run.facts["target_titles"]
        if recipe == "upper_bound":
            ceiling = scored
        else:
            count = (
                run.facts["tally"]["target"]["train"]["with a title"] if titles == "all" else titles
            )
            name = recipe if run.domain_weight else f"{recipe}, control"
            curves.setdefault(name, {}).setdefault(int(count), scored)
    return plots.fine_tuning_curves({k: c for k, c in curves.items() if len(c) > 1}, ceiling)


def _sample(runs: list[Run], index: int) -> dict[str, Any]:
    row = runs[0].rows[index]
    titles = {"author": row["title"]} if row["title"] else {}
    for run in runs:
        titles[run.name if len(runs) > 1 else "model"] = written_for(run.rows[index])["title"]
    return quoted(row["text"], titles, runs[0].cleaner)
