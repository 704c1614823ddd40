"""The order of candidates, and the step that offers each."""

from bracketed import clause, name, parsed, pronoun, the

from antecede.resolvers.classic.walk import REACH, hobbs_walk
from antecede.syntax.parse import Parse


def offers(word, *trees):
    parse = Parse(parsed(*trees))
    walk = hobbs_walk(parse, parse.words.index(word), reflexive=word.endswith("self"))
    return [(parse.words[node.head], step) for node, step in walk]


def test_steps_1_to_3_refuse_the_subject_but_offer_what_is_inside_it():
    subject = "(NP (NP (NNP Tom) (POS 's)) (NN father))"
    assert offers("him", clause(subject, "saw", pronoun("him"))) == [("Tom", 3)]


def test_a_reflexive_takes_what_step_3_refuses_and_stays_in_its_sentence():
    subject = "(NP (NP (NNP Tom) (POS 's)) (NN father))"
    trees = clause(name("Sam"), "left"), clause(subject, "saw", pronoun("himself"))
    assert offers("himself", *trees) == [("father", 3)]


def test_step_4_takes_the_latest_sentence_first_and_each_breadth_first():
    subject = f"(NP {the('mayor')} (PP (IN of) {name('Leeds')}))"
    trees = clause(name("Sam"), "rang"), clause(subject, "met", name("Tom")), clause(pronoun("He"), "left")
    assert offers("He", *trees) == [("mayor", 4), ("Tom", 4), ("Leeds", 4), ("Sam", 4)]


def test_steps_5_7_and_9_climb_one_clause_at_a_time():
    inner = f"(SBAR (S {name('Tom')} (VP (VBD knew) (SBAR (S {pronoun('he')} (VP (VBD won)))))))"
    assert offers("he", clause(name("Sam"), "told", name("Ben") + inner)) == [
        ("Tom", 7),
        ("Sam", 7),
        ("Ben", 7),
    ]


def test_step_6_offers_a_phrase_only_from_outside_its_n_bar():
    def driver(preposition):
        phrase = f"(NP {the('driver')} (PP (IN {preposition}) (NP (PRP$ his) (NN truck))))"
        return clause(name("Smith"), "saw", phrase)

    assert offers("his", driver("in")) == [("driver", 6), ("Smith", 7)]
    assert offers("his", driver("of")) == [("Smith", 7)]


def test_step_8_looks_right_but_not_into_noun_phrases_or_clauses():
    fronted = f"(SBAR (IN When) (S {pronoun('he')} (VP (VBD woke))))"
    subject = f"(NP {the('son')} (PP (IN of) {name('Tom')}))"
    rest = f"{name('Ben')} (SBAR (S {name('Sam')} (VP (VBD left))))"
    assert offers("he", f"(S {fronted} {subject} (VP (VBD told) {rest}))") == [("son", 8), ("Ben", 8)]


def test_a_possessive_may_refer_to_its_own_subject():
    assert offers("her", clause(name("Ada"), "lost", "(NP (PRP$ her) (NN pen))")) == [("Ada", 7)]


def test_an_infinitive_shares_the_subject_of_its_clause():
    def hoped(word):
        return clause(name("Tom"), "hoped", f"(S (VP (TO to) (VP (VB help) {pronoun(word)})))")

    assert offers("him", hoped("him")) == []
    assert offers("himself", hoped("himself")) == [("Tom", 3)]


def test_the_naive_walk_reaches_the_right_answer_for_camelot_only_third():
    moved = f"(S {pronoun('he')} (VP (VBD moved) {pronoun('it')} (PP (IN to) {name('London')})))"
    year = f"(NP (NP (CD 536)) (SBAR (WHADVP (WRB when)) {moved}))"
    residence = f"(NP {the('residence')} (PP (IN of) {the('king')}))"
    castle = f"(NP {the('castle')} (PP (IN in) {name('Camelot')}))"
    tree = clause(castle, "remained", f"{residence} (PP (IN until) {year})")
    assert offers("it", tree) == [("536", 6), ("castle", 7), ("residence", 7), ("Camelot", 7), ("king", 7)]


def test_the_walk_stops_at_its_reach():
    found = offers("He", *[clause(name("Tom"), "ran")] * REACH, clause(pronoun("He"), "fell"))
    assert len(found) == REACH // 3
