"""Runs one stage of training, with checkpoints to resume from."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from random import Random
from threading import Lock

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from antecede.errors import InputError
from antecede.training.augment import Names, augment
from antecede.training.config import Recipe, Stage
from antecede.training.encoder import load_parameters
from antecede.training.model import LossWeights, Model
from antecede.training.plan import Batch
from antecede.training.pruning import prune

_SECONDS_BETWEEN_CHECKPOINTS = 120
_PRUNING_ROUNDS, _PRUNING_BATCHES = 3, 32
_Gradients = Mapping[str, Tensor | None]
_LOSS_WEIGHTS = asdict(LossWeights())


def learnt_tensors(model: Model) -> dict[str, Tensor]:
    return {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}


class Trainer:
    """Each thread takes its own batch and updates the shared weights, which keeps every core busy.

    Only a run on one thread repeats bit for bit.
    """

    def __init__(
        self,
        model: Model,
        recipe: Recipe,
        stage: Stage,
        names: Names,
        checkpoint: Path,
        batches: Sequence[Batch],
    ) -> None:
        self._model, self._recipe, self._stage, self._names = model, recipe, stage, names
        self._checkpoint, self._batches = checkpoint, batches
        self._device = next(model.parameters()).device.type
        model.encoder.subwords.requires_grad_(stage.subword_rate > 0)
        model.train()
        model.encoder.dropout = stage.encoder_dropout
        torch.set_num_threads(1)
        # The default of 1,024 kernels is too few once pruning has given each layer sizes of its own.
        os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "4096")
        saved = load_file(checkpoint) if checkpoint.exists() else {}
        load_parameters(model, saved)
        if stage.keep < 1 and not saved:
            self._prune()
        # Autograd doesn't see writes through .data, so a step can't abort another thread's backward pass.
        self._values = {name: parameter.data for name, parameter in learnt_tensors(model).items()}
        rates = {name: _peak_rate(name, stage) for name in self._values}
        groups = [
            {"params": [value for name, value in self._values.items() if rates[name] == rate], "peak": rate}
            for rate in sorted(set(rates.values()))
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
        self._lock = Lock()
        self._losses: dict[str, float] = {}  # running means, for each 100 words
        self._saved_at = time.monotonic()
        self.step = 0
        if saved:
            self._restore(saved)

    def run(self, threads: int, report: Callable[[str], None]) -> None:
        batches = self._batches

        def learn(number: int) -> None:
            gradients, losses = self._gradients(batches[number], Random(f"{self._recipe.seed} {number}"))
            with self._lock:
                self._update(gradients, len(batches))
                for name, loss in losses.items():
                    self._losses[name] = 0.02 * loss + 0.98 * self._losses.get(name, loss)
                report(" ".join(f"{name} {loss:.2f}" for name, loss in self._losses.items()))
                if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                    self._save()

        with ThreadPoolExecutor(threads) as pool:
            for _ in pool.map(learn, range(self.step, len(batches))):
                pass
        self._save()

    def _prune(self) -> None:
        """In rounds, since what looked spare may be needed once its like has gone."""
        random = Random(self._recipe.seed)
        for _ in range(_PRUNING_ROUNDS):
            sample = random.choices(self._batches, k=min(len(self._batches), _PRUNING_BATCHES))
            gradients = (self._gradients(batch, random)[0] for batch in sample)
            prune(self._model.encoder, gradients, self._stage.keep ** (1 / _PRUNING_ROUNDS))

    def _gradients(self, batch: Batch, random: Random) -> tuple[_Gradients, dict[str, float]]:
        examples = [augment(example, self._names, random) for example in batch.examples()]
        window = random.randint(*self._recipe.training_windows)
        with torch.autocast(self._device, torch.bfloat16, enabled=has_bfloat16(self._device)):
            losses = self._model.losses(examples, window, self._stage)
        total = torch.stack([_LOSS_WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
        scale = self._stage.boost.get(batch.corpus, 1) / self._stage.batch_words
        parameters = learnt_tensors(self._model)
        values = torch.autograd.grad(total * scale, list(parameters.values()), allow_unused=True)
        gradients = dict(zip(parameters, values, strict=True))
        words = sum(map(len, examples))
        fully_marked = not examples[0].scheme
        return gradients, {name: 100 * loss.item() / words for name, loss in losses.items() if fully_marked}

    def _update(self, gradients: _Gradients, steps: int) -> None:
        for name, gradient in gradients.items():
            self._values[name].grad = None if gradient is None else gradient.contiguous()
        torch.nn.utils.clip_grad_norm_(self._values.values(), 1.0, foreach=True)
        self.step += 1
        progress, warm_up = self.step / (steps + 1), self._stage.warm_up
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * min(progress / warm_up, (1 - progress) / (1 - warm_up))
        self._optimiser.step()

    def _save(self) -> None:
        tensors = {"step": torch.tensor(self.step), "random": torch.get_rng_state(), **self._values}
        for name, value in self._values.items():
            tensors |= {f"{name}/{key}": state for key, state in self._optimiser.state.get(value, {}).items()}
        partial = self._checkpoint.with_suffix(".partial")
        save_file(tensors, partial)
        partial.replace(self._checkpoint)
        self._saved_at = time.monotonic()

    def _restore(self, tensors: Mapping[str, Tensor]) -> None:
        self.step = int(tensors["step"])
        torch.set_rng_state(tensors["random"])
        for key, tensor in tensors.items():
            name, _, state = key.partition("/")
            if state:
                self._optimiser.state[self._values[name]][state] = tensor.to(self._device, copy=True)


def _peak_rate(name: str, stage: Stage) -> float:
    if name.startswith("encoder.subwords"):
        return stage.subword_rate
    return stage.encoder_rate if name.startswith("encoder.") and "shapes" not in name else stage.head_rate


def choose_device(wanted: str | None) -> str:
    devices = ("cuda", "cpu") if torch.cuda.is_available() else ("cpu",)
    if wanted not in (None, *devices):
        raise InputError(f"there is no device {wanted!r} here: choose {' or '.join(devices)}")
    return wanted or devices[0]


def has_bfloat16(device: str) -> bool:
    """Whether the hardware has it. Emulated, it is slower than float32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
