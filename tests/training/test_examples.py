import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from marked_text import marked

import antecede
from antecede.document import Turn
from antecede.network.attributes import KINDS
from antecede.network.passage import read_passage
from antecede.training.augment import GENDERS, Names, _as_transcript, _singular_they, renamed
from antecede.training.calibration import fit
from antecede.training.config import Stage
from antecede.training.example import UNKNOWN, from_spans
from antecede.training.generated import Grammar
from antecede.training.plan import plan_stage
from antecede.training.puzzles import make_puzzles
from antecede.training.teacher import label

GIVEN = {"masculine": ["Omar"], "feminine": ["Mei"]}
NAMES = Names(GIVEN, GIVEN, [], {"Tom": "masculine", "Ann": "feminine"})


def example(text):
    return from_spans(marked(text), scheme=0)


def test_swapping_gender_keeps_the_text_grammatical():
    before = example("[Ann Lee|1] saw [[her|1] brother|2]. [He|2] gave [her|1] a hug.")
    after = renamed(before, NAMES, Random(0), flipped=GENDERS)
    assert " ".join(after.passage.words) == "Omar Lee saw his sister . She gave him a hug ."


def test_one_gender_can_be_changed_alone():
    before = example("[Ann|1] gave [Tom|2] [his|2] hat, and [he|2] kept [hers|1].")
    after = renamed(before, NAMES, Random(0), flipped=["masculine"])
    assert " ".join(after.passage.words) == "Mei gave Mei her hat , and she kept hers ."


def test_a_puzzle_has_a_pronoun_for_a_repeated_name():
    before = example("[Ann|1] met [Tom|2]. Later [Tom|2] thanked [Ann|1] for [Ann's|1] help.")
    named = before.labels["entity"] != UNKNOWN
    before.labels["type"][named], before.labels["kind"][named] = 0, KINDS.index("name")
    puzzles = [" ".join(each.words[4:]) for each in make_puzzles([before], 60, NAMES, Random(0))]
    assert {re.sub("Mei|Omar", "X", each) for each in puzzles} == {
        "Later he thanked X for X 's help .",
        "Later she thanked X for X 's help .",
        "Later X thanked him for X 's help .",
        "Later X thanked her for X 's help .",
        "Later X thanked X for his help .",
        "Later X thanked X for her help .",
    }


def test_singular_they_takes_a_plural_verb():
    after = _singular_they(example("[Ann|1] says [she|1] likes [her|1] job."), Random(0))
    assert " ".join(after.passage.words) == "Ann says they like their job ."


def test_a_transcript_label_joins_its_speakers_i():
    document = replace(
        marked("[I|1] won. [You|1] did, [I|2] know [me|2]."), speakers=(Turn(0, 6, "Al"), Turn(7, 27, "Bo"))
    )
    after = _as_transcript(from_spans(document, scheme=0))
    heads = np.flatnonzero(after.labels["entity"] != UNKNOWN)
    found = [(after.passage.words[head], after.labels["entity"][head]) for head in heads]
    assert found == [("Al", 0), ("I", 0), ("Bo", 1), ("You", 0), ("I", 1), ("me", 1)]


def test_a_pass_meets_every_word_once():
    long = example("[Ann|1] ran home. " * 900)
    batches = plan_stage(Stage("one", {"own": 1}, 0, 0), {"own": [long]}, Random(0))
    met = sorted(word for batch in batches for _, first, end in batch.pieces for word in range(first, end))
    assert met == list(range(len(long)))


def test_a_teachers_labels_are_its_own_decisions():
    passage = read_passage(antecede.Document("Ada met Tom. She thanked him."))
    labels = label(antecede.load().network, passage)
    assert labels["entity"][0] == labels["entity"][4] != labels["entity"][2]
    assert labels["weight"][0] == 0 < 0.5 < labels["weight"][4] <= 1
    assert labels["mention"][1] < 0.5 < labels["mention"][2]


def test_calibration_recovers_a_known_distortion():
    random = np.random.default_rng(0)
    odds = random.normal(2, 2, 5000)
    right = random.random(5000) < 1 / (1 + np.exp(-(0.5 * odds - 1)))
    assert fit(list(zip(odds, right, strict=True))) == pytest.approx([0.5, -1], abs=0.1)


def test_generated_texts_have_no_markup_left_and_their_pronouns_agree():
    grammar = Grammar(Random(0))
    for document in (grammar.document() for _ in range(500)):
        assert not set(document.text) & set("<>{}")
        for entity in document.entities:
            words = {document.text[mention.start : mention.end].lower() for mention in entity.mentions}
            assert not (words & {"he", "him", "his"} and words & {"she", "her"})
