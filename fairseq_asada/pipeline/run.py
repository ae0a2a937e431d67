"""The main job: prepare, train by a recipe, export, score and report."""

import os
import sys
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path

from fairseq_asada.data.groundwork import lay_groundwork
from fairseq_asada.data.prepare import prepare
from fairseq_asada.data.prepared import MANIFEST, Prepared
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError
from fairseq_asada.evaluation.tables import tally_table
from fairseq_asada.files import digest_of, key_of, locked
from fairseq_asada.pipeline import recipes, run_folder
from fairseq_asada.pipeline.fitness import require_different_documents, require_prose
from fairseq_asada.pipeline.presets import read_preset
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.pipeline.teaching import teacher_lessons
from fairseq_asada.pipeline.training import train_by_recipe, trained_stages
from fairseq_asada.provenance import code_digest
from fairseq_asada.records.plain import parallel_titles
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import find_sources, for_all_inputs
from fairseq_asada.text.demo import write_demo_corpus

_BAD_FLAGS = 2  # argparse's exit status


def run(settings: RunSettings, preparing: PrepareSettings, options: ReadOptions) -> None:
    if settings.teacher == "none":
        settings = replace(settings, teacher="")
    _check(settings, preparing)
    options = for_all_inputs(preparing.inputs(), options)
    out = settings.out
    work = (settings.work or out / "work").resolve()
    run_folder.require_ours(out)
    with ExitStack() as stack:
        locks = [
            stack.enter_context(locked(folder)) for folder in dict.fromkeys([out.resolve(), work])
        ]
        data = _prepared(settings, preparing, options, work)
        print(tally_table(data.manifest["tally"]), file=sys.stderr)
        was_finished = run_folder.set_results_aside(out)
        status = train_by_recipe(settings, data, work / "stages", locks)
        if status == _BAD_FLAGS:
            if was_finished:
                run_folder.bring_results_back(out)
            raise UserError("fairseq-train refused the flags after --")
        if status:
            raise UserError(f"training stopped; its logs and checkpoints are in {work / 'stages'}")
        (out / "data").symlink_to(os.path.relpath(data.folder, out.resolve()))

        from fairseq_asada.pipeline.results import write_results  # torch is slow to import

        write_results(settings, preparing, data, trained_stages(work / "stages"))


def _check(settings: RunSettings, preparing: PrepareSettings) -> None:
    """Everything that can be refused before any work is done."""
    needs, recipe = recipes.RECIPES[settings.recipe], settings.recipe
    source, target = bool(preparing.source_domain), bool(preparing.target_domain)
    wants_target = settings.target_titles != "0" or settings.teacher or preparing.artificial_titles
    if target and not source and needs.source:
        raise UserError(f"the recipe {recipe} needs --source-domain")
    if source and not target and (needs.target or wants_target):
        raise UserError("this recipe, or one of these flags, needs --target-domain")
    if settings.teacher and preparing.artificial_titles:
        raise UserError("give --teacher or --artificial-titles, not both")
    if (settings.teacher or preparing.artificial_titles) and recipe != "adapt":
        raise UserError("only the recipe adapt learns from --teacher or --artificial-titles")
    has_coverage = read_preset(settings.preset).has_coverage and recipe not in recipes.XU_RECIPES
    if settings.coverage and not has_coverage:
        raise UserError("--coverage needs See et al.'s network: use --preset small or paper")
    SearchSettings(1, settings.title_length or 0)


def _prepared(
    settings: RunSettings, preparing: PrepareSettings, options: ReadOptions, work: Path
) -> Prepared:
    if not (preparing.source_domain or preparing.target_domain):
        print("no domain is given: using the demo corpus", file=sys.stderr)
        preparing = replace(preparing, target_domain=[write_demo_corpus(work / "demo")])
    uses_titles = settings.target_titles != "0" or settings.recipe == "upper_bound"
    is_adapt = settings.recipe == "adapt"  # the papers did not clean their text
    preparing = replace(preparing, clean=is_adapt, keep_target_titles=uses_titles)
    require_different_documents(preparing.target_domain or preparing.source_domain, options)
    groundwork = lay_groundwork(preparing, options)
    if is_adapt and not (uses_titles or groundwork.lessons):
        require_prose(preparing.target_domain, options, groundwork)
    if settings.teacher:
        lessons = teacher_lessons(preparing.target_domain, options, settings, groundwork, work)
        groundwork = replace(groundwork, lessons=lessons)

    described = asdict(preparing)
    for name in ("source_domain", "target_domain", "artificial_titles"):
        paths = described[name] if name.endswith("domain") else filter(None, [described[name]])
        described[name] = [
            (
                digest_of(list(filter(None, [s.path, parallel_titles(s.path)]))),
                s.split,
                s.reader.__name__,
            )
            for s in find_sources(paths)
        ]
    key = key_of(code_digest(prepare.__module__), described, asdict(options), groundwork.key())
    folder = work / f"data-{key}"
    if (folder / MANIFEST).is_file():
        return Prepared(folder)
    return prepare(preparing, options, folder, settings.threads, groundwork)
