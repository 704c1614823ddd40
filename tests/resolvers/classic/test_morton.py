from dataclasses import replace

import pytest
from bracketed import chains, clause, name, parsed, pronoun, the

import antecede
from antecede.document import Turn
from antecede.resolvers.morton.model import MortonModel


@pytest.fixture(scope="module")
def published():
    return antecede.load("morton:published")


@pytest.fixture(scope="module")
def default():
    return antecede.load("morton")


def options_for(word, *trees, published=True, merging=True, link=()):
    """What the last phrase with that head may choose from, after linking the phrases at two positions."""
    model = MortonModel(published, merging=merging)
    discourse = model.read(parsed(*trees))
    phrases, choices = discourse.reading.phrases, model.choices(discourse)
    target = [phrase for phrase in phrases if phrase.word == word][-1]
    if link:
        discourse.merge(*(phrases[index] for index in link))
    for phrase in phrases[: phrases.index(target)]:
        choices.remember(phrase)
    return choices.choice(target).options


def test_all_twelve_features_of_table_1():
    trees = clause(name("Ann"), "met", name("Mr. Ward")), clause(pronoun("He"), "left")
    _, ward, nothing = options_for("he", *trees)
    assert set(ward.features) == {
        "distance in NPs=1",
        "Hobbs distance=2 for he",
        "distance in sentences=1 for he",
        "position in sentence=2",
        *("word before antecedent=met", "tag before antecedent=VBD"),
        *("word after antecedent=.", "tag after antecedent=."),
        "times mentioned=1",
        *("head=ward for he", "head tag=NNP for he", "modifier=mr./NNP for he", "modifier tag=NNP for he"),
    }
    assert set(nothing.features) == {
        *(
            "word before pronoun=.",
            "tag before pronoun=.",
            "word after pronoun=left",
            "tag after pronoun=VBD",
        ),
        "pronoun=he",
    }


def test_the_window_is_two_sentences():
    trees = [clause(name(each), "ran") for each in ("Al", "Bo", "Cy")]
    options = options_for("he", *trees, clause(pronoun("He"), "fell"))
    assert [option.antecedent.word for option in options[:-1]] == ["cy", "bo"]


def test_merging_pools_the_words_and_keeps_the_nearest_distance():
    trees = clause(name("Ms. Ward"), "ran"), clause(name("Ward"), "fell"), clause(pronoun("She"), "wept")
    merged, _ = options_for("she", *trees, link=(1, 0))
    assert {"modifier=ms./NNP for she", "Hobbs distance=1 for she", "times mentioned=2"} <= set(
        merged.features
    )
    nearest, _, _ = options_for("she", *trees, link=(1, 0), merging=False)
    assert "modifier=ms./NNP for she" not in nearest.features


@pytest.mark.parametrize(
    ("first", "second", "linked"),
    [
        (name("John Ward"), name("Mr. Ward"), True),
        (name("Hitachi America"), name("Hitachi Ltd"), True),
        (name("Hitachi"), "(NP (DT a) (NNP Hitachi) (NN spokesman))", True),
        (name("Ward"), name("John Ward"), False),
        (the("red car"), the("car"), True),
        (the("car"), the("red car"), False),
        (the("car"), "(NP (DT a) (NN car))", False),
    ],
)
def test_the_published_rules(published, first, second, linked):
    assert bool(published.resolve(parsed(clause(first, "came"), clause(second, "went"))).links) == linked


@pytest.mark.parametrize(("between", "links"), [(4, 1), (5, 0)])
def test_a_definite_noun_looks_five_sentences_back(published, between, links):
    car = clause(the("car"), "came")
    assert len(published.resolve(parsed(car, *["(S (VP (VB Wait)))"] * between, car)).links) == links


def test_an_appositive_is_a_link_as_published_and_one_mention_by_default(published, default):
    subject = f"(NP {name('John Ward')} (, ,) (NP (DT a) (JJ retired) (NN teacher)) (, ,))"
    document = parsed(clause(subject, "spoke"), clause(name("Ward"), "left"))
    assert chains(published.resolve(document)) == [["John Ward", "a retired teacher", "Ward"]]
    ((first, second),) = chains(default.resolve(document))
    assert (first.replace(" ,", ","), second) == ("John Ward, a retired teacher", "Ward")


def test_an_appositive_need_not_be_adjacent():
    left = f"(NP {the('mayor')} (PP (IN of) {name('Leeds')}))"
    discourse = MortonModel(False).read(parsed(f"(NP {left} (, ,) {name('John Ward')})"))
    ((_, choice),) = MortonModel(False).appositive_choices(discourse)
    assert [option.antecedent.word for option in choice.options[:-1]] == ["leeds", "mayor"]


@pytest.mark.parametrize(
    ("long", "short"),
    [
        (name("World Health Organization"), "WHO"),
        (f"(NP {name('Department')} (PP (IN of) {name('Public Works')}))", "D.P.W."),
    ],
)
def test_an_acronym_is_put_forward(long, short):
    trees = clause(long, "met"), clause(name(short), "agreed")
    assert options_for(short.lower(), *trees, published=False)[0].rule == "acronym"


def test_the_company_and_a_plural(default):
    document = parsed(
        clause(name("Acme Corporation"), "hired", the("workers", "NNS")),
        clause(the("company"), "paid", pronoun("them")),
    )
    assert chains(default.resolve(document)) == [["Acme Corporation", "the company"], ["the workers", "them"]]


def test_a_husband_and_wife_stay_apart(default):
    document = parsed(*(clause(name(each), "spoke") for each in ("Ward", "Mr. Ward", "Mrs. Ward") * 3))
    assert not any({"Mr. Ward", "Mrs. Ward"} <= set(chain) for chain in chains(default.resolve(document)))


def test_each_speaker_has_their_own_i(default):
    document = parsed(*[clause(pronoun("I"), "ran")] * 4)
    turns = tuple(Turn(tree.start, tree.end, who) for tree, who in zip(document.trees, "ABAB", strict=True))
    entities = default.resolve(replace(document, speakers=turns)).entities
    assert [[mention.start for mention in entity.mentions] for entity in entities] == [
        [turn.start for turn in turns if turn.speaker == who] for who in "AB"
    ]


def test_a_quoted_i_is_the_speaker_named_after_it(default):
    quoted = f"(`` \") (S {pronoun('I')} (VP (VBD won))) (, ,) ('' \")"
    document = parsed(f"(S {quoted} {name('Mary Hill')} (VP (VBD said)) (. .))")
    assert chains(default.resolve(document)) == [["I", "Mary Hill"]]
