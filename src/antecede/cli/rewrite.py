"""`antecede rewrite`."""

from enum import StrEnum
from functools import partial
from typing import Annotated, Any

import typer

from antecede.cli import options
from antecede.cli.batch import Batch, names_folder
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


class Style(StrEnum):
    REPLACE = "replace"
    MORTON = "morton"


def rewrite(
    inputs: options.Inputs = None,
    source_format: options.From = None,
    target: Annotated[
        Target | None,
        typer.Option(
            "--to", help="[default: by --output's ending, else text for one plain text, else jsonl]"
        ),
    ] = None,
    output: options.Output = None,
    resume: options.Resume = False,
    descriptions: Annotated[
        bool, typer.Option("--descriptions", help='Replace descriptions, such as "the firm", too.')
    ] = False,
    first_only: Annotated[
        bool, typer.Option("--first-only", help="Replace only the first pronoun of each sentence.")
    ] = False,
    style: Annotated[
        Style, typer.Option(help='morton keeps the pronoun: "his (Beethoven\'s)".')
    ] = Style.REPLACE,
    resolver: options.ResolverName = "fast",
    min_confidence: Threshold = None,
    hints: options.Hints = None,
    threads: options.Threads = None,
) -> None:
    """Replace each pronoun with the name of what it refers to."""
    settings: dict[str, Any] = {"descriptions": descriptions, "first_only": first_only, "style": style.value}
    settings |= threshold_option(min_confidence)
    with Batch(inputs, source_format, resolver=resolver, threads=threads, hints=hints) as batch:
        one_text_each = batch.formats == {"text"} and (len(batch.sources) == 1 or names_folder(output))
        target = target or target_for(output) or (Target.text if one_text_each else Target.jsonl)
        if target == Target.text:
            render = partial(_as_text, settings, exact=one_text_each, on_terminal=is_terminal(output))
        else:
            render = partial(_as_record, settings)
        batch.write(render, output, resume=resume, layout=layout_of(target))


def _as_text(settings: dict[str, Any], document: Document, exact: bool, on_terminal: bool) -> str:
    text = document.rewrite(**settings).text
    if (on_terminal or not exact) and not text.endswith("\n"):
        text += "\n"
    return printable(text) if on_terminal else text


def _as_record(settings: dict[str, Any], document: Document) -> str:
    rewritten = document.rewrite(**settings)
    edits = [edit.as_record() for edit in rewritten.edits]
    return record_line({"id": document.id, "text": rewritten.text, "edits": edits}, document.extra)
