"""`antecede chunk`."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer

from antecede.cli import options
from antecede.cli.batch import Batch
from antecede.cli.messages import printable
from antecede.cli.records import (
    Target,
    Threshold,
    is_terminal,
    layout_of,
    record_line,
    target_for,
    threshold_option,
)
from antecede.document import Document


def chunk(
    inputs: options.Inputs = None,
    source_format: options.From = None,
    target: Annotated[
        Target | None,
        typer.Option("--to", help="[default: by --output's ending, else text on a terminal, else jsonl]"),
    ] = None,
    output: options.Output = None,
    resume: options.Resume = False,
    size: Annotated[int, typer.Option(metavar="N", min=1, help="The most characters in a chunk.")] = 1000,
    resolver: options.ResolverName = "fast",
    min_confidence: Threshold = None,
    hints: options.Hints = None,
    threads: options.Threads = None,
) -> None:
    """Split each document into chunks that say who they are about, for retrieval."""
    settings = {"size": size, **threshold_option(min_confidence)}
    target = target or target_for(output) or (Target.text if is_terminal(output) else Target.jsonl)
    layout = layout_of(target)
    if join := layout.join:  # a document gives many records
        layout = replace(
            layout, join=lambda pieces: join(f"{line}\n" for each in pieces for line in each.splitlines())
        )
    with Batch(inputs, source_format, resolver=resolver, threads=threads, hints=hints) as batch:
        render = partial(_as_text if target == Target.text else _as_records, settings)
        batch.write(render, output, resume=resume, layout=layout)


def _as_text(settings: dict[str, Any], document: Document) -> str:
    from antecede import rewriting

    name = "" if document.id is None else f"{document.id} "
    chunks = rewriting.chunk(document, **settings)
    return printable("".join(f"[{name}{each.start}-{each.end}]\n{each.text}\n\n" for each in chunks))


def _as_records(settings: dict[str, Any], document: Document) -> str:
    from antecede import rewriting

    records = (
        {
            "id": document.id,
            "chunk": number,
            "text": each.text,
            "start": each.start,
            "end": each.end,
            "entities": each.entities,
            "edits": [edit.as_record() for edit in each.edits],
        }
        for number, each in enumerate(rewriting.chunk(document, **settings))
    )
    return "".join(record_line(record, document.extra) for record in records)
