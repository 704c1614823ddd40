"""The documents that the experiments use, and the tables that they give."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from antecede.document import Document
from antecede.formats import read_documents
from antecede.training.classic.corpus import parsed, read_ids


class Splits(NamedTuple):
    train: list[Document]
    dev: list[Document]
    report: list[Document]


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | float]]

    def markdown(self) -> str:
        cells = [
            [f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row] for row in self.rows
        ]
        lines = ("| " + " | ".join(row) + " |" for row in (self.header, ["---"] * len(self.header), *cells))
        return "\n".join((f"### {self.title}", "", *lines, ""))


def read_splits(data: Path, report: str) -> Splits:
    gum = data / "gum"

    def read(split: str) -> list[Document]:
        paths = (gum / "full" / f"{name}.conllu" for name in read_ids(gum / f"{split}.ids"))
        return list(parsed((each for path in paths for each in read_documents(path)), gum / "trees", None))

    train, dev = read("train"), read("dev")
    return Splits(train, dev, dev if report == "dev" else read(report))


def percent(flags: Sequence[bool]) -> float:
    return 100 * sum(flags) / max(len(flags), 1)
