"""The ready-made titler."""

import os

from fairseq_asada.errors import UserError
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

    if beam is not None and beam < 1:
        raise UserError(f"the beam must be a whole number above 0, not {beam}")
    if title_length is not None and not 0 <= title_length <= 30:
        raise UserError("the title length must be from 0 to 30 words")
    model = PretrainedModel(
        os.fspath(name_or_folder),
        prompt or DEFAULT_PROMPT,
        beam or DEFAULT_BEAM,
        title_length or 0.0,
        device,
        threads,
    )
    _ = model.engine  # so that a model which cannot be had fails now
    return Titler(model)
