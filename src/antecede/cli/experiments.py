"""`antecede experiments`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Split(StrEnum):
    DEV = "dev"
    TEST = "test"


class Paper(StrEnum):
    GE = "ge"
    MORTON = "morton"


def experiments(
    data: Annotated[Path, typer.Argument(metavar="DATA", help="The data folder, which holds gum/.")],
    split: Annotated[Split, typer.Option(help="The documents to report on.")] = Split.TEST,
    only: Annotated[Paper | None, typer.Option(help="One paper's experiments.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw P(Hobbs distance) here.")] = None,
) -> None:
    """Redo the classic papers' experiments on GUM, and print the tables as Markdown."""
    from antecede.training.classic.experiments.ge import GeExperiments
    from antecede.training.classic.experiments.morton import morton_tables
    from antecede.training.classic.experiments.setting import read_splits

    splits = read_splits(data, split)
    if plot or only is not Paper.MORTON:
        ge = GeExperiments(splits)
        if plot:
            ge.plot(plot)
        for table in ge.tables() if only is not Paper.MORTON else ():
            print(table.markdown(), flush=True)
    if only is not Paper.GE:
        for table in morton_tables(splits):
            print(table.markdown(), flush=True)
