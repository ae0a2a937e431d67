import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from fairseq_asada.evaluation import bootstrap, rouge

LONG = " ".join(f"w{n:03}" for n in range(20))  # 15 words fit in 75 bytes


@pytest.mark.parametrize(
    ("title", "references", "duc", "expected"),
    [
        ("the cat sat", ["the cat ran far"], False, [400 / 7, 40, 400 / 7]),
        ("Cats, running!", ["cat runs"], False, [100, 100, 100]),
        ("c b a", ["a b c"], False, [100, 0, 100 / 3]),
        ("Привет, мир", ["привет мир"], False, [100, 100, 100]),
        ("Привет мир", ["другой текст"], False, [0, 0, 0]),
        ("", ["a b"], False, [0, 0, 0]),
        ("a b c d", ["a b c d", "x y z w"], True, [50, 50, 50]),
        ("a b", ["a b", "a y z w"], True, [50, 25, 50]),
        (LONG, ["w014 w015"], True, [50, 0, 50]),
        ("w000 w001 w002", [LONG], True, [20, 200 / 14, 20]),
    ],
)
def test_exact_values(title, references, duc, expected):
    assert rouge.per_title([(title, references)], duc)[0, :3] == pytest.approx(expected)


@given(st.text("abs ing.-1", min_size=1), st.text("abs ing.-1", min_size=1))
def test_ascii_scores_equal_rouge_scores_own(title, reference):
    theirs = RougeScorer(rouge.METRICS, use_stemmer=True).score(reference, title)
    expected = [100 * theirs[metric].fmeasure for metric in rouge.METRICS]
    assert rouge.per_title([(title, [reference])])[0, :3] == pytest.approx(expected)


def test_copy_rate():
    assert rouge.copy_rate(["Cat naps", "dog runs"], ["the cat naps", "a dog"]) == 75


def test_bootstrap_agrees_with_the_normal_approximation():
    values = np.tile([0.0, 2.0], 200)  # mean 1, standard error 0.05
    assert bootstrap.interval(values) == pytest.approx([0.902, 1.098], abs=0.015)
    assert bootstrap.paired_p_value(values, np.full(400, 0.9)) == pytest.approx(0.046, abs=0.02)
    assert bootstrap.paired_p_value(values, values) == 1
