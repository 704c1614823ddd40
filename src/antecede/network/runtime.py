"""A trained network on ONNX Runtime.

Every call holds one window of one document and runs on one thread. Int8 scales are taken from
the whole input of a call, so this is what keeps a result independent of batches and threads.
"""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import onnxruntime
from safetensors.numpy import load_file

from antecede.errors import AntecedeError, ModelError
from antecede.network.cores import available_cores
from antecede.network.files import read_manifest
from antecede.network.lexicon import Forms, Lexicon
from antecede.network.passage import Array, Passage
from antecede.network.progress import reported
from antecede.network.windows import Window, cut_windows

ENCODER_WEIGHTS = "encoder.safetensors"
_Result = TypeVar("_Result")


class Graph:
    def __init__(self, path: Path, weights: Mapping[str, Array] | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every input shape ever seen
        options.log_severity_level = 4  # failures reach us as exceptions
        if weights:
            values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
            options.add_external_initializers(list(weights), values)
        self._session = onnxruntime.InferenceSession(
            str(path),
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # the fused operator is seven times slower
        )

    def __call__(self, **inputs: Array) -> list[Array]:
        outputs: list[Array] = self._session.run(None, inputs)
        return outputs


class Network:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        try:
            self.window = int(self.manifest["window"])
            self.lexicon = Lexicon.read(folder)
            self._encoder = Graph(folder / "encoder.onnx", load_file(self._encoder_weights()))
            self.finder = Graph(folder / "finder.onnx")
            self.linker = Graph(folder / "linker.onnx")
        except (AntecedeError, MemoryError):
            raise
        except Exception as error:  # these libraries' errors have no common base
            raise ModelError(f"{folder} is damaged: {' '.join(str(error).split())}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.folder,)

    def _encoder_weights(self) -> Path:
        if "base" not in self.manifest:
            return self.folder / ENCODER_WEIGHTS
        from antecede.network.adapter import merged_weights

        return merged_weights(self.folder, self.manifest)

    @cached_property
    def parser(self) -> Graph:
        return Graph(self.folder / "parser.onnx")

    def encode(self, window: Window) -> Array:
        """[words, width]"""
        inputs = {"subwords": window.subwords[None], "shapes": window.shapes, "words": window.word_positions}
        return self._encoder(**inputs)[0]

    def map_windows(
        self, passage: Passage, forms: Forms, step: Callable[[slice, Array], _Result], threads: int | None
    ) -> list[_Result]:
        """Calls `step` with the words of each window and their states."""

        def run(window: Window) -> _Result:
            return step(window.words, self.encode(window))

        windows = list(cut_windows(passage, forms, self.lexicon, self.window))
        if threads == 1 or len(forms.subwords) <= self.window:
            return list(reported(map(run, windows), len(windows)))
        with ThreadPoolExecutor(threads or available_cores()) as pool:
            return list(reported(pool.map(run, windows), len(windows)))
