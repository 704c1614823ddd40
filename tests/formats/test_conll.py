from dataclasses import replace

import pytest

from antecede.document import Entity, Mention, Turn
from antecede.errors import InputError, InputWarning
from antecede.formats import render

FULL = """#begin document (bc/show); part 001
bc/show  1  0  Ada    NNP    (TOP(S(NP*)  -  -  -  Ann_Lee  (PERSON)  (ARG0*)  (0)
bc/show  1  1  likes  VBZ    (VP*         -  -  -  Ann_Lee  *         (V*)     -
bc/show  1  2  her    PRP$   (NP*         -  -  -  Ann_Lee  *         (ARG1*   (1|(0)
bc/show  1  3  -LRB-  -LRB-  *))))        -  -  -  Ann_Lee  *         *)       1)

#end document
"""


def texts(document):
    return [[mention.text for mention in entity.mentions] for entity in document.entities]


def test_full_columns(read):
    [document] = read(FULL, "conll")
    assert (document.id, document.text) == ("bc/show#1", "Ada likes her (")
    assert texts(document) == [["Ada", "her"], ["her ("]]
    assert document.speakers == (Turn(0, 15, "Ann_Lee"),)
    assert [child.label for child in document.trees[0].children[0].children] == ["NP", "VP"]
    assert document.tokens[2].tag == "PRP$"


def test_written_afresh_it_has_tabs_parse_bits_and_the_part(read):
    [document] = read(FULL, "conll")
    written = render(replace(document, origin=None), "conll")
    assert written.splitlines()[:2] == [
        "#begin document (bc/show); part 001",
        "bc/show\t1\t0\tAda\tNNP\t(TOP(S(NP*)\t-\t-\t-\tAnn_Lee\t*\t(1)",
    ]
    assert read(written, "conll") == [document]


def test_in_place_only_the_last_column_changes(read):
    [document] = read(FULL.replace("\n", "\r\n"), "conll")
    written = render(replace(document, entities=(Entity((Mention(4, 13),)),)), "conll")
    expected = FULL.replace("  (0)\n", "  -\n").replace("(V*)     -", "(V*)     (1").replace("(1|(0)", "1)")
    assert written == expected.replace("*)       1)", "*)       -").replace("\n", "\r\n")


@pytest.mark.parametrize(
    "rows",
    [
        [
            "d\t0\t0\ther\t_\t_\t_\t_\t_\t_\t_\t_\t(1|(2)",
            "d\t0\t1\tcat\t_\t_\t_\t_\t_\t_\t_\t_\t1)",
            "d\t0\t2\t#" + "\t_" * 8 + "\t",
        ],
        ["0\ther\t(1(2)", "1\tcat\t1)", "2\t#\t_"],
        ["her\t(1|(2)", "cat\t1)", "#\t-"],
        ["d\t0\t0\ther\t(1(2)\t", "d\t0\t1\tcat\t1)\t", "d\t0\t2\t#\t-\t"],
    ],
    ids=["litbank", "ontogum", "gicoref", "stray tabs"],
)
def test_variants(read, rows):
    [document] = read("\n".join(["# begin document ", *rows, "# end document"]), "conll")
    assert (document.id, document.text, texts(document)) == ("sample", "her cat #", [["her cat"], ["her"]])
    [copy] = read(render(replace(document, entities=(Entity((Mention(8, 9),)),)), "conll"), "conll")
    assert texts(copy) == [["#"]]


def test_an_entity_nests_in_itself(read):
    assert texts(*read("a\t(1\nb\t(1\nc\t1)\nd\t1)\n", "conll")) == [["a b c d", "b c"]]


def test_an_unbalanced_bracket_costs_just_its_mention(read):
    with pytest.warns(InputWarning) as caught:
        [document] = read("#begin document (a)\nAda\t(1)\nand\t(2\nshe\t(1)|3)\n", "conll")
    assert texts(document) == [["Ada", "she"]]
    assert sorted((each.message.line, each.message.cause.split(";")[0]) for each in caught) == [
        (3, "unbalanced brackets: '(2' is never closed"),
        (4, "unbalanced brackets: '3)' was never opened"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FULL.replace("*))))", "*)))"), "sample:5: broken tree"),
        (FULL.replace("*))))", "*)))))"), "sample:5: broken tree"),
        ("a\t-\nb\tNN\n", "sample:2: the last column should hold coreference"),
        ("1\tAda\tAda\tPROPN\tNNP\t_\t0\troot\t_\t_\n", "sample:1: this is CoNLL-U"),
    ],
)
def test_bad_files(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "conll")
