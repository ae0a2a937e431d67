"""The ready-made titler."""

import os

from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.pretrained.prompts import DEFAULT_MODEL, DEFAULT_PROMPT
from fairseq_asada.titling.titler import Titler

DEFAULT_BEAM = 8


def load_pretrained(
    name_or_folder: str | os.PathLike[str] = DEFAULT_MODEL,
    prompt: str | None = None,
    threads: int = 0,
    beam: int | None = None,
    title_length: float | None = None,
    device: str | None = None,
) -> Titler:
    """The first use of a model downloads and converts it."""
    from fairseq_asada.pretrained.model import PretrainedModel  # CTranslate2 is slow to import

    search = SearchSettings(DEFAULT_BEAM if beam is None else beam, title_length or 0.0)
    name, prompt = os.fspath(name_or_folder), prompt or DEFAULT_PROMPT
    model = PretrainedModel(name, prompt, search.beam, search.title_length, device, threads)
    _ = model.engine  # so that a model which cannot be had fails now
    return Titler(model)
