"""Maximum-entropy training on sparse matrices: GIS for two-way decisions, and L-BFGS for rankings."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from antecede.errors import MissingExtraError

try:
    from scipy.optimize import minimize
    from scipy.sparse import csr_array, eye_array, kron
    from scipy.special import expit
except ModuleNotFoundError as error:
    raise MissingExtraError("classic") from error

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Integers = NDArray[np.intp]

GIS_ITERATIONS = 100
CUT_OFF = 5

_RANKING_ITERATIONS = 60


def gis(predicates: csr_array, outcomes: Flags, iterations: int = GIS_ITERATIONS) -> Floats:
    """Generalised iterative scaling (Darroch and Ratcliff). Gives each predicate's log odds of "yes".

    A feature is a predicate with an outcome that it was seen with. As Curran and Clark showed, no
    correction feature is needed.
    """
    by_predicate = predicates.T.tocsr()
    totals = by_predicate.sum(axis=1)
    yes = by_predicate @ outcomes.astype(float)
    observed = np.stack([yes, totals - yes])
    most_active = max(predicates.sum(axis=1).max(initial=0), 1)
    weights = np.zeros(predicates.shape[1])
    for _ in range(iterations):
        yes = by_predicate @ expit(predicates @ weights)
        expected = np.stack([yes, totals - yes])
        ratios = np.divide(
            observed, expected, out=np.ones_like(expected), where=(observed > 0) & (expected > 0)
        )
        weights += np.log(ratios[0] / ratios[1]) / most_active
    return weights


def fit_ranking(features: csr_array, right: Flags, starts: Integers, penalty: float) -> Floats:
    """Maximise the probability of the right options of each group of rows, under a Gaussian prior."""
    sizes = np.diff(starts, append=len(right))
    by_feature = features.T.tocsr()
    scale = 1 / np.sqrt(by_feature.sum(axis=1) / 20 + 1)  # evens out the curvature, for quicker convergence

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * scale
        values = features @ weights
        masses = np.exp(np.maximum(values - np.maximum.reduceat(values, starts).repeat(sizes), -200))
        total, on_right = np.add.reduceat(masses, starts), np.add.reduceat(masses * right, starts)
        errors = masses / total.repeat(sizes) - masses * right / on_right.repeat(sizes)
        value = np.log(total / on_right).sum() + penalty * weights @ weights / 2
        return value, (by_feature @ errors + penalty * weights) * scale

    options = {"maxiter": _RANKING_ITERATIONS, "maxcor": 6}
    found = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options).x
    return np.asarray(found * scale)


def for_each_class(features: csr_array, classes: int) -> csr_array:
    """Each row becomes one option for each class, with that class's own copy of the features."""
    return kron(features, eye_array(classes), format="csr")


class Events:
    """Decisions to learn from. Each is a group of options, and an option is a row of features."""

    def __init__(self) -> None:
        self.columns: dict[str, int] = defaultdict(count().__next__)
        self._indices, self._row_ends = array("i"), array("i", [0])
        self._right, self._sizes, self._folds = array("b"), array("i"), array("i")

    def __len__(self) -> int:
        return len(self._sizes)

    def add(self, options: Iterable[Sequence[str]], right: Sequence[bool], fold: int = 0) -> None:
        for features in options:
            self._indices.extend(map(self.columns.__getitem__, features))
            self._row_ends.append(len(self._indices))
        self._right.extend(right)
        self._sizes.append(len(right))
        self._folds.append(fold)

    def matrix(self) -> csr_array:
        entries = (np.ones(len(self._indices)), np.array(self._indices), np.array(self._row_ends))
        return csr_array(entries, shape=(len(self._right), len(self.columns)))

    def fit(self, penalty: float | None, *, without_fold: int | None = None) -> dict[str, float]:
        """With no penalty, judge each option alone and train by GIS. Otherwise train a ranking."""
        groups = np.array(self._folds) != without_fold
        if not groups.any():
            return {}
        rows = groups.repeat(self._sizes)
        features, right = self.matrix()[rows], np.array(self._right, bool)[rows]
        kept = np.flatnonzero(features.sum(axis=0) >= CUT_OFF)
        if not len(kept):
            return {}
        if penalty is None:
            weights = gis(features[:, kept], right)
        else:
            sizes = np.array(self._sizes)[groups]
            weights = fit_ranking(features[:, kept], right, sizes.cumsum() - sizes, penalty)
        names = list(self.columns)
        rounded = zip(kept.tolist(), weights.round(3).tolist(), strict=True)
        return {names[column]: weight for column, weight in rounded if abs(weight) >= 0.005}
