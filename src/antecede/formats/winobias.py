"""WinoBias's sentences, in which square brackets mark a person and the pronouns that refer to them."""

import re
from collections.abc import Iterator

from antecede.document import Document, Entity, Mention
from antecede.errors import InputError
from antecede.formats.files import Path, read_lines


def read_winobias(path: Path) -> Iterator[Document]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        text, mentions = "", []
        for index, piece in enumerate(re.split(r"\[([^\[\]]+)\]", re.sub(r"^\d+\s+", "", line.strip()))):
            if index % 2:
                mentions.append(Mention(len(text), len(text) + len(piece), piece))
            text += piece
        if len(mentions) < 2:
            raise InputError(
                "a WinoBias sentence has a person and a pronoun in [brackets]", str(path), number
            )
        yield Document(text, number, (Entity(tuple(mentions)),))
