"""From a recipe and its data to a model folder, in one run that can be stopped and resumed."""

import hashlib
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import torch
from rich.progress import Progress

from antecede.document import Document
from antecede.errors import InputError
from antecede.formats import read_documents
from antecede.network.adapter import checksum
from antecede.network.files import MANIFEST, read_manifest
from antecede.network.hub import fetch, published_encoder
from antecede.network.lexicon import Lexicon
from antecede.network.passage import Passage, read_passage
from antecede.training.augment import Names, collect_names
from antecede.training.calibration import calibrate
from antecede.training.classic.genders import gendered_given_names
from antecede.training.config import Recipe, Stage
from antecede.training.corpora import PARTLY_MARKED
from antecede.training.encoder import Adapted, Encoder
from antecede.training.example import UNKNOWN, Example, from_spans
from antecede.training.export import export, read_model
from antecede.training.generated import generated_examples
from antecede.training.gum import Gum, read_gum
from antecede.training.heads import Parser
from antecede.training.model import Model
from antecede.training.plan import plan_stage
from antecede.training.puzzles import make_puzzles
from antecede.training.teacher import model_labelled
from antecede.training.trainer import Trainer, has_bfloat16
from antecede.training.unlabelled import unlabelled_texts

_OWN, _GENERATED, _MODEL_LABELLED, _PUZZLES = "own", "generated", "model_labelled", "puzzles"


@dataclass
class Run:
    recipe: Recipe
    output: Path
    work: Path  # for checkpoints and the teacher's labels
    progress: Progress
    teacher: Path
    data: Path | None = None
    own: Sequence[Document] = ()
    init: Path | None = None
    dev: Sequence[Document] = ()
    threads: int = 1
    device: str = "cpu"

    def __post_init__(self) -> None:
        self._corpora: dict[str, list[Example]] = {}

    def train(self) -> Model:
        if self.output.exists() and not (self.output / MANIFEST).exists() and os.listdir(self.output):
            raise InputError("it holds other files, so choose another --output", str(self.output))
        torch.manual_seed(self.recipe.seed)
        gold = self._gold()
        if not any((example.labels["entity"] != UNKNOWN).any() for example in gold):
            raise InputError("there is nothing to learn from: the files mark no entities")
        model = (read_model(self.init) if self.init else self._new_model()).to(self.device)
        if has_bfloat16(self.device):
            _halve_frozen_layers(model)

        self.work.mkdir(parents=True, exist_ok=True)
        for stage, checkpoint in self.checkpoints():
            corpora = {name: self._corpus(name) for name in stage.passes}
            batches = plan_stage(stage, corpora, Random(f"{self.recipe.seed} {stage.name}"))
            trainer = Trainer(model, self.recipe, stage, self._people, checkpoint, batches)
            trainer.run(self.threads, self._reporter(stage.name, len(batches), trainer.step))
        self._write(model, Random(0).sample(gold, min(24, len(gold))))
        return model

    def checkpoints(self) -> list[tuple[Stage, Path]]:
        """Each is named after all that led to it, so new settings or files never resume a stale one."""
        history = hashlib.sha256()
        network = replace(
            self.recipe, stages=(), window=0, screening=False, smoothed=(), unlabelled_words={}, puzzles={}
        )
        history.update(repr((network, self.init and checksum(self.init / "linker.onnx"))).encode())
        for document in self.own:
            history.update(ascii((document.text, document.entities)).encode())
        paths = []
        for stage in self.recipe.stages:
            history.update(repr(stage).encode())
            if {_MODEL_LABELLED, _PUZZLES} & stage.passes.keys():
                sources = self.recipe.unlabelled_words, self.recipe.puzzles
                history.update(repr((sources, checksum(self.teacher / "linker.onnx"))).encode())
            paths.append((stage, self.work / f"{stage.name}-{history.hexdigest()[:12]}.safetensors"))
        return paths

    def _reporter(self, name: str, total: int, done: int = 0) -> Callable[[str], None]:
        """Moves a progress bar on by one at each call or, where there is no terminal, logs every 2%."""
        task = self.progress.add_task(name, total=total, completed=done)
        steps = count(done + 1)

        def report(detail: str) -> None:
            self.progress.update(task, advance=1, description=f"{name} {detail}")
            if self.progress.disable and (step := next(steps)) % (total // 50 + 1) == 0:
                self.progress.console.out(f"{name} {step}/{total} {detail}")

        return report

    @cached_property
    def _gum(self) -> Gum:
        return read_gum(self._data())

    @cached_property
    def _given_names(self) -> Mapping[str, str]:
        if self.init:
            return Lexicon.read(self.init).given_names
        return gendered_given_names(self._data() / "gender") if self.recipe.given_names else {}

    @cached_property
    def _people(self) -> Names:
        return collect_names(self._gold(), self._given_names)

    def _gold(self) -> list[Example]:
        names = {name for stage in self.recipe.stages for name in stage.passes}
        names -= {_GENERATED, _MODEL_LABELLED, _PUZZLES}
        return [example for name in sorted(names) for example in self._corpus(name)]

    def _data(self) -> Path:
        if self.data is None:
            raise InputError("this recipe trains on the public corpora: name their folder with --data")
        return self.data

    def _corpus(self, name: str) -> list[Example]:
        if name not in self._corpora:
            self._corpora[name] = [example for example in self._read_corpus(name) if len(example)]
        return self._corpora[name]

    def _read_corpus(self, name: str) -> list[Example]:
        if name == _OWN:
            return [from_spans(document, scheme=0) for document in self.own]
        if name == _GENERATED:
            return generated_examples(self.recipe.seed)
        if name == "ontogum":
            return self._gum.examples
        if name in PARTLY_MARKED:
            return PARTLY_MARKED[name](self._data())
        if name == _MODEL_LABELLED:
            return [example for examples in self._plain_text.values() for example in examples]
        if name == _PUZZLES:
            random, passages = Random(self.recipe.seed), []
            for source, wanted in self.recipe.puzzles.items():
                passages += make_puzzles(self._plain_text[source], wanted, self._people, random)
            return self._labelled(_PUZZLES, passages)
        known = ", ".join((_OWN, "ontogum", *PARTLY_MARKED, _GENERATED, _MODEL_LABELLED, _PUZZLES))
        raise InputError(f"the recipe names a corpus {name!r}: choose from {known}")

    @cached_property
    def _plain_text(self) -> dict[str, list[Example]]:
        """The model-labelled examples of each source."""
        examples = {}
        for source, words in self.recipe.unlabelled_words.items():
            texts = unlabelled_texts(self._data(), source, words, self.recipe.seed)
            examples[source] = self._labelled(source, [read_passage(Document(text)) for text in texts])
        return examples

    def _labelled(self, name: str, passages: Sequence[Passage]) -> list[Example]:
        report = self._reporter(f"labelling {name}", len(passages))
        return model_labelled(self.teacher, passages, self.work / "model-labelled", self.threads, report)

    def _new_model(self) -> Model:
        recipe = self.recipe
        if not recipe.base:
            raise InputError("the recipe names no `base` encoder, and there is no --init")
        shape, weights = published_encoder(recipe.base, recipe.revision)
        encoder = Encoder(shape, recipe.rank, recipe.frozen_layers)
        encoder.load_arrays(weights)
        lexicon = Lexicon(fetch(recipe.base, recipe.revision, "tokenizer.json"), self._given_names)
        parser = (
            Parser(shape.width, len(self._gum.tags), len(self._gum.constituents)) if recipe.parser else None
        )
        return Model(encoder, lexicon, recipe.width, recipe.pair_width, parser)

    def _write(self, model: Model, samples: Sequence[Example]) -> None:
        if self.data and not self.dev:
            self.dev = list(read_documents(self.data / "gum/raw/dev.jsonl"))
        notes: dict[str, Any] = {}
        if model.parser is not None:
            notes = {"tags": self._gum.tags, "constituents": self._gum.constituents}
        if self.init and not self.dev:
            notes["calibration"] = read_manifest(self.init).get("calibration", {})
        staging = self.work / "model"
        shutil.rmtree(staging, ignore_errors=True)
        export(model, self.recipe, samples, staging, notes)
        if self.dev:
            calibrate(staging, self.dev, self.threads)
        # Without its manifest, a folder that is half replaced can't be mistaken for a model.
        self.output.mkdir(parents=True, exist_ok=True)
        (self.output / MANIFEST).write_text("")
        for file in sorted(staging.iterdir(), key=lambda file: file.name == MANIFEST):
            shutil.copyfile(file, self.output / file.name)


def _halve_frozen_layers(model: Model) -> None:
    """Autocast would otherwise convert each frozen matrix to bfloat16 again at every step."""
    for module in model.modules():
        if isinstance(module, torch.nn.Linear | Adapted) and not module.weight.requires_grad:
            module.weight.data = module.weight.data.bfloat16()
