"""Plain text for a teacher to label."""

import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from antecede.english.sentences import paragraph_starts
from antecede.formats import decode
from antecede.training.corpora import DOCUMENTS

_EXCERPT_CHARACTERS = 5000


def unlabelled_texts(data: Path, source: str, words: int, seed: int) -> list[str]:
    """Up to so many words of a source: a corpus, or an archive in `unlabelled` and a folder in it."""
    excerpts = [excerpt for text in _whole_texts(data, source) for excerpt in _excerpts(text)]
    Random(f"{seed} {source}").shuffle(excerpts)
    texts = []
    while excerpts and words > 0:
        texts.append(excerpts.pop())
        words -= len(texts[-1].split())
    return texts


def _whole_texts(data: Path, source: str) -> Iterable[str]:
    if source in DOCUMENTS:
        return [document.text for document in DOCUMENTS[source](data)]
    archive, _, folder = source.partition("/")
    with tarfile.open(data / f"unlabelled/{archive}.tar.xz", "r|xz") as members:
        return [
            decode(file.read(), member.name)
            for member in members
            if member.name.endswith(".txt")
            and folder in member.name
            and (file := members.extractfile(member))
        ]


def _excerpts(text: str) -> Iterator[str]:
    start = 0
    for end in [*paragraph_starts(text), len(text)]:
        if end - start > _EXCERPT_CHARACTERS or end == len(text):
            if text[start:end].strip():
                yield text[start:end]
            start = end
