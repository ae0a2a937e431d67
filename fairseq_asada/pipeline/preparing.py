"""A run's prepared folder: made with all that its recipe wants, or found from an earlier run."""

import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from fairseq_asada.data.groundwork import Groundwork, lay_groundwork
from fairseq_asada.data.prepare import prepare
from fairseq_asada.data.prepared import MANIFEST, Prepared
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.files import digest_of, key_of
from fairseq_asada.pipeline.fitness import require_different_documents, require_prose
from fairseq_asada.pipeline.presets import read_preset
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.pipeline.teaching import choose_teacher, teacher_lessons
from fairseq_asada.provenance import code_digest
from fairseq_asada.records.plain import parallel_titles
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import find_sources
from fairseq_asada.text.demo import write_demo_corpus

if TYPE_CHECKING:
    from fairseq_asada.pipeline.continuing import Start


def prepared_data(
    settings: RunSettings,
    preparing: PrepareSettings,
    options: ReadOptions,
    work: Path,
    start: "Start | None",
) -> Prepared:
    if not (preparing.source_domain or preparing.target_domain):
        print("no domain is given: using the demo corpus", file=sys.stderr)
        preparing = replace(preparing, target_domain=[write_demo_corpus(work / "demo")])
    is_adapt = settings.recipe == "adapt"  # the papers did not clean their text
    preparing = replace(
        preparing,
        clean=is_adapt,
        keep_target_titles=settings.uses_target_titles,
        keep_text=read_preset(settings.preset).is_pretrained,
    )
    if not settings.corrects:
        require_different_documents(preparing.target_domain or preparing.source_domain, options)
    groundwork = lay_groundwork(preparing, options)
    if start:
        groundwork = start.fitted(groundwork, settings.corrects)
    if is_adapt and not (settings.uses_target_titles or groundwork.lessons):
        require_prose(preparing.target_domain, options, groundwork)
    if teacher := choose_teacher(settings, preparing, options):
        target = preparing.target_domain
        lessons = teacher_lessons(teacher, target, options, settings, groundwork, work)
        groundwork = replace(groundwork, lessons=lessons)

    folder = work / f"data-{_key(preparing, options, groundwork)}"
    if (folder / MANIFEST).is_file():
        return Prepared(folder)
    return prepare(preparing, options, folder, settings.threads, groundwork)


def _key(preparing: PrepareSettings, options: ReadOptions, groundwork: Groundwork) -> str:
    """Files count by their contents, not by where they are."""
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
    return key_of(code_digest(prepare.__module__), described, asdict(options), groundwork.key())
