"""One self-contained page that shows documents with their entities, links and errors."""

import base64
import hashlib
import html
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from antecede.display.html.marks import blocks
from antecede.display.html.view import View
from antecede.document import Document
from antecede.scoring import Settings, pair_documents

__all__ = ["join_page", "render_document", "render_frame", "render_page"]

_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


@cache
def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


@cache
def _templates() -> Any:
    from jinja2 import Environment

    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(_asset("page.html.jinja")).module


def _digest(name: str) -> str:
    return base64.b64encode(hashlib.sha256(_asset(name).encode()).digest()).decode()


def render_document(document: Document, key: Document | None = None, settings: Settings | None = None) -> str:
    """One section of a page. A key must have the document's text."""
    view = View(document, key, settings or Settings())
    return _UNWRITABLE.sub("\ufffd", str(_templates().section(view, blocks(document.text, view.marks))))


def join_page(sections: Iterable[str]) -> Iterator[str]:
    """The page's policy lets only our own style and script run, and lets nothing be fetched."""
    yield str(
        _templates().opening(_asset("page.css"), _digest("page.css"), _asset("page.js"), _digest("page.js"))
    )
    yield from sections
    yield "</body>\n</html>\n"


def render_page(
    documents: Iterable[Document], keys: Iterable[Document] | None = None, settings: Settings | None = None
) -> str:
    """With keys, the page marks the documents' errors."""
    if keys is None:
        return "".join(join_page(map(render_document, documents)))
    return "".join(
        join_page(render_document(other, key, settings) for key, other in pair_documents(keys, documents))
    )


def render_frame(document: Document) -> str:
    """The page in a frame of its own, so that a notebook's styles and scripts and ours stay apart."""
    lines = len(document.text) // 60 + document.text.count("\n", 0, 3000)
    height = min(640, max(340, 150 + 36 * lines))
    return (
        f'<iframe title="Coreference" sandbox="allow-scripts" style="width:100%;height:{height}px;border:0" '
        f'srcdoc="{html.escape(render_page([document]))}"></iframe>'
    )
