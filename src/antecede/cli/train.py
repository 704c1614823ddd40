"""`antecede train fast` and `antecede train accurate`."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from antecede.cli import options
from antecede.cli.inputs import find_sources
from antecede.document import Document
from antecede.errors import InputError, MissingExtraError
from antecede.network.cores import available_cores


def neural(
    context: typer.Context,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write the model.")
    ],
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE", help="Your own labelled files or folders.")
    ] = None,
    data: Annotated[Path | None, typer.Option(metavar="FOLDER", help="The folder of public corpora.")] = None,
    init: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model to go on from.  [default: fast, with FILE]")
    ] = None,
    dev: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Labelled files to calibrate and score on.")
    ] = None,
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="A recipe in TOML.")] = None,
    teacher: Annotated[
        str, typer.Option(metavar="NAME", help="The model that labels plain text.")
    ] = "accurate",
    work: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where to keep checkpoints.  [default: OUTPUT.work]")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Overrides the recipe's seed.")] = None,
    device: Annotated[
        str | None, typer.Option(metavar="cpu|cuda", help="[default: cuda if there is one]")
    ] = None,
    source_format: options.From = None,
    threads: options.Threads = None,
) -> None:
    """Train a neural resolver. Run the same command again to resume."""
    if not (find_spec("torch") and find_spec("onnx")):
        raise MissingExtraError("train")
    from rich.console import Console
    from rich.progress import Progress

    from antecede.resolvers import model_folder
    from antecede.training.config import RECIPES, read_recipe
    from antecede.training.pipeline import Run
    from antecede.training.report import dev_scores
    from antecede.training.trainer import choose_device

    if files and not config:
        init = init or context.info_name
    if init and not files and not config:
        raise InputError("--init needs labelled files to train on")
    recipe = read_recipe(config or RECIPES / f"{'fine_tune' if init else context.info_name}.toml")
    device = choose_device(device)
    console = Console(stderr=True)
    with Progress(console=console, disable=not console.is_terminal) as progress:
        run = Run(
            recipe if seed is None else replace(recipe, seed=seed),
            output,
            work or Path(f"{output.absolute()}.work"),
            progress,
            model_folder(teacher),
            data,
            own=_read_all(files, source_format) if files else (),
            init=model_folder(init) if init else None,
            dev=_read_all(dev, source_format) if dev else (),
            threads=threads or (1 if device == "cuda" else available_cores()),
            device=device,
        )
        model = run.train()
    print(f"Wrote {output}. Use it with --resolver {output}")
    if run.dev:
        quantised, exact = dev_scores(model, output, run.dev, run.threads)
        print(f"CoNLL F1 on the development files: {quantised:.1f} ({exact:.1f} before quantisation)")


def _read_all(paths: list[Path], source_format: str | None) -> list[Document]:
    from antecede.formats import read_documents

    sources = find_sources(paths, source_format)
    return [document for source in sources for document in read_documents(source.name, source.format)]
