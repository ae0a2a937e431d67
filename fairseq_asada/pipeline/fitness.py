"""Whether a corpus is fit to train on. What is not is refused before any time is spent on it."""

from collections.abc import Sequence
from pathlib import Path

from fairseq_asada.cleaning.machine import is_machine_made
from fairseq_asada.data.groundwork import Groundwork
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.sampling import training_records
from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.text.salience import CorpusWords
from fairseq_asada.text.salient_titles import salient_title

_ENOUGH = 20  # documents, after which the rest need not be read
_FEW_DOCUMENTS = 1000
_LEAST_SHARE_OF_PROSE = 0.02
_READY_MADE = "title them with the ready-made model, as in `fairseq-asada title FILE`"


def require_different_documents(paths: Sequence[Path], options: ReadOptions) -> None:
    seen = set()
    for key, _ in training_records(paths, options):
        seen.add(key)
        if len(seen) > 1:
            return
    if seen:  # `prepare` explains a corpus with none
        raise UserError(
            "there is only one document to train on, not counting copies of it: give some "
            f"thousands of different documents, or {_READY_MADE}"
        )


def require_prose(paths: Sequence[Path], options: ReadOptions, groundwork: Groundwork) -> None:
    """Salient titles are phrases of sentences."""
    read = with_prose = 0
    words = CorpusWords([])
    for _, record in training_records(paths, options):
        text = groundwork.cleaner.clean(record.text) if groundwork.cleaner else record.text
        prose = "\n".join(line for line in text.splitlines() if not is_machine_made(line))
        read += 1
        with_prose += bool(salient_title(groundwork.text_layer.split(prose), words))
        if with_prose >= _ENOUGH:
            return
    if with_prose < _LEAST_SHARE_OF_PROSE * read:
        raise UserError(
            f"{with_prose} of the target domain's {read:,} training documents have a sentence to "
            "make a title of; the rest look like code, logs or text without spaces: name the "
            f"column of prose with --text-field, or {_READY_MADE}"
        )


def warn_of_few_documents(data: Prepared) -> None:
    count = len(data.rows(data.domain_to_title, "train", "documents"))
    if count < _FEW_DOCUMENTS:
        warn_once(
            f"a model learns little from {count:,} documents, and the ready-made titler will do "
            "better: `fairseq-asada title FILE` needs no training"
        )
