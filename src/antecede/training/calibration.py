"""Fits a model's confidences to how often its links are right (Platt scaling, for each class of anaphor)."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from antecede.document import Document
from antecede.evaluation import judge_links
from antecede.network.files import read_manifest, write_manifest
from antecede.resolvers.neural import NeuralResolver, anaphor_class, log_odds


def calibrate(folder: Path, keys: Sequence[Document], threads: int) -> None:
    """The model in `folder` must have no calibration yet."""
    outcomes: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for key, response in zip(keys, NeuralResolver(folder, threads=threads).resolve_many(keys), strict=True):
        classes = {
            mention.span: anaphor_class(mention) for each in response.entities for mention in each.mentions
        }
        for link, right in zip(response.links, judge_links(key, response), strict=True):
            outcomes[classes[link.anaphor]].append((log_odds(link.confidence), right))
    calibration = {name: fit(pairs) for name, pairs in sorted(outcomes.items())}
    write_manifest(folder, read_manifest(folder) | {"calibration": calibration})


def fit(outcomes: Sequence[tuple[float, bool]]) -> list[float]:
    """A slope and an intercept, drawn towards no change where the outcomes are few."""
    odds, right = np.array(outcomes, float).T
    unchanged = np.array([1.0, 0.0])

    def loss(line: np.ndarray) -> float:
        scores = line[0] * odds + line[1]
        return float((np.logaddexp(0, scores) - right * scores).sum() + ((line - unchanged) ** 2).sum())

    return [round(float(value), 3) for value in minimize(loss, unchanged).x]
