"""The self-contained folder that a run leaves. docs/formats.md has the layout."""

import os
from dataclasses import asdict, replace
from pathlib import Path

import torch

from fairseq_asada.checkpoints import Checkpoint, read_checkpoint, restore
from fairseq_asada.cleaning import Cleaner
from fairseq_asada.decoding.network_model import NetworkModel
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError
from fairseq_asada.files import atomic, digest_of, write_json
from fairseq_asada.networks.pretrained import PretrainedNetwork
from fairseq_asada.pretrained.fine_tuned import export_fine_tuned
from fairseq_asada.titling.folder import (
    FORMAT,
    MANIFEST,
    WEIGHTS,
    found_in,
    manifest_of,
    require_only_a_model,
)
from fairseq_asada.titling.titler import Titler

# Enough for fairseq-validate to choose the titles that training validated on, and no path.
_TASK_KEYS = ("_name", "train_on", "target_titles", "valid_titles")


def export(
    checkpoint: Checkpoint,
    folder: Path,
    title_length: float | None = None,
    inherited: SearchSettings | None = None,
) -> None:
    """Keep what decoding needs, in a form that fairseq's commands still load."""
    require_only_a_model(folder)
    network, profile = restore(checkpoint, folder)
    if isinstance(network, PretrainedNetwork):
        parts = (network.model, network.tokenizer, profile.repeated, profile.title_length)
        return export_fine_tuned(*parts, title_length or 0.0, folder)
    search = SearchSettings.usual(network, profile.title_length)
    if inherited is not None:
        search = replace(inherited, title_length=profile.title_length)
    if title_length is not None:
        search = search.aiming_at(title_length)
    task = {key: value for key, value in checkpoint["cfg"]["task"].items() if key in _TASK_KEYS}
    slim = {
        "cfg": {"model": checkpoint["cfg"]["model"], "task": task},
        "model": checkpoint["model"],
        "task_state": checkpoint["task_state"],
        "optimizer_history": checkpoint["optimizer_history"][-1:],
        "extra_state": {"train_iterator": {"epoch": 1, "iterations_in_epoch": 0}},
    }
    with atomic(folder) as scratch:
        scratch.mkdir()
        with (scratch / WEIGHTS).open("wb") as stream:
            torch.save(slim, stream)
        manifest = {
            "format": FORMAT,
            "architecture": checkpoint["cfg"]["model"]["_name"],
            "decoding": asdict(search),
            "digest": digest_of([scratch / WEIGHTS]),
        }
        write_json(scratch / MANIFEST, manifest)


def read_decoding_settings(folder: Path) -> SearchSettings:
    """Also checks that the folder is whole."""
    manifest = manifest_of(folder)
    weights = folder / WEIGHTS
    if not weights.is_file() or manifest.get("digest") != digest_of([weights]):
        raise UserError(f"{weights} is missing, damaged or cut off")
    try:
        return SearchSettings(**manifest["decoding"])
    except (KeyError, TypeError, OverflowError) as error:
        raise UserError(f"{folder / MANIFEST} is damaged") from error
    except UserError as error:
        raise UserError(f"{folder / MANIFEST}: {error}") from error


def load_model(
    model_dir: str | os.PathLike[str],
    beam: int | None = None,
    title_length: float | None = None,
    device: str | None = None,
) -> NetworkModel:
    folder = found_in(Path(model_dir))
    stored = read_decoding_settings(folder)
    network, profile = restore(read_checkpoint(folder / WEIGHTS), folder / WEIGHTS)
    network.to(device or ("cuda" if torch.cuda.is_available() else "cpu"))
    if beam is not None:
        stored = replace(stored, beam=beam)
    if title_length is not None:
        stored = stored.aiming_at(title_length)
    return NetworkModel([network], profile, stored)


def load_titler(
    model_dir: str | os.PathLike[str],
    beam: int | None = None,
    title_length: float | None = None,
    device: str | None = None,
) -> Titler:
    model = load_model(model_dir, beam, title_length, device)
    return Titler(model, Cleaner(model.profile.repeated), corrections=model.profile.corrections)
