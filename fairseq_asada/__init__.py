"""A fairseq plugin that writes titles for text that has none."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit(f"fairseq-asada needs Python 3.10 to 3.12, and this is {sys.version.split()[0]}")

from fairseq_asada.registration import register
from fairseq_asada.titling.model import DEFAULT_MAX_CHARS

if TYPE_CHECKING:
    from fairseq_asada.titling.titler import Titler

__version__ = "0.1.0"


def load(
    model_dir: "str | os.PathLike[str] | None" = None,
    *,
    pretrained: "str | os.PathLike[str] | None" = None,
    beam: int | None = None,
    title_length: float | None = None,
    max_chars: int = DEFAULT_MAX_CHARS,
    device: str | None = None,
) -> "Titler":
    """The titler of a model folder, or else the ready-made one.

    ``load().titles(texts)`` gives one title for each text.
    """
    from fairseq_asada.loading import TitlerChoice

    folder = None if model_dir is None else Path(model_dir)
    name = None if pretrained is None else os.fspath(pretrained)
    return TitlerChoice(folder, name, beam, title_length, max_chars, device).load()


def train(**options: Any) -> "Titler":
    """Do what `fairseq-asada run` does, with its flags as keywords, and return a titler."""
    from fairseq_asada import training_api

    return training_api.train(**options)


register()
