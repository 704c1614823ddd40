import math

import pytest
from bracketed import chains, clause, name, parsed, pronoun, the
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

import antecede
from antecede.resolvers.ge.model import GeModel, WordCounts, dunning


def resolver(factors, **tables):
    """One whose tables are small enough to work by hand."""
    loaded = antecede.load("ge", factors=factors.split())
    distances = [0.5, 0.3, 0.1, *[0.01] * 12]
    empty = {"genders": {}, "unlabelled": {}, "governors": {}, "lifts": {"count": {}, "lexicon": {}}}
    loaded.model = GeModel(distances, **empty | tables)
    return loaded


@given(st.lists(st.integers(1, 5000), min_size=4, max_size=4))
def test_dunnings_statistic_is_half_of_scipys_g(cells):
    g = chi2_contingency([cells[:2], cells[2:]], correction=False, lambda_="log-likelihood").statistic
    assert 2 * dunning(*cells) == pytest.approx(g, abs=1e-6)


def test_dunning_picks_the_telling_word_and_unseen_pairs_get_epsilon():
    counts = WordCounts({"mary": [0, 30, 0, 0, 0], "hill": [2, 2, 2, 0, 0], "it": [0, 0, 90, 0, 0]})
    assert counts.choose(["mary", "hill"], 1) == "mary"
    assert counts.probability("hill", 1) == pytest.approx(0.8 / 3)
    assert counts.probability("mary", 0) == counts.probability("qwzx", 0) == 0.2


BALL = clause(the("dog"), "found", the("ball")), clause(pronoun("It"), "bounced")


def test_the_score_is_the_product_of_the_chosen_factors():
    assert chains(resolver("distance").resolve(parsed(*BALL))) == [["the dog", "It"]]
    (link,) = resolver("distance gender", genders={"ball": [0, 0, 5, 0, 0]}).resolve(parsed(*BALL)).links
    assert link.candidates[0].factors == (("distance", 0.3), ("gender of ball", 0.8))
    assert link.confidence == pytest.approx(0.3 * 0.8 / (0.3 * 0.8 + 0.5 * 0.2))


@pytest.mark.parametrize(
    ("factor", "tables"),
    [
        ("governor", {"governors": {"": {"ball": 10, "dog": 90}, "subject of bounced": {"ball": 9}}}),
        ("unlabelled", {"unlabelled": {"ball": [0, 0, 20, 0, 0], "dog": [20, 0, 0, 0, 0]}}),
    ],
)
def test_a_factor_counts_only_when_it_is_on(factor, tables):
    assert chains(resolver(f"distance {factor}", **tables).resolve(parsed(*BALL))) == [["the ball", "It"]]
    assert chains(resolver("distance", **tables).resolve(parsed(*BALL))) == [["the dog", "It"]]


def test_a_repeated_word_gains_from_its_mention_count():
    document = parsed(clause(the("ball"), "fell"), *BALL)
    lifts = {"count": {"2 1": 3.0}, "lexicon": {}}
    assert chains(resolver("distance count", lifts=lifts).resolve(document)) == [["the ball", "It"]]


def test_a_pronoun_links_to_the_last_mention_that_was_no_pronoun():
    document = parsed(
        clause(name("Tom"), "ran"), clause(pronoun("He"), "fell"), clause(pronoun("He"), "wept")
    )
    assert [link.antecedent for link in resolver("distance").resolve(document).links] == [(0, 3), (0, 3)]


def test_learn_as_you_go_favours_what_the_same_pronoun_meant_before():
    document = parsed(
        clause(name("Tom"), "lost", "(NP (PRP$ his) (NN way))"),
        clause(name("Sam"), "met", name("Tom")),
        clause(pronoun("He"), "wept"),
    )
    assert chains(resolver("distance").resolve(document))[-1] == ["Sam", "He"]
    assert chains(resolver("distance learn").resolve(document))[-1] == ["Tom", "He"]


def test_a_second_look_reaches_inside_the_chosen_phrase():
    pretext = "(NP (NP (NNP India) (POS 's)) (NN pretext))"
    document = parsed(
        f"(S {pretext} {name('Monday')} {name('May')} (VP (VBD failed)))", clause(pronoun("It"), "left")
    )
    genders = {"india": [0, 0, 5, 0, 0]}
    assert chains(resolver("distance gender", genders=genders).resolve(document))[0][0].endswith("pretext")
    (link,) = resolver("distance gender second-look", genders=genders).resolve(document).links
    assert document.text[slice(*link.antecedent)].startswith("India")
    assert math.prod(value for _, value in link.candidates[0].factors) == pytest.approx(0.25 * 0.8)


@pytest.mark.parametrize(
    "speaker",
    [
        f"(NP {name('Peter Bell')} (PP (IN of) {name('Acme')}))",
        "(NP (DT an) (NNP Acme) (NN spokesman))",
        f"(NP {name('Peter Bell')} (, ,) (NP {the('analyst')} (PP (IN at) {name('Acme')})))",
    ],
)
def test_a_quoted_we_is_the_speakers_organisation(speaker):
    quoted = f"(`` \") (S {pronoun('We')} (VP (VBD won))) (, ,) ('' \")"
    document = parsed(f"(SINV {quoted} (VP (VBD said)) {speaker} (. .))")
    assert chains(resolver("distance we").resolve(document)) == [["We", "Acme"]]
    assert chains(resolver("distance").resolve(document)) == []
