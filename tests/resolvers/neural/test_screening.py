import pytest

import antecede
from antecede.network.passage import read_passage
from antecede.resolvers.neural.screening import may_corefer


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Rhine rises in the Alps.", False),
        ("Ann wrote the history of a town.", False),
        ("Ann lost her key.", True),
        ("Acme said the company would appeal.", True),
        ("Oslo is cold, but Oslo is rich.", True),
        ("The Food Agency (FA) met.", True),
        ("Prices rose, and this hurt.", True),
        ("Ann Lee won. Miss Lee wept.", True),
        ("Athens grew. A capital arose.", True),
    ],
)
def test_only_a_lone_sentence_without_a_cue_is_skipped(text, expected):
    passage = read_passage(antecede.Document(text))
    assert may_corefer(passage, antecede.load().network.lexicon.forms(passage.words)) == expected


def test_a_skipped_text_still_has_its_sentence():
    document = antecede.resolve("The Rhine rises in the Alps.")
    assert (document.entities, document.sentences) == ((), ((0, 28),))
