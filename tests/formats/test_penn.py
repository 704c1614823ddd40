from dataclasses import replace

import pytest

from antecede.document import Entity, Mention
from antecede.errors import InputError, InputWarning
from antecede.formats import render

SAMPLE = """( (S (NP-SBJ#4 (DT The) (JJ old) (NN mill))
     (VP (VBD lost) (NP (PRP$#4 its) (NN wheel)) (NP (-NONE- *T*-1)))
     (-LRB- -LRB-) (# #)) )
(S1 (NP#4 (PRP It)))
"""


def test_tags_traces_and_escapes(read):
    [document] = read(SAMPLE, "penn")
    assert document.text == "The old mill lost its wheel (# It"
    assert [mention.text for mention in document.entities[0].mentions] == ["The old mill", "its", "It"]
    assert [tree.label for tree in document.trees] == ["ROOT", "S1"]
    subject, predicate, *_ = document.trees[0].children[0].children
    assert (subject.label, len(predicate.children)) == ("NP-SBJ", 2)


@pytest.mark.parametrize("format", ["penn", "conll", "jsonl"])
def test_trees_survive(read, format):
    [document] = read(SAMPLE, "penn")
    assert read(render(replace(document, origin=None), format), format)[0].trees == document.trees


def test_a_mention_that_is_no_constituent_gets_a_bracket_of_its_own(read):
    [document] = read(SAMPLE, "penn")
    written = render(replace(document, entities=(Entity((Mention(4, 12), Mention(18, 27))),)), "penn")
    bare = SAMPLE.replace("#4", "")
    assert written == bare.replace("(JJ old) (NN mill)", "(MENTION#1 (JJ old) (NN mill))").replace(
        "(NP (PRP$", "(NP#1 (PRP$"
    )
    [copy] = read(written, "penn")
    assert copy.trees == document.trees
    assert render(replace(copy, entities=()), "penn") == bare


def test_a_mention_across_brackets_is_dropped_aloud(read):
    [document] = read(SAMPLE, "penn")
    with pytest.warns(InputWarning, match="'mill lost' at offset 8 crosses a bracket"):
        assert render(replace(document, entities=(Entity((Mention(8, 17),)),)), "penn") == SAMPLE.replace(
            "#4", ""
        )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("(S (NN a))\n(S (NN b)\n(S (NN c))", "sample:2: broken tree: the bracket that opens here"),
        ("(S (NN a))\n\n)", r"sample:3: broken tree: '\)' closes nothing"),
        ("(S (NN a) b)", "sample:1: broken tree: 'b'"),
        ("(X " * 1000 + "(NN a)" + ")" * 1000, "nested more than 1,000 deep"),
    ],
    ids=["open", "closed", "bare word", "deep"],
)
def test_bad_trees(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "penn")


@pytest.mark.parametrize("format", ["penn", "conll", "jsonl"])
def test_the_deepest_tree_allowed_converts(read, format):
    content = "(X " * 999 + "(NN a)" + ")" * 999 + "\n"
    [copy] = read(render(replace(read(content, "penn")[0], origin=None), format), format)
    assert render(replace(copy, origin=None), "penn") == content
