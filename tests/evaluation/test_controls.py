import pytest

from fairseq_asada.evaluation.controls import effects
from fairseq_asada.evaluation.runs import Run


def run_of(name, scores, **facts):
    usual = {"recipe": "ada", "preset": "small", "target_titles": "0", "source": "news", "seed": 1}
    rows = [{"title": "T", "systems": {"model": {"rouge": [s, 0, 0, 1]}}} for s in scores]
    return Run(name, {**usual, **facts}, rows)


def test_runs_are_paired_with_the_control_of_their_recipe_and_seed():
    (effect,) = effects(
        [
            run_of("first", [30, 20] * 10),
            run_of("second control", [10, 10] * 10, seed=2, domain_weight=0),
            run_of("first control", [28, 16] * 10, domain_weight=0),
            run_of("second", [12, 10] * 10, seed=2),
            run_of("no control of its seed", [99, 99] * 10, seed=3),
            run_of("no control with its flags", [99, 99] * 10, variant="other"),
            run_of("no control of its recipe", [99, 99] * 10, recipe="asada"),
        ]
    )
    assert effect[:4] == ("first", 18, 16, [3, 1])
    assert effect.p == pytest.approx(1 / 1001)
