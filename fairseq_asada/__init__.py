"""A fairseq plugin that writes titles for text that has none."""

import os
import sys
from typing import TYPE_CHECKING, Any

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit(f"fairseq-asada needs Python 3.10 to 3.12, and this is {sys.version.split()[0]}")

from fairseq_asada.registration import register

if TYPE_CHECKING:
    from fairseq_asada.titling.titler import Titler

__version__ = "0.1.0"


def load(
    model_dir: "str | os.PathLike[str]",
    *,
    beam: int | None = None,
    title_length: float | None = None,
    device: str | None = None,
) -> "Titler":
    """Open a model folder: ``load(folder).titles(texts)`` gives one title for each text."""
    from fairseq_asada.decoding.model_folder import load_titler

    return load_titler(model_dir, beam=beam, title_length=title_length, device=device)


def train(**options: Any) -> "Titler":
    """Do what `fairseq-asada run` does, with its flags as keywords, and return a titler."""
    from fairseq_asada import training_api

    return training_api.train(**options)


register()
