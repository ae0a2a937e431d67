"""What model folders of every kind have in common. docs/formats.md has the layouts."""

from pathlib import Path
from typing import Any

from fairseq_asada.files import read_manifest, require_replaceable

FORMAT = 2
MANIFEST = "model.json"
WEIGHTS = "model.pt"
_FINE_TUNED_FILES = [
    "model.bin", "config.json", "*vocabulary.json", "tokenizer.json", "pretrained.json",
]  # fmt: skip


def is_model_folder(path: Path) -> bool:
    """True for a damaged one too, so that it is reported and not read as documents."""
    folders = (path, path / "model")
    return any((folder / name).exists() for folder in folders for name in (MANIFEST, WEIGHTS))


def is_small_model(folder: Path) -> bool:
    return all((folder / name).is_file() for name in (MANIFEST, WEIGHTS))


def found_in(path: Path) -> Path:
    """The model folder itself, where ``path`` may be the folder of a whole run."""
    return path / "model" if (path / "model" / MANIFEST).is_file() else path


def manifest_of(folder: Path) -> dict[str, Any]:
    return read_manifest(folder / MANIFEST, "a model folder", FORMAT)


def require_only_a_model(folder: Path) -> None:
    require_replaceable(folder, MANIFEST, [WEIGHTS, *_FINE_TUNED_FILES])
