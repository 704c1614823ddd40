import pytest
from marked_text import marked

from antecede.document import Span
from antecede.evaluation import calibration, evaluate, judge_links, score_gap, score_winobias
from antecede.formats import GapRow, read_winobias

KEY = marked(
    "[The mayor of Bath|1] met [Tom|2]. [She|1] thanked [him|2]. Rain fell. "
    "[Ann|3] saw [it|4] hit [the roof|4]. [He|2] left [her|3].",
    id="GUM_news_a",
)
RESPONSE = marked(
    "[The mayor|1] of Bath met [Tom|2]. [She|1@0.95] thanked [him|2@0.85]. Rain fell. "
    "[Ann|3] saw it hit the roof. [He|3@0.85] left [her|3@0.15].",
    id="GUM_news_a",
)


def test_errors_are_counted_and_shown():
    errors = evaluate([KEY], [RESPONSE]).errors
    counts = {kind: each.count for kind, each in errors.items()}
    assert counts == {
        "missed": 3,
        "spurious": 1,
        "split": 1,
        "merged": 1,
        "inside": 1,
        "around": 0,
        "elsewhere": 2,
        "none": 0,
    }
    assert errors["inside"].examples[0].text.endswith("chose [The mayor], should be [The mayor of Bath]")
    assert errors["split"].examples[0].text == "{[Tom] [him]} and {[He]}"
    assert errors["merged"].examples[0].text == "{[Ann] [her]} and {[He]}"
    assert evaluate([RESPONSE], [KEY]).errors["around"].count == 1


def test_pronoun_accuracy_by_form_and_distance():
    result = evaluate([KEY], [RESPONSE])
    assert {form: each.right for form, each in result.by_pronoun.items()} == {
        "she": 0,
        "him": 1,
        "he": 0,
        "her": 0,
    }
    assert {name: (each.right, each.total) for name, each in result.by_distance.items() if each.total} == {
        "1": (1, 3),
        "3+": (0, 1),
    }
    assert result.pronouns.percent == 25


def test_genres_come_from_the_ids():
    other = marked("[Al|1] hid [his|1] hat.", id="GUM_bio_b")
    genres = evaluate([KEY, other], [RESPONSE, other]).genres
    assert list(genres) == ["bio", "news"]
    assert genres["bio"].total.conll == 100 > genres["news"].total.conll


def test_links_are_judged_and_calibrated():
    assert judge_links(KEY, RESPONSE) == [False, True, False, False]
    assert evaluate([KEY], [RESPONSE]).calibration.error == pytest.approx((0.95 + 2 * 0.35 + 0.15) / 4)
    assert calibration([(0.9, True)] * 9 + [(0.9, False), (1.0, True)]).error == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("source", "f1"),
    [
        ("Dr [Ann|1] Lee's aunt met Bo. [She|1] left.", 100),
        ("[Dr Ann Lee|1]'s aunt met Bo. [She|1] left.", 100),
        ("[Dr Ann Lee's|1] aunt met Bo. [She|1] left.", 100),
        ("[Dr Ann Lee's aunt|1] met Bo. [She|1] left.", 0),
        ("Dr [Ann Lee|1]'s aunt met [Bo|1]. [She|1] left.", 200 / 3),
        ("Dr Ann Lee's aunt met Bo. She left.", 0),
    ],
)
def test_gap_counts_a_name_inside_or_around_but_not_as_a_possessor(source, f1):
    response = marked(source)
    row = GapRow("1", response.text, Span(26, 29), (Span(3, 10), Span(22, 24)), (True, False))
    assert score_gap([row], [response]).f1 == pytest.approx(f1)


def test_gap_bias_is_feminine_over_masculine():
    responses = [marked("[Al|1] Bo [his|1]"), marked("[Jo|1] [Di|1] [her|1]")]
    rows = [GapRow("1", each.text, Span(6, 9), (Span(0, 2), Span(3, 5)), (True, False)) for each in responses]
    scores = score_gap(rows, responses)
    assert (scores.f1, scores.bias) == pytest.approx((80, 2 / 3))


def test_winobias_wants_the_one_person_alone(tmp_path):
    path = tmp_path / "sentences"
    path.write_text("1 The cook paid [the clerk] and thanked [him].\n\n" * 4)
    sources = [
        "The cook paid [the clerk|1] and thanked [him|1].",
        "[The cook|1] paid the clerk and thanked [him|1].",
        "[The cook|1] paid [the clerk|1] and thanked [him|1].",
        "The cook paid the clerk and thanked him.",
    ]
    assert score_winobias(read_winobias(path), map(marked, sources)).accuracy == 25
