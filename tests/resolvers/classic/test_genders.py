import pytest

from antecede.resolvers.classic.genders import shipped_genders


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
