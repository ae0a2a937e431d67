"""The scripts in examples/, and what each asks of the data."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class Needs(NamedTuple):
    source: bool
    target: bool
    classifier: bool = False


_SOURCE, _TARGET, _BOTH = Needs(True, False), Needs(False, True), Needs(True, True)
_CLASSIFIER = Needs(True, True, classifier=True)
XU_RECIPES = ("doc2vec", "ras_elman", "ras_lstm", "abs", "abs_plus")
RECIPES = {
    "adapt": Needs(False, False),
    "source_only": _SOURCE,
    "joint_vocab": _BOTH,
    "ada": _CLASSIFIER,
    "artificial": _TARGET,
    "artificial_ada": _CLASSIFIER,
    "asada": _CLASSIFIER,
    "asada_lead1": _CLASSIFIER,
    "mixing_dm": _CLASSIFIER,
    "mixing_adm": _CLASSIFIER,
    "upper_bound": _TARGET,
    **dict.fromkeys(XU_RECIPES, _SOURCE),
}


def _examples_folder() -> Path:
    # Only an installed package has examples/ inside it.
    spec = find_spec("fairseq_asada.examples")
    if spec and spec.origin:
        return Path(spec.origin).parent
    return Path(__file__).parents[2] / "examples"


EXAMPLES = _examples_folder()
