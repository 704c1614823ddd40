import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.document import MAX_CHARACTERS
from antecede.errors import InputError
from antecede.formats import decode, format_of, read_documents, read_gap

TEXT = "Zoë said “café” – twice."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(read, encoding, ending):
    assert read((TEXT + ending).encode(encoding), "text")[0].text == TEXT + ending
    lines = f'{{"text": "{TEXT}"}}{ending}{ending}' * 2
    assert [document.text for document in read(lines.encode(encoding), "jsonl")] == [TEXT, TEXT]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_always_read_as_utf8(text):
    assert decode(text.encode(), "file") == text


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0", b"a\x81\x8d", "ab".encode("utf-16-le"), "é ".encode() + b"\xe9", b"\xff\xfea"],
)
@pytest.mark.parametrize("format", ["text", "jsonl", "conllu"])
def test_what_is_not_text_is_refused(read, data, format):
    with pytest.raises(InputError, match=r"sample.*UTF-16"):
        read(data, format)


def test_files_joined_from_several_encodings(read):
    line = f'{{"text": "{TEXT}"}}\n'
    content = line.encode("cp1252") + line.encode("utf-8-sig")
    assert read(content, "text")[0].text == f"{line}\ufeff{line}"
    assert [document.text for document in read(content, "jsonl")] == [TEXT, TEXT]


def test_gzip(tmp_path):
    path = tmp_path / "A.JSONL.GZ"
    path.write_bytes(gzip.compress(b'{"text": "a"}\n'))
    assert [document.text for document in read_documents(path)] == ["a"]
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(InputError, match="damaged gzip"):
        list(read_documents(path))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.conll: No such file"):
        list(read_documents(tmp_path / "gone.conll"))


def test_an_overlong_text_is_refused(read):
    with pytest.raises(InputError, match="at most 10,000,000 characters"):
        read(b"a" * (MAX_CHARACTERS + 1), "text")


def test_endings():
    names = ["a.v4_gold_conll", "a.conllu.gz", "a.jsonlines", "a.mrg", "a.sgm", "a.pdf"]
    assert list(map(format_of, names)) == ["conll", "conllu", "e2e", "penn", "muc", None]


def test_gap_offsets_are_checked(tmp_path):
    path = tmp_path / "gap.tsv"
    header = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\r\n\r\n"
    path.write_text(
        header + '1\t"Al Bo he\the\t7\tAl\t1\tTRUE\tBo\t4\tfalse\n2\tAl\the\t0\tAl\t0\tTRUE\tAl\t0\tTRUE'
    )
    rows = read_gap(path)
    row = next(rows)
    assert (row.pronoun, row.names, row.answers) == ((7, 9), ((1, 3), (4, 6)), (True, False))
    with pytest.raises(InputError, match=r"gap\.tsv:4: 'he' is not at offset 0"):
        next(rows)
