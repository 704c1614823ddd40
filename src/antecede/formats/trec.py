"""The SGML of TREC's document collections. It holds no coreference."""

import html
import re

from antecede.document import Document
from antecede.formats.chunks import Chunk

_NUMBER = re.compile(r"<DOCNO>\s*([^<]*?)\s*</DOCNO>", re.IGNORECASE)
_SECTION = re.compile(r"<(HEADLINE|HEAD|HL|TI|TITLE|LP|LEADPARA|TEXT|GRAPHIC)\b[^<>]*>", re.IGNORECASE)
_BREAK = re.compile(r"\s*(?:</?P>\s*)+", re.IGNORECASE)
_MARKUP = re.compile(r"<!--[^<>]*-->|</?[A-Za-z][^<>]*>")
_OWN_ENTITIES = {"&hyph;": "-", "&blank;": " ", "&equals;": "="}


def parse(chunk: Chunk) -> Document:
    """The text is the headlines and bodies, with a blank line between sections and between paragraphs."""
    number = _NUMBER.search(chunk.content)
    if not number or not number[1]:
        raise chunk.error("a <DOC> needs a <DOCNO>")
    sections, position = [], 0
    while opening := _SECTION.search(chunk.content, position):
        closing = re.compile(f"</{opening[1]}>", re.IGNORECASE).search(chunk.content, opening.end())
        if closing is None:
            raise chunk.error(
                f"<{opening[1]}> is never closed", chunk.content.count("\n", 0, opening.start())
            )
        position = closing.end()
        text = _MARKUP.sub("", _BREAK.sub("\n\n", chunk.content[opening.end() : closing.start()]))
        for entity, character in _OWN_ENTITIES.items():
            text = text.replace(entity, character)
        sections.append(html.unescape(text).strip())
    return Document("\n\n".join(filter(None, sections)), number[1])


def render(document: Document) -> str:
    number, text = (html.escape(str(part), quote=False) for part in (document.id, document.text))
    return f"<DOC>\n<DOCNO> {number} </DOCNO>\n<TEXT>\n{text}\n</TEXT>\n</DOC>\n"
