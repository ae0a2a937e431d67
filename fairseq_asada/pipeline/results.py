"""What a run leaves: the model folder, its titles and scores, and the report."""

import json
import random
from dataclasses import replace
from pathlib import Path
from typing import Any

from fairseq_asada.checkpoints import read_checkpoint
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.decoding.model_folder import export
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.evaluation import rouge
from fairseq_asada.evaluation.gist import gist
from fairseq_asada.evaluation.report import write_report
from fairseq_asada.evaluation.runs import RUN_FORMAT, Run, system_scores
from fairseq_asada.evaluation.tables import score_table
from fairseq_asada.evaluation.trust import written_for
from fairseq_asada.files import key_of, write_json, write_text
from fairseq_asada.loading import TitlerChoice
from fairseq_asada.pipeline import diagnostics
from fairseq_asada.pipeline.agreement import add_agreement, teacher_of
from fairseq_asada.pipeline.held_out import titled_rows
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.text.baselines import first_words

_SAMPLES = 3
_DESCRIBED_SETTINGS = ("recipe", "preset", "seed", "target_titles", "domain_weight")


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
    titler = replace(TitlerChoice(out / "model").load(), corrections={})
    cleaner = titler.cleaner
    rows = titled_rows(titler, data)
    if teacher := teacher_of(settings, preparing, data):
        add_agreement(rows, teacher, settings, cleaner)
    write_text(out / "titles.jsonl", "".join(json.dumps(row) + "\n" for row in rows))

    described_stages = [diagnostics.describe_stage(stage, data) for stage in stages]
    described = {
        "format": RUN_FORMAT,
        **{name: getattr(settings, name) for name in _DESCRIBED_SETTINGS},
        # What else a run and its control must share.
        "variant": key_of(
            list(settings.train_flags), settings.coverage, data.manifest["artificial_unit"]
        ),
        "source": ", ".join(path.name for path in preparing.source_domain),
        "target": ", ".join(path.name for path in preparing.target_domain),
        "teacher": Path(teacher).name if Path(teacher).expanduser().is_absolute() else teacher,
        "continued": settings.from_ is not None,
        "cleaned": data.cleaned,
        "repeated": sorted(cleaner.repeated),
        "parameters": described_stages[-1]["parameters"],
        "tally": data.manifest["tally"],
        "title_sets": diagnostics.title_statistics(data),
        "coverage": diagnostics.vocabulary_coverage(data),
        "stages": described_stages,
    }
    write_json(out / "run.json", described)
    write_report([out], out / "report.html")
    scores = system_scores(rows)
    write_json(out / "scores.json", scores)
    _print_summary(Run(out.name, described, rows), scores, out)


def _print_summary(run: Run, scores: dict[str, Any], out: Path) -> None:
    for row in random.Random(0).sample(run.rows, min(_SAMPLES, len(run.rows))):
        print(f"\ntext:   {first_words(run.cleaner.clean(row['text']), 30)[:300]} ...")
        if row["title"]:
            print(f"author: {first_words(row['title'], 40)}")
        print(f"model:  {written_for(row)['title']}")
    if scores:
        titled = scores["model"]["documents"]
        print(f"\n{score_table(scores)}\n{titled:,} test documents; {rouge.signature(duc=False)}")
    if run.wants_verdict:
        print(f"\n{gist(run)}")
    print(f"\nmodel:  {out / 'model'}\nreport: {out / 'report.html'}")
