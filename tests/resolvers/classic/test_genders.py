import gzip

import pytest

from antecede.errors import InputError
from antecede.resolvers.classic.genders import shipped_genders
from antecede.training.classic.genders import learn_genders


@pytest.mark.parametrize(
    ("words", "gender"),
    [
        ("mary hill", "feminine"),
        ("mrs. john ward", "feminine"),
        ("mr. qwzx", "masculine"),
        ("dr. smith", "person"),
        ("smith", "person"),
        ("john lewis company", "neuter"),
        ("qwzx", "unknown"),
    ],
)
def test_names(words, gender):
    assert shipped_genders().of_name(words.split()).gender == gender


@pytest.mark.parametrize(
    ("word", "gender"), [("aunt", "feminine"), ("doctor", "person"), ("nurse", "person"), ("table", "neuter")]
)
def test_an_occupation_takes_either_gender(word, gender):
    assert shipped_genders().of_noun(word).gender == gender


def test_files_without_counts_are_refused(tmp_path):
    (tmp_path / "gender.aa.gz").write_bytes(gzip.compress(b"no counts here\n"))
    with pytest.raises(InputError, match="counts to learn from"):
        learn_genders(tmp_path)
