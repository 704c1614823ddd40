"""Writing whole documents in any format, for `resolve` and `convert`."""

from functools import partial

from antecede.cli.batch import Batch, Layout, names_folder
from antecede.errors import InputError


def format_for(output: str | None) -> str | None:
    """The format that an output file's ending asks for."""
    from antecede.formats import format_of

    if output is None or names_folder(output):
        return None
    return "html" if output.lower().removesuffix(".gz").endswith((".html", ".htm")) else format_of(output)


def write_documents(batch: Batch, target: str | None, output: str | None, resume: bool = False) -> None:
    """With no format named, an annotated file keeps its own, and anything else becomes JSON Lines."""
    from antecede.formats import FORMATS, join_rendered, render

    kept = batch.formats - {"text", "trec"} if len(batch.formats) == 1 else set()
    target = target or format_for(output) or next(iter(kept), "jsonl")
    if target == "html":
        from antecede.display.html import join_page, render_document

        return batch.write(render_document, output, resume=resume, layout=Layout(".html", join_page))
    if target not in FORMATS:
        raise InputError(f"--to takes {', '.join(FORMATS)} or html, not {target!r}")
    entry = FORMATS[target]
    join = partial(join_rendered, format=target) if entry.opening or entry.between else None
    batch.write(partial(render, format=target), output, resume=resume, layout=Layout(entry.endings[0], join))
