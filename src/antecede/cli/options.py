"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Inputs = Annotated[
    list[Path] | None,
    typer.Argument(metavar="INPUT", help="Files or folders. With none, or with -, standard input."),
]
From = Annotated[
    str | None,
    typer.Option("--from", metavar="FORMAT", help="The input's format, if its ending doesn't tell."),
]
Output = Annotated[
    str | None,
    typer.Option(
        "--output",
        "-o",
        metavar="PATH",
        help="Write to this file, or to this folder (end it with /) with one file for each input.",
    ),
]
Resume = Annotated[bool, typer.Option("--resume", help="Carry on with an --output that was interrupted.")]
ResolverName = Annotated[
    str,
    typer.Option(
        "--resolver", "-r", metavar="NAME", help="fast, accurate, morton, ge, hobbs, or a model's folder."
    ),
]
Threads = Annotated[
    int | None, typer.Option("--threads", metavar="N", min=1, help="How many cores to use.  [default: all]")
]
MinConfidence = Annotated[
    float,
    typer.Option("--min-confidence", metavar="P", min=0, max=1, help="Drop links less sure than this."),
]
Hints = Annotated[
    Path | None,
    typer.Option("--hints", metavar="FILE", help="A JSON list of known entities: name, aliases, pronouns."),
]
