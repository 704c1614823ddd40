"""What `rewrite`, `chunk` and `ask` share: their output is text, or JSON records that are not documents."""

import sys
from collections.abc import Mapping
from enum import StrEnum
from functools import partial
from typing import Annotated, Any

import typer

from antecede.cli.batch import Layout
from antecede.cli.rendering import format_for


class Target(StrEnum):
    text = "text"
    jsonl = "jsonl"
    json = "json"


Threshold = Annotated[
    float | None,
    typer.Option(
        "--min-confidence",
        metavar="P",
        min=0,
        max=1,
        help="Put a name in only where it is at least this sure.  [default: the tuned value]",
    ),
]


def threshold_option(min_confidence: float | None) -> dict[str, float]:
    return {} if min_confidence is None else {"min_confidence": min_confidence}


def target_for(output: str | None) -> Target | None:
    return Target.__members__.get(format_for(output) or "")


def is_terminal(output: str | None) -> bool:
    return output in (None, "-") and sys.stdout.isatty()


def layout_of(target: Target) -> Layout:
    from antecede.formats import join_rendered

    if target == Target.json:
        return Layout(".json", partial(join_rendered, format="json"))
    return Layout(".txt" if target == Target.text else ".jsonl")


def record_line(own: dict[str, Any], passed_through: Mapping[str, Any]) -> str:
    """A key of the user's that clashes with one of ours is kept as `input_KEY`."""
    from antecede.formats import FORMAT_VERSION, dump_record

    theirs = {f"input_{key}" if key in own else key: value for key, value in passed_through.items()}
    return dump_record(own | theirs | {"antecede_format": FORMAT_VERSION})
