"""GAP's table of pronouns, each with two candidate names."""

import csv
import os
from collections.abc import Iterator
from dataclasses import dataclass

from antecede.document import Span
from antecede.errors import InputError
from antecede.formats.files import read_lines


@dataclass(frozen=True, slots=True)
class GapRow:
    id: str
    text: str
    pronoun: Span
    names: tuple[Span, Span]
    answers: tuple[bool, bool]  # whether the pronoun refers to each name


def read_gap(path: str | os.PathLike[str]) -> Iterator[GapRow]:
    lines = (line.rstrip("\r\n") for line in read_lines(path))
    table = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    header: list[str] = []
    try:
        for cells in table:
            if header and any(cells):
                yield _row(dict(zip(header, cells, strict=False)))
            elif any(cells):
                header = [cell.strip().lower() for cell in cells]
    except KeyError as error:
        raise InputError(f"GAP's column {error} is missing", str(path), table.line_num) from None
    except InputError:
        raise
    except (ValueError, csv.Error) as error:
        raise InputError(str(error), str(path), table.line_num) from None


def _row(cells: dict[str, str]) -> GapRow:
    def span(column: str) -> Span:
        start = int(cells[f"{column}-offset"])
        if not cells["text"].startswith(cells[column], start):
            raise ValueError(f"{cells[column]!r} is not at offset {start} of the text")
        return Span(start, start + len(cells[column]))

    def answer(column: str) -> bool:
        if (value := cells[column].strip().upper()) not in ("TRUE", "FALSE"):
            raise ValueError(f"{column} should be TRUE or FALSE, not {value!r}")
        return value == "TRUE"

    names, answers = (span("a"), span("b")), (answer("a-coref"), answer("b-coref"))
    return GapRow(cells["id"], cells["text"], span("pronoun"), names, answers)
