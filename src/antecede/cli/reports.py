"""What `score` and `evaluate` share: their options, their inputs and their tables."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from antecede.cli.inputs import Source, find_sources, protect
from antecede.cli.messages import printable
from antecede.cli.outputs import is_stream, write_file, write_stream
from antecede.errors import InputError

if TYPE_CHECKING:
    from antecede.document import Document
    from antecede.evaluation import Evaluation
    from antecede.evaluation.corpus import Accuracy
    from antecede.scoring import Report

Match = Annotated[
    Literal["exact", "head", "partial", "min"],
    typer.Option(
        "--match",
        help="When two mentions count as one: the same span; the same head; or inside the key's span "
        "and covering its head (partial) or its MUC MIN (min).",
    ),
]
Singletons = Annotated[
    bool, typer.Option("--singletons/--no-singletons", help="Count entities of one mention.")
]
PerDocument = Annotated[bool, typer.Option("--per-document", help="Give each document's scores too.")]
To = Annotated[
    Literal["text", "json", "html"] | None,
    typer.Option(
        "--to", help="html shows the errors in the text.  [default: by --output's ending, else text]"
    ),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")]


def target_for(target: str | None, output: Path | None) -> str:
    from antecede.cli.rendering import format_for

    by_ending = format_for(str(output)) if output else None
    return target or (by_ending if by_ending in ("json", "html") else None) or "text"


def annotated_sources(path: Path, source_format: str | None) -> list[Source]:
    """Plain text in a folder is passed over, as a corpus's README would be."""
    sources = [
        _declared(each)
        for each in find_sources([path], source_format)
        if each.format != "text" or not each.folder
    ]
    if not sources:
        raise InputError("no annotated file is here", str(path))
    return sources


def _declared(source: Source) -> Source:
    """Keys and responses often end in .key or .txt, but both CoNLL formats name themselves in line 1."""
    from antecede.formats import read_lines

    if source.format != "text":
        return source
    opening = next(read_lines(source.path), "") if source.path and not is_stream(source.path) else ""
    if header := re.match(r"#\s*(?:(begin document)|newdoc|sent_id|global\.)", opening):
        return replace(source, format="conll" if header[1] else "conllu")
    raise InputError("its ending names no annotated format: give one with --from", source.name)


def read_annotated(sources: Sequence[Source]) -> list[Document]:
    from antecede.formats import read_documents

    documents = [document for source in sources for document in read_documents(source.name, source.format)]
    if not documents:
        raise InputError("no annotated document is here", str(sources[0].folder or sources[0].name))
    return documents


def require_entities(keys: Sequence[Document], source: object) -> None:
    if not any(key.entities or "entities" in key.extra for key in keys):
        raise InputError("the key has no entities to score against", str(source))


def deliver(pieces: Iterable[str], output: Path | None, inputs: Iterable[Source]) -> None:
    protect(inputs, [output])
    write_file(output, pieces) if output else write_stream(None, pieces)


def as_json(record: Mapping[str, Any]) -> list[str]:
    return [json.dumps(record, indent=2), "\n"]


def as_text(blocks: Iterable[str]) -> list[str]:
    return [printable("\n\n".join(blocks)), "\n"]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [
        header,
        *([f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows),
    ]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return "\n".join(
        "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in cells
    )


def score_tables(report: Report, per_document: bool) -> Iterator[str]:
    from antecede.scoring.scores import TITLES

    total = report.total
    yield f"Documents: {len(report.documents):,}\nSettings: {report.settings}"
    if per_document:
        rows = (
            [name, *(scores[metric].f1 for metric in TITLES), scores.conll]
            for name, scores in report.documents
        )
        yield table(["F1 by document", *TITLES.values(), "CoNLL"], rows)
    figures: list[Sequence[object]] = [[title, *total[metric]] for metric, title in TITLES.items()]
    yield table(["Metric", "Recall", "Precision", "F1"], [*figures, ["CoNLL", "", "", total.conll]])


def _accuracy_table(title: str, rows: Mapping[str, Accuracy]) -> str:
    cells = ([name, each.total, each.right, each.percent] for name, each in rows.items() if each.total)
    return table([title, "Pronouns", "Right", "Accuracy"], cells)


def evaluation_tables(evaluation: Evaluation, per_document: bool) -> Iterator[str]:
    from antecede.evaluation.corpus import ERROR_TITLES

    yield from score_tables(evaluation.report, per_document)
    if evaluation.genres:
        genres = ([genre, len(each.documents), each.total.conll] for genre, each in evaluation.genres.items())
        yield table(["Genre", "Documents", "CoNLL"], genres)
    if evaluation.pronouns.total:
        yield _accuracy_table("Pronoun", {"(all)": evaluation.pronouns, **evaluation.by_pronoun})
        yield _accuracy_table("Sentences back", evaluation.by_distance)
    if calibration := evaluation.calibration:
        bins = table(
            ["Confidence", "Links", "Right"], ([b.confidence, b.links, b.accuracy] for b in calibration.bins)
        )
        yield f"Calibration error: {calibration.error:.3f} over {calibration.links:,} links\n{bins}"
    for kind, errors in evaluation.errors.items():
        examples = (f"  {each.document}@{each.start}: {each.text}" for each in errors.examples)
        yield "\n".join([f"{ERROR_TITLES[kind]}: {errors.count:,}", *examples])
