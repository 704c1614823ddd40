"""Whether two responses differ by more than the luck of the documents drawn."""

from dataclasses import astuple, dataclass

from antecede.errors import InputError
from antecede.scoring.metrics import CONLL_METRICS, Counts
from antecede.scoring.scores import Report, Scores


@dataclass(frozen=True, slots=True)
class Comparison:
    """The first response's CoNLL F1 minus the second's, with a 95% interval and a two-sided p-value."""

    difference: float
    low: float
    high: float
    p_value: float
    samples: int
    seed: int


def paired_bootstrap(first: Report, second: Report, samples: int = 10_000, seed: int = 0) -> Comparison:
    """Resamples documents, the same ones for both responses (Berg-Kirkpatrick et al., 2012)."""
    import numpy as np

    if [name for name, _ in first.documents] != [name for name, _ in second.documents]:
        raise InputError("the two responses were not scored against the same key")
    if (size := len(first.documents)) < 2:
        raise InputError("a bootstrap resamples documents, so it needs at least two")
    counts = np.array(  # response, metric, count, document
        [
            [
                np.transpose([astuple(scores.counts[name]) for _, scores in report.documents])
                for name in CONLL_METRICS
            ]
            for report in (first, second)
        ]
    )
    random = np.random.default_rng(seed)
    differences = np.empty(samples)
    for sample in range(samples):
        totals = counts @ np.bincount(random.integers(size, size=size), minlength=size)
        one, other = (
            Scores({name: Counts(*row) for name, row in zip(CONLL_METRICS, side, strict=True)}).conll
            for side in totals.tolist()
        )
        differences[sample] = one - other
    observed = first.total.conll - second.total.conll
    low, high = np.percentile(differences, [2.5, 97.5]).tolist()
    as_extreme = int(np.sum(np.abs(differences - observed) >= abs(observed) - 1e-9))
    return Comparison(observed, low, high, (as_extreme + 1) / (samples + 1), samples, seed)
