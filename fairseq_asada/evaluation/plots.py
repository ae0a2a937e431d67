"""The report's figures, each as a data URI."""

import base64
import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from sklearn.decomposition import PCA

_COLOURS = {"source": "#2b6cb0", "target": "#dd6b20"}
Stages = Sequence[dict[str, Any]]


def _figure(
    rows: int, columns: int, width: float, height: float, **shared: Any
) -> tuple[Figure, Any]:
    figure = Figure((width * columns, height * rows), layout="constrained")
    axes = figure.subplots(rows, columns, squeeze=False, **shared)
    for panel in axes.flat:
        panel.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _uri(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()


def confidence_histogram(confidences: Sequence[float], low: float) -> str | None:
    if not confidences:
        return None
    figure, axes = _figure(1, 1, 6.4, 2.3)
    panel, edges = axes[0, 0], np.arange(11) / 10
    counts, _ = np.histogram(confidences, edges)
    colours = [_COLOURS["target" if edge < low else "source"] for edge in edges[:-1]]
    bars = panel.bar(edges[:-1] + 0.05, counts, 0.094, color=colours)
    panel.bar_label(bars, [f"{count:,}" if count else "" for count in counts], fontsize="small")
    panel.set(xlim=(0, 1), xticks=edges, xlabel="confidence", ylabel="titles")
    panel.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    return _uri(figure)


def training_curves(stages: Stages) -> str | None:
    stages = [stage for stage in stages if stage["train"] or stage["valid"]]
    if not stages:
        return None
    adversarial = any("lambda" in point for stage in stages for point in stage["train"])
    figure, axes = _figure(1 + adversarial, len(stages), 3.4, 2.3, sharex="col", sharey="row")
    lines = [
        (0, "train", "title_loss", "title loss", "-"),
        (0, "valid", "title_loss", "on validation", "o--"),
        (1, "train", "domain_loss", "domain loss", "-"),
        (1, "train", "domain_accuracy", "classifier accuracy", "-"),
        (1, "train", "lambda", "λ", ":"),
    ]
    for column, stage in zip(axes.T, stages, strict=True):
        column[0].set_title(stage["name"])
        column[-1].set_xlabel("updates")
        for row, split, key, label, style in lines:
            if points := [(p["num_updates"], p[key]) for p in stage[split] if key in p]:
                column[row].plot(*zip(*points, strict=True), style, label=label, markersize=3)
                column[row].legend(fontsize="small", frameon=False)
    return _uri(figure)


def concept_map(stages: Stages, fitted_on: Stages) -> str | None:
    """Classical MDS, which on Euclidean distances is PCA, on axes set by ``fitted_on``."""
    snapshots = {
        stage["name"] + ("" if moment == "end" else ", mid-ramp"): domains
        for stage in stages
        for moment, domains in stage["concepts"].items()
    }
    fitted = [domains for stage in fitted_on for domains in stage["concepts"].values()]
    vectors = np.array([v for domains in fitted for vs in domains.values() for v in vs])
    if len(vectors) < 3 or not np.ptp(vectors, axis=0).any():
        return None
    scaling = PCA(2, random_state=0).fit(vectors)
    figure, axes = _figure(1, len(snapshots), 2.5, 2.6, sharex=True, sharey=True)
    for panel, (name, domains) in zip(axes[0], snapshots.items(), strict=True):
        for domain, points in domains.items():
            placed = scaling.transform(np.array(points)).T
            panel.scatter(*placed, s=9, color=_COLOURS[domain], alpha=0.7, label=domain)
        panel.update_datalim(scaling.transform(vectors))
        panel.set(xticks=[], yticks=[])
        panel.set_title(name, fontsize="medium")
    axes[0, 0].legend(fontsize="small")
    return _uri(figure)


def vocabulary_coverage(coverage: dict[str, list[int]]) -> str | None:
    if not coverage:
        return None
    figure, axes = _figure(1, len(coverage), 4.6, 2.6)
    for panel, (unit, counts) in zip(axes[0], coverage.items(), strict=True):
        colours = [_COLOURS["target"], *[_COLOURS["source"]] * (len(counts) - 1)]
        panel.bar(range(len(counts)), counts, color=colours)
        ticks = range(0, len(counts), 4)
        panel.set_xticks(ticks, [f"{2 ** (k - 1):,}+" if k else "never" for k in ticks])
        panel.set_title(f"{counts[0] / sum(counts):.0%} of target {unit} are not in the source")
        panel.set(xlabel="occurrences in the source domain", ylabel=f"target {unit}")
    return _uri(figure)


def fine_tuning_curves(
    curves: dict[str, dict[int, dict[str, Any]]], ceiling: dict[str, Any] | None
) -> str | None:
    """``curves`` maps a recipe and a number of target titles to scores."""
    if not curves:
        return None
    figure, axes = _figure(1, 3, 3.4, 2.8)
    counts = sorted({count for curve in curves.values() for count in curve})
    for panel, metric in zip(axes[0], ("rouge1", "rouge2", "rougeL"), strict=True):
        for recipe, curve in curves.items():
            xs = sorted(curve)
            panel.plot(xs, [curve[x][metric] for x in xs], "o-", label=recipe)
            bounds = np.array([curve[x]["intervals"][metric] for x in xs]).T
            panel.fill_between(xs, *bounds, alpha=0.15)
        if ceiling:
            panel.axhline(ceiling[metric], color="grey", linestyle="--", label="upper_bound")
        panel.set_xscale("symlog", linthresh=min(filter(None, counts)))
        panel.set_xticks(counts, [f"{count:,}" for count in counts])
        panel.minorticks_off()
        panel.set(title=f"ROUGE-{metric[5:]}", xlabel="target-domain titles")
    axes[0, 0].legend(fontsize="small", frameon=False)
    return _uri(figure)
