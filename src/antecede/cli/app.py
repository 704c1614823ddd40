"""The table of commands. Each module here imports its heavy libraries only when its command runs."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from antecede import __version__
from antecede.cli import (
    ask,
    chunk,
    convert,
    evaluate,
    experiments,
    index,
    resolve,
    rewrite,
    score,
    train_classic,
)
from antecede.cli.messages import complain, show_warnings_as_lines
from antecede.cli.train import neural
from antecede.errors import AntecedeError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
train = typer.Typer(help="Train a resolver on labelled files.", no_args_is_help=True)

app.command()(resolve.resolve)
app.command()(rewrite.rewrite)
app.command()(chunk.chunk)
app.command()(convert.convert)
app.command()(score.score)
app.command()(evaluate.evaluate)
app.command()(index.index)
app.command()(ask.ask)
train.command("fast")(neural)
train.command("accurate")(neural)
app.command()(experiments.experiments)
train.command()(train_classic.morton)
train.command()(train_classic.ge)
train.command()(train_classic.hobbs)
app.add_typer(train, name="train")


def _show_version(wanted: bool) -> None:
    if wanted:
        print("antecede", __version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Find what each pronoun, name and description in an English text refers to."""


def run(arguments: Sequence[str]) -> int:
    """Run one command and give its exit status. What a user can act on becomes one line."""
    show_warnings_as_lines()
    try:
        try:
            app(list(arguments), prog_name="antecede")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(bool(stop.code))
    except (AntecedeError, OSError) as error:
        if not isinstance(error, BrokenPipeError):
            complain(error)
        _drop_unwritable_output()
        return 1
    except MemoryError:
        complain("out of memory")
        return 1
    return 0


def _drop_unwritable_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again on exit, and print a traceback
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
