"""The model folder of a fine-tuned pretrained model: a converted folder, and a model.json."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.errors import UserError
from fairseq_asada.files import atomic, write_json
from fairseq_asada.pretrained import conversion
from fairseq_asada.pretrained.loading import load_pretrained
from fairseq_asada.titling import folder as model_folder
from fairseq_asada.titling.titler import Titler

ARCHITECTURE = "pretrained"


def is_fine_tuned(folder: Path) -> bool:
    return (
        model_folder.manifest_of(model_folder.found_in(folder)).get("architecture") == ARCHITECTURE
    )


def export_fine_tuned(
    model: Any,
    tokenizer: Any,
    repeated: frozenset[int],
    usual_length: float,
    title_length: float,
    folder: Path,
) -> None:
    """``usual_length`` is that of the titles it learned, and ``title_length`` the user's or 0."""
    model_folder.require_only_a_model(folder)
    with atomic(folder) as scratch, tempfile.TemporaryDirectory(dir=scratch.parent) as saved:
        model.save_pretrained(saved)
        tokenizer.save_pretrained(saved)
        conversion.convert(saved, scratch)
        manifest = {
            "format": model_folder.FORMAT,
            "architecture": ARCHITECTURE,
            "usual_length": usual_length,
            "title_length": title_length,
            "repeated": sorted(repeated),
        }
        write_json(scratch / model_folder.MANIFEST, manifest)


def load_fine_tuned(
    folder: Path, threads: int, beam: int | None, title_length: float | None, device: str | None
) -> Titler:
    folder = model_folder.found_in(folder).resolve()
    manifest = model_folder.manifest_of(folder)
    try:
        length = float(manifest["title_length"]) if title_length is None else title_length
        cleaner = Cleaner(frozenset(manifest["repeated"]))
    except (KeyError, TypeError, ValueError) as error:
        raise UserError(f"{folder / model_folder.MANIFEST} is damaged") from error
    if not conversion.is_converted(folder):
        raise UserError(f"{folder / conversion.MANIFEST} is missing")
    return replace(load_pretrained(folder, None, threads, beam, length, device), cleaner=cleaner)
