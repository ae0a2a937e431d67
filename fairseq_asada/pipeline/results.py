"""What a run leaves: the model folder, its titles and scores, and the report."""

import json
import random
from pathlib import Path
from typing import Any

from fairseq_asada.checkpoints import read_checkpoint
from fairseq_asada.cleaning import Cleaner
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.decoding.model_folder import export, load_model
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.evaluation import rouge
from fairseq_asada.evaluation.report import write_report
from fairseq_asada.evaluation.runs import RUN_FORMAT, system_scores
from fairseq_asada.evaluation.tables import score_table
from fairseq_asada.files import write_json, write_text
from fairseq_asada.pipeline import diagnostics
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.text.baselines import BASELINES, first_words
from fairseq_asada.titling.titler import Titler, raw_titles

_SAMPLES = 5


def write_results(
    settings: RunSettings,
    preparing: PrepareSettings,
    data: Prepared,
    stages: list[Path],
    inherited: SearchSettings | None,
) -> None:
    out = settings.out
    export(
        read_checkpoint(stages[-1] / "model.pt"), out / "model", settings.title_length, inherited
    )
    model = load_model(out / "model")
    with (data.folder / f"{data.domain_to_title}.test.jsonl").open() as stream:
        rows = [json.loads(line) for line in stream]
    texts = [row["text"] for row in rows]
    titler = Titler(model, Cleaner(model.profile.repeated))
    systems = {"model": titler.titles(texts) if data.cleaned else raw_titles(model, texts)}
    systems |= {name: list(map(rule, texts)) for name, rule in BASELINES.items()}
    for name, titles in systems.items():
        pairs = [(title, [row["title"]]) for title, row in zip(titles, rows, strict=True)]
        full, cut = (rouge.per_title(pairs, duc).round(3).tolist() for duc in (False, True))
        for row, title, *figures in zip(rows, titles, full, cut, strict=True):
            scored = {"title": title, "rouge": figures[0], "duc": figures[1]}
            row.setdefault("systems", {})[name] = scored
    write_text(out / "titles.jsonl", "".join(json.dumps(row) + "\n" for row in rows))

    described = {
        "format": RUN_FORMAT,
        **{name: getattr(settings, name) for name in ("recipe", "preset", "seed", "target_titles")},
        "source": ", ".join(path.name for path in preparing.source_domain),
        "target": ", ".join(path.name for path in preparing.target_domain),
        "parameters": sum(weight.numel() for weight in model.network.parameters()),
        "tally": data.manifest["tally"],
        "title_sets": diagnostics.title_statistics(data),
        "coverage": diagnostics.vocabulary_coverage(data),
        "stages": [diagnostics.describe_stage(stage, data) for stage in stages],
    }
    write_json(out / "run.json", described)
    write_report([out], out / "report.html")
    scores = system_scores(rows)
    write_json(out / "scores.json", scores)
    _print_summary(rows, scores, out)


def _print_summary(rows: list[dict[str, Any]], scores: dict[str, Any], out: Path) -> None:
    for row in random.Random(0).sample(rows, min(_SAMPLES, len(rows))):
        print(f"\ntext:   {first_words(row['text'], 30)[:300]} ...")
        if row["title"]:
            print(f"author: {first_words(row['title'], 40)}")
        print(f"model:  {row['systems']['model']['title']}")
    if scores:
        titled = scores["model"]["documents"]
        print(f"\n{score_table(scores)}\n{titled:,} test documents; {rouge.signature(duc=False)}")
    else:
        print("\nThe test split has no titles, so nothing is scored.")
    print(f"\nmodel:  {out / 'model'}\nreport: {out / 'report.html'}")
