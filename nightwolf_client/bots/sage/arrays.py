"""Chances as arrays, with a row for each world."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def any_of(log_weights: Array) -> Array:
    """The log of the sum of each row's weights."""
    top = log_weights.max(axis=1)
    total: Array = top + np.log(np.exp(log_weights - top[:, None]).sum(axis=1))
    return total


def to_chances(log_weights: Array) -> Array:
    weights: Array = np.exp(log_weights - log_weights.max())
    return weights / float(weights.sum())


def within(worlds: Array, pairs: Array) -> Array:
    """The sum over all pairs of nightwolves."""
    total: Array = np.einsum("wc,wc->w", worlds @ pairs, worlds)
    return total
