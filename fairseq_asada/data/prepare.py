"""Users' files to a prepared folder."""

import json
from functools import partial
from pathlib import Path

from fairseq_asada.data.binarise import Binariser, Tally
from fairseq_asada.data.counts import count_corpus
from fairseq_asada.data.examples import ExampleMaker
from fairseq_asada.data.groundwork import Groundwork, lay_groundwork
from fairseq_asada.data.prepared import CONFIDENCES, DOMAINS, FORMAT, MANIFEST, Prepared
from fairseq_asada.data.ragged import Ragged
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.data.synthesis import write_artificial_titles
from fairseq_asada.data.texts import TEXTS
from fairseq_asada.errors import UserError
from fairseq_asada.files import atomic, require_replaceable, write_json
from fairseq_asada.provenance import code_digest
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import find_sources, for_all_inputs
from fairseq_asada.text.salient_titles import ADDED_TOKENS

_OUR_FILES = [
    "*.*.*.ids", "*.*.*.lengths", "source.test.jsonl", "target.test.jsonl", "lexicon.json",
    "counts.npz", CONFIDENCES, TEXTS, "cache",
]  # fmt: skip


def prepare(
    settings: PrepareSettings,
    options: ReadOptions,
    destination: Path,
    workers: int = 0,
    groundwork: Groundwork | None = None,
) -> Prepared:
    # The target domain goes first: the source must not train on its held-out documents.
    paths = {"target": settings.target_domain, "source": settings.source_domain}
    sources = {domain: find_sources(given) for domain, given in paths.items() if given}
    if not sources:
        raise UserError("give --source-domain, --target-domain or both")
    require_replaceable(destination, MANIFEST, _OUR_FILES)
    options = for_all_inputs(settings.inputs(), options)
    groundwork = groundwork or lay_groundwork(settings, options)
    maker = partial(
        ExampleMaker,
        groundwork.text_layer,
        groundwork.cleaner,
        groundwork.hold_out,
        settings.keep_text,
    )
    makers = {
        "source": maker(settings.max_source_title_words, True),
        "target": maker(settings.max_target_title_words, settings.keep_target_titles),
    }
    with atomic(destination) as folder:
        folder.mkdir()
        binariser = Binariser(folder, options, workers)
        tallies = {}
        for domain in sources:
            lessons = groundwork.lessons if domain == "target" else {}
            tally = binariser.add_domain(domain, sources[domain], makers[domain], lessons)
            _require_usable(domain, tally, makers[domain], bool(lessons))
            tallies[domain] = tally
        lexicon = binariser.lexicon
        lexicon.encode(ADDED_TOKENS)
        counts = count_corpus(
            lexicon,
            [
                [Ragged.read(folder, f"{name}.train.{side}") for side in ("documents", "titles")]
                if name in sources
                else None
                for name in DOMAINS
            ],
        )
        counts.save(folder)
        unit = None
        if "target" in sources:
            unit = write_artificial_titles(
                folder, lexicon, settings.artificial_unit, tallies["target"], workers
            )
        (folder / "lexicon.json").write_text(json.dumps(lexicon.words))
        manifest = {
            "format": FORMAT,
            "domains": [domain for domain in DOMAINS if domain in sources],
            **groundwork.text_layer.state(),
            "cleaned": groundwork.cleaner is not None,
            "repeated": groundwork.repeated,
            "artificial_unit": unit,
            "tally": tallies,
            "code_digest": code_digest(__name__),
            **{name: digest.hexdigest() for name, digest in binariser.digests.items()},
        }
        write_json(folder / MANIFEST, manifest)
    return Prepared(destination)


def _require_usable(domain: str, tally: Tally, maker: ExampleMaker, has_teacher: bool) -> None:
    train = tally["train"]
    if not train["kept"]:
        read = sum(counts["read"] for counts in tally.values())
        raise UserError(f"the {domain} domain has no text to train on, in {read} records")
    if maker.training_titles and not train["with a title"]:
        if train["title too long, kept as untitled"]:
            raise UserError(
                f"every title of the {domain} domain has more than {maker.max_title_words} "
                f"words: raise --max-{domain}-title-words"
            )
        raise UserError(f"the {domain} domain has no titles: name their column with --title-field")
    if has_teacher and not train["with a title from a teacher"]:
        raise UserError("--artificial-titles has none of the target domain's training documents")
