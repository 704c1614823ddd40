import pytest
from bracketed import clause, name, parsed, the

from antecede.document import Document, Span, Tree
from antecede.syntax.noun_phrases import base_noun_phrases, role_of
from antecede.syntax.parse import Parse


@pytest.mark.parametrize(
    ("tree", "head"),
    [
        ("(NP (DT the) (JJ old) (NN mill) (NN race))", "race"),
        ("(NP (NP (DT the) (NN mayor)) (PP (IN of) (NP (NNP Leeds))))", "mayor"),
        ("(NP (NP (NNP Ada) (POS 's)) (NN dog))", "dog"),
        ("(NP (NNP Ada) (POS 's))", "Ada"),
        ("(NP (NP (NNP Ada)) (, ,) (NP (DT a) (NN poet)))", "Ada"),
        ("(NP (NP (NNP Ada)) (, ,) (NP (NNP Tom)) (CC and) (NP (NNP Eve)))", "and"),
        ("(NP (NNP Ada) (CC and) (NNP Tom))", "and"),
        ("(NP (JJ red) (CC and) (JJ white) (NNS flags))", "flags"),
        ("(NP (NNP Marks) (CC &) (NNP Spencer))", "Spencer"),
        ("(NP (DT the) (CD two))", "two"),
        ("(ROOT (S (NP-SBJ (PRP She)) (VP (MD may) (VP (VB go)))))", "go"),
        ("(PP (IN under) (NP (NN water)))", "under"),
    ],
)
def test_heads(tree, head):
    parse = Parse(parsed(tree))
    assert parse.words[parse.roots[0].head] == head


def test_base_noun_phrases_leave_out_what_follows_the_head():
    subject = f"(NP {the('old mayor')} (PP (IN of) {name('Leeds')}))"
    document = parsed(clause(subject, "met", "(NP (NNP Ada) (CC and) (NNP Tom))"))
    found = [document.text[start:end] for start, end in base_noun_phrases(document)]
    assert found == ["the old mayor", "Leeds", "Ada", "Tom"]


def test_roles_need_no_function_tags():
    parse = Parse(parsed(clause(name("Ada"), "gave", f"(NP (PRP$ her) (NN pen)) (PP (IN to) {name('Tom')})")))
    roles = [role_of(parse, parse.projections(word)[-1]) for word in (0, 2, 3, 5)]
    assert roles == [("subject", 1), ("possessor", 3), ("object", 1), ("oblique", 4)]


def test_the_head_of_words_that_are_no_constituent():
    document = parsed(f"(NP (NP {the('mayor')} (PP (IN of) {name('Leeds')})) (PP (IN in) (NP (CD 1990))))")
    parse = Parse(document)
    assert parse.words[parse.head_of(parse.words_in(Span(4, document.text.index(" 1990"))))] == "mayor"


def test_a_very_deep_tree_needs_no_recursion():
    tree = Tree("NN", 0, 3)
    for _ in range(990):
        tree = Tree("NP", 0, 3, (tree,))
    assert base_noun_phrases(Document("dog", trees=(tree,))) == [Span(0, 3)]
