"""Two regularised linear models: one picks from a list, the other says yes or no."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from pincite.coefficients import Linear
from pincite.errors import UsageError

Array = NDArray[np.float64]
Signals = Mapping[str, float]
# A signal's name, with +1 if it may only raise the score and -1 if only lower it (0: either). Fixing
# the direction keeps a small sample from teaching that a worse match is a better answer.
Directions = Mapping[str, int]

PENALTY = 1.5  # on the squared weights of standardised signals


def fit_choice(choices: Sequence[Sequence[tuple[Signals, bool]]], directions: Directions) -> Linear:
    """Maximise the softmax probability of each list's right members. A list without one teaches nothing."""
    lists = [members for members in choices if any(is_right for _, is_right in members)]
    if not lists:
        raise UsageError("No labelled answer was found on its page, so there is nothing to fit.")
    table = _table([signals for members in lists for signals, _ in members], directions)
    spread = table.std(axis=0) + 1e-9
    table = (table - table.mean(axis=0)) / spread
    sizes = [len(members) for members in lists]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(lists)), sizes)
    is_right = np.array([right for members in lists for _, right in members], float)

    def loss(w: Array) -> tuple[float, Array]:
        scores = table @ w
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner]) + 1e-30
        of_all, of_right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_right, starts)
        pull = odds * (1 / of_all[owner] - is_right / of_right[owner])
        return np.log(of_all / of_right).sum() + PENALTY * w @ w, pull @ table + 2 * PENALTY * w

    return _linear(directions, _solve(loss, list(directions.values())) / spread, 0.0)


def fit_logistic(
    cases: Sequence[Signals], outcomes: Sequence[bool], weights: Sequence[float], directions: Directions
) -> Linear:
    raw = _table(cases, directions)
    mean, spread = raw.mean(axis=0), raw.std(axis=0) + 1e-9
    table = np.column_stack([(raw - mean) / spread, np.ones(len(raw))])
    outcome, weight = np.array(outcomes, float), np.array(weights)
    penalty = np.append(np.full(len(directions), PENALTY), 1e-3)

    def loss(w: Array) -> tuple[float, Array]:
        logits = table @ w
        value = weight @ (np.logaddexp(0, logits) - outcome * logits) + penalty @ w**2
        return value, (weight * (expit(logits) - outcome)) @ table + 2 * penalty * w

    *standardised, bias = _solve(loss, [*directions.values(), 0])
    plain = np.array(standardised) / spread
    return _linear(directions, plain, bias - plain @ mean)


def _table(cases: Sequence[Signals], directions: Directions) -> Array:
    return np.array([[signals[name] for name in directions] for signals in cases], float)


def _solve(loss: Callable[[Array], tuple[float, Array]], directions: Sequence[int]) -> Array:
    bounds = [(0 if direction > 0 else None, 0 if direction < 0 else None) for direction in directions]
    return np.asarray(minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x)


def _linear(directions: Directions, weights: Array, bias: float) -> Linear:
    return Linear({n: round(float(w), 4) for n, w in zip(directions, weights, strict=True) if w}, round(float(bias), 4))
