"""The scripts in examples/, and what each asks of the data."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple


class Needs(NamedTuple):
    source: bool
    target: bool


_SOURCE, _TARGET, _BOTH = Needs(True, False), Needs(False, True), Needs(True, True)
XU_RECIPES = ("doc2vec", "ras_elman", "ras_lstm", "abs", "abs_plus")
RECIPES = {
    "adapt": Needs(False, False),
    "source_only": _SOURCE,
    "joint_vocab": _BOTH,
    "ada": _BOTH,
    "artificial": _TARGET,
    "artificial_ada": _BOTH,
    "asada": _BOTH,
    "asada_lead1": _BOTH,
    "mixing_dm": _BOTH,
    "mixing_adm": _BOTH,
    "upper_bound": _TARGET,
    **dict.fromkeys(XU_RECIPES, _SOURCE),
}

_OUR_LIMITS = {"max_words": 256, "max_source_title_words": 20, "max_target_title_words": 20}
# What each preset changes in `prepare`; its training settings are in examples/presets/.
PRESETS: dict[str, dict[str, Any]] = {
    "default": _OUR_LIMITS,
    "small": {"max_words": 100},
    "paper": {},
    "gpu": _OUR_LIMITS,
}


def script(recipe: str) -> Path:
    # Only an installed package has examples/ inside it.
    spec = find_spec("fairseq_asada.examples")
    folder = (
        Path(spec.origin).parent if spec and spec.origin else Path(__file__).parents[2] / "examples"
    )
    return folder / f"{recipe}.sh"
