"""`antecede index`."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import antecede
from antecede.cli import options
from antecede.cli.batch import Batch
from antecede.cli.messages import complain
from antecede.document import Document
from antecede.errors import InputError

if TYPE_CHECKING:
    from antecede.qa import Index


def index(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="INDEX", help="The index to make or update.")
    ],
    inputs: options.Inputs = None,
    source_format: options.From = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Take this document out. May be repeated.")
    ] = None,
    resolver: options.ResolverName = "fast",
    hints: options.Hints = None,
    threads: options.Threads = None,
) -> None:
    """Add documents to an index for `ask`. One that is there already is replaced if it has changed."""
    from antecede.qa import Index

    if remove:
        with Index(output) as opened:
            _remove(opened, remove, str(output))
        if not inputs:
            return
    with (
        Batch(inputs, source_format, resolver=resolver, threads=threads, hints=hints) as batch,
        Index(output, create=True) as opened,
    ):
        _add(opened, batch, repr((antecede.__version__, resolver, hints and hints.read_bytes())))


def _remove(opened: "Index", names: list[str], source: str) -> None:
    ids = opened.ids()
    if missing := set(names).difference(map(str, ids)):
        raise InputError(f"no document has the id {min(missing)!r}, so nothing was removed", source)
    removed = sum(opened.remove(id) for id in ids if str(id) in names)
    print(f"{removed} removed", file=sys.stderr)


def _add(opened: "Index", batch: Batch, settings: str) -> None:
    from antecede.qa.entries import digest_of, key_of, prepare

    stored = opened.digests()
    seen: dict[str, str] = {}
    clashes = []

    def is_needed(document: Document) -> bool:
        key, digest = key_of(document), digest_of(document, settings)
        if key not in seen:
            seen[key] = digest
            return stored.get(key) != digest
        if seen[key] != digest:
            complain(f"two documents have the id {key}: only the first is indexed")
            clashes.append(key)
        return False

    written = opened.add_entries(batch.results(partial(prepare, settings=settings), is_needed))
    batch.failures += len(clashes)
    if sys.stderr.isatty():
        unchanged = sum(stored.get(key) == digest for key, digest in seen.items())
        print(f"{written} indexed, {unchanged} unchanged", file=sys.stderr)
