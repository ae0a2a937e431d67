"""Uncertainty from the choice of test documents. It says nothing of other training seeds."""

import numpy as np

RESAMPLES = 1000


def _resampled_means(values: np.ndarray) -> np.ndarray:
    random, count = np.random.default_rng(0), len(values)
    weights = (
        np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES)
    )
    return np.array([times @ values / count for times in weights])


def interval(values: np.ndarray) -> np.ndarray:
    """95% percentile interval of the mean over the first axis: (2, ...)."""
    return np.percentile(_resampled_means(values), [2.5, 97.5], axis=0)


def paired_p_value(first: np.ndarray, second: np.ndarray) -> float:
    """Two-sided paired bootstrap test that two systems have the same mean."""
    differences = first - second
    observed = differences.mean()
    as_extreme = np.abs(_resampled_means(differences) - observed) >= abs(observed)
    return float((as_extreme.sum() + 1) / (RESAMPLES + 1))
