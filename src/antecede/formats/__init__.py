"""Files in the formats of the field, read and written through `Document`."""

from antecede.formats.catalogue import (
    FORMATS,
    Format,
    dumps,
    format_named,
    format_of,
    join_rendered,
    parse_chunk,
    read_chunks,
    read_documents,
    read_records,
    render,
)
from antecede.formats.chunks import Chunk
from antecede.formats.files import decode, read_lines, read_text
from antecede.formats.gap import GapRow, read_gap
from antecede.formats.json_text import dump_record, load_record
from antecede.formats.layout import document_from_words
from antecede.formats.records import FORMAT_VERSION, document_from_record, document_to_record
from antecede.formats.winobias import read_winobias

__all__ = [
    "FORMATS",
    "FORMAT_VERSION",
    "Chunk",
    "Format",
    "GapRow",
    "decode",
    "document_from_record",
    "document_from_words",
    "document_to_record",
    "dump_record",
    "dumps",
    "format_named",
    "format_of",
    "join_rendered",
    "load_record",
    "parse_chunk",
    "read_chunks",
    "read_documents",
    "read_gap",
    "read_lines",
    "read_records",
    "read_text",
    "read_winobias",
    "render",
]
