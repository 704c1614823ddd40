"""A damaged file gives documents that can be written again, or errors that name it. Nothing else."""

import random
import re
from contextlib import suppress

import pytest

from antecede.display.terminal import render_view
from antecede.errors import InputError
from antecede.formats import FORMATS, dumps, read_documents, read_records, render

TREES = """(ROOT (S (NP#1 (NNP Ada)) (VP (VBD lost) (NP#2 (PRP$#1 her) (NN key))) (. .)))
(ROOT (S (NP#2 (PRP It)) (VP (VBD fell) (-LRB- -LRB-))))
"""
DEBRIS = [
    *(bytes([mark]) for mark in b'()[]{}<>|-"=#_*% \t\n\r\x0c\xff0'),
    *b"null true -1 1.5 1-2 99999 1e999 NaN [] {} [1/2] </COREF> &#xD800; \\ud800".split(),
    *(character.encode() for character in "²\xa0\u2028"),
    b"9" * 5000,
]


def damaged(data, chance):
    pieces = re.findall(rb"\w+|\W", data) if chance.random() < 0.8 else data.splitlines(keepends=True)
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(pieces) + 1)
        pieces[start : start + chance.randint(0, 1)] = [chance.choice([b"", *DEBRIS, *pieces[:20]])]
    return b"".join(pieces)


@pytest.mark.filterwarnings("ignore::antecede.errors.InputWarning")
@pytest.mark.parametrize("format", FORMATS)
def test_damage_never_crashes_a_reader_or_writer(format, tmp_path):
    path = tmp_path / "file"
    path.write_text(TREES)
    sound = dumps(read_documents(path, "penn"), format).encode()
    chance = random.Random(0)
    kinds = set()
    for data in [sound.rstrip() + "\xa0\n".encode(), *(damaged(sound, chance) for _ in range(500))]:
        path.write_bytes(data)
        for record in read_records(path, format):
            kinds.add(isinstance(record, InputError))
            if isinstance(record, InputError):
                assert record.source == str(path)
                continue
            render_view(record, explain=True)
            for target in (format, chance.choice(list(FORMATS))):
                with suppress(InputError):
                    render(record, target)
    assert False in kinds
