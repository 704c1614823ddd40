"""What quantisation costs a model that has just been trained."""

from collections.abc import Sequence
from pathlib import Path

import torch

from antecede.document import Document
from antecede.network.passage import Array
from antecede.network.runtime import Network
from antecede.network.windows import Window
from antecede.resolvers.neural import NeuralResolver
from antecede.scoring import conll_f1
from antecede.training.model import Model


class UnquantisedNetwork(Network):
    def __init__(self, folder: Path, model: Model) -> None:
        super().__init__(folder)
        self._model = model

    def encode(self, window: Window) -> Array:
        with torch.no_grad():
            states: Array = self._model.encoder([window]).numpy()
        return states


def dev_scores(model: Model, folder: Path, keys: Sequence[Document], threads: int) -> tuple[float, float]:
    """CoNLL F1 of the model folder, and of the same with the encoder in float32."""
    resolver = NeuralResolver(folder, threads=threads)
    quantised = conll_f1(keys, list(resolver.resolve_many(keys)))
    resolver.network = UnquantisedNetwork(folder, model)
    return quantised, conll_f1(keys, list(resolver.resolve_many(keys)))
