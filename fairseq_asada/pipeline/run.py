"""The main job: prepare, train by a recipe, export, score and report."""

import math
import os
import sys
from contextlib import ExitStack
from typing import TYPE_CHECKING

from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError
from fairseq_asada.evaluation.tables import tally_table
from fairseq_asada.files import locked
from fairseq_asada.pipeline import recipes, run_folder
from fairseq_asada.pipeline.fitness import warn_of_few_documents
from fairseq_asada.pipeline.preparing import prepared_data
from fairseq_asada.pipeline.presets import read_preset
from fairseq_asada.pipeline.settings import NO_TEACHER, RunSettings
from fairseq_asada.pipeline.training import train_by_recipe, trained_stages
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import for_all_inputs

if TYPE_CHECKING:
    from fairseq_asada.pipeline.continuing import Start

_BAD_FLAGS = 2  # argparse's exit status


def run(settings: RunSettings, preparing: PrepareSettings, options: ReadOptions) -> None:
    _check(settings, preparing)
    options = for_all_inputs(preparing.inputs(), options)
    out = settings.out
    work = (settings.work or out / "work").resolve()
    run_folder.require_ours(out)
    start = _start(settings, preparing, options)
    with ExitStack() as stack:
        locks = [
            stack.enter_context(locked(folder)) for folder in dict.fromkeys([out.resolve(), work])
        ]
        data = prepared_data(settings, preparing, options, work, start)
        print(tally_table(data.manifest["tally"]), file=sys.stderr)
        was_finished = run_folder.set_results_aside(out)
        variables = start.variables(work) if start else {}
        status = train_by_recipe(settings, data, work / "stages", locks, variables)
        if status == _BAD_FLAGS:
            if was_finished:
                run_folder.bring_results_back(out)
            raise UserError("fairseq-train refused the flags after --")
        if status:
            raise UserError(f"training stopped; its logs and checkpoints are in {work / 'stages'}")
        (out / "data").symlink_to(os.path.relpath(data.folder, out.resolve()))

        from fairseq_asada.pipeline.results import write_results  # torch is slow to import

        write_results(
            settings,
            preparing,
            data,
            trained_stages(work / "stages"),
            start.search if start else None,
        )
    if settings.recipe == "adapt" and not (
        start or settings.uses_target_titles or read_preset(settings.preset).is_pretrained
    ):
        warn_of_few_documents(data)


def _check(settings: RunSettings, preparing: PrepareSettings) -> None:
    """Everything that can be refused before any work is done."""
    needs, recipe = recipes.RECIPES[settings.recipe], settings.recipe
    source, target = bool(preparing.source_domain), bool(preparing.target_domain)
    teacher = settings.teacher not in ("", NO_TEACHER)
    wants_target = settings.target_titles != "0" or teacher or preparing.artificial_titles
    if target and not source and needs.source:
        raise UserError(f"the recipe {recipe} needs --source-domain")
    if source and not target and (needs.target or wants_target):
        raise UserError("this recipe, or one of these flags, needs --target-domain")
    if not 0 <= settings.domain_weight < math.inf:
        raise UserError("--domain-weight takes a number from 0 up")
    if settings.domain_weight != 1 and not needs.classifier:
        raise UserError(f"the recipe {recipe} has no domain classifier for --domain-weight")
    if teacher and preparing.artificial_titles:
        raise UserError("give --teacher or --artificial-titles, not both")
    if (teacher or preparing.artificial_titles) and recipe != "adapt":
        raise UserError("only the recipe adapt learns from --teacher or --artificial-titles")
    if settings.from_ and (recipe != "adapt" or settings.coverage):
        raise UserError("--from takes no --coverage, and no recipe but adapt")
    if settings.from_ and not (source or target):
        raise UserError("--from needs new text or titles: give --target-domain")
    preset = read_preset(settings.preset)
    if preset.is_pretrained and (settings.from_ or recipe in recipes.XU_RECIPES):
        raise UserError("--preset pretrained takes no --from, and no recipe with its own network")
    if preset.is_pretrained and recipe == "adapt" and not (source or wants_target):
        raise UserError(
            "--preset pretrained learns from titles: give --target-titles or --source-domain. "
            "Without any, `title` has the ready-made titler"
        )
    has_coverage = preset.has_coverage and recipe not in recipes.XU_RECIPES
    if settings.coverage and not has_coverage:
        raise UserError(
            "--coverage needs See et al.'s network: use --preset small, converged or paper"
        )
    SearchSettings(1, settings.title_length or 0)


def _start(
    settings: RunSettings, preparing: PrepareSettings, options: ReadOptions
) -> "Start | None":
    if settings.from_ is None:
        return None
    from fairseq_asada.pipeline.continuing import Start  # torch is slow to import

    start = Start.read(settings.from_)
    return start.corrected(preparing.target_domain, options) if settings.corrects else start
