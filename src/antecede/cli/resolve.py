"""`antecede resolve`."""

import os
import sys
from functools import partial
from typing import Annotated

import typer

from antecede.cli import options
from antecede.cli.batch import Batch, Layout, names_folder
from antecede.cli.rendering import format_for, write_documents
from antecede.display.terminal import render_view

_TO_HELP = (
    "text (chains marked for reading), jsonl, json, html, conll, conllu, muc, e2e or penn.  "
    "[default: by --output's ending, else text on a terminal, else the input's format or jsonl]"
)


def resolve(
    inputs: options.Inputs = None,
    source_format: options.From = None,
    target_format: Annotated[str | None, typer.Option("--to", metavar="FORMAT", help=_TO_HELP)] = None,
    output: options.Output = None,
    resume: options.Resume = False,
    resolver: options.ResolverName = "fast",
    min_confidence: options.MinConfidence = 0.0,
    hints: options.Hints = None,
    explain: Annotated[bool, typer.Option("--explain", help="List each link with its reasons.")] = False,
    threads: options.Threads = None,
) -> None:
    """Find the entities in each document, with every mention of each."""
    on_terminal = output in (None, "-") and sys.stdout.isatty()
    target_format = target_format or format_for(output) or ("text" if on_terminal or explain else None)
    with Batch(
        inputs, source_format, resolver=resolver, threads=threads, min_confidence=min_confidence, hints=hints
    ) as batch:
        if target_format != "text":
            return write_documents(batch, target_format, output, resume)
        colour = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        one_text_each = batch.formats == {"text"} and (len(batch.sources) == 1 or names_folder(output))
        view = partial(render_view, colour=colour, explain=explain, title=not one_text_each)
        batch.write(view, output, resume=resume, layout=Layout(".txt"))
