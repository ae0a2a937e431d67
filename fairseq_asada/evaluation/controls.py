"""Adapted runs beside their controls, which have the same stages and no domain loss."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fairseq_asada.evaluation import bootstrap
from fairseq_asada.evaluation.runs import Run, figures


class Effect(NamedTuple):
    """Of the domain loss, in ROUGE-1."""

    name: str
    adapted: float  # the mean over seeds
    control: float
    gains: list[float]  # of each seed
    p: float  # paired by document, on each document's mean over the seeds


def effects(runs: Sequence[Run]) -> list[Effect]:
    """One for each kind of run that has a control with its seed. All share their test documents."""
    controls = {(_kind(run), run.facts["seed"]): run for run in runs if not run.domain_weight}
    pairs = defaultdict(list)
    for run in runs:
        if run.domain_weight and (control := controls.get((_kind(run), run.facts["seed"]))):
            pairs[_kind(run), run.domain_weight].append((run, control))
    return list(map(_effect, pairs.values()))


def _kind(run: Run) -> tuple[str, ...]:
    keys = ("recipe", "preset", "target_titles", "source", "variant")
    return tuple(run.facts.get(key, "") for key in keys)


def _effect(pairs: list[tuple[Run, Run]]) -> Effect:
    scores = np.array([[figures(run.rows, "model")[:, 0] for run in pair] for pair in pairs])
    adapted, control = scores.transpose(1, 0, 2)  # each (seeds, documents)
    p = bootstrap.paired_p_value(adapted.mean(0), control.mean(0))
    gains = (adapted - control).mean(1).tolist()
    return Effect(pairs[0][0].name, adapted.mean(), control.mean(), gains, p)
