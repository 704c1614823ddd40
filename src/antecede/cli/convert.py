"""`antecede convert`."""

from typing import Annotated

import typer

from antecede.cli import options
from antecede.cli.batch import Batch
from antecede.cli.rendering import format_for, write_documents
from antecede.errors import InputError

_TO_HELP = "conll, conllu, muc, e2e, penn, json, jsonl, text or html.  [default: by --output's ending]"


def convert(
    inputs: options.Inputs = None,
    source_format: options.From = None,
    target_format: Annotated[str | None, typer.Option("--to", metavar="FORMAT", help=_TO_HELP)] = None,
    output: options.Output = None,
    resume: options.Resume = False,
    threads: options.Threads = None,
) -> None:
    """Write annotated files in another format."""
    if not (target_format or format_for(output)):
        raise InputError("name the format to write with --to, or with the ending of --output")
    with Batch(inputs, source_format, threads=threads) as batch:
        write_documents(batch, target_format, output, resume)
