from dataclasses import replace

import pytest

from antecede.document import Entity, Mention, Span, Turn
from antecede.errors import InputError, InputWarning
from antecede.formats import dumps, render

SAMPLE = """# newdoc id = one
# global.Entity = eid-etype-head-other
# speaker = Ann
1-2	Ada's	_	_	_	_	_	_	_	_
1	Ada	Ada	PROPN	NNP	_	3	nmod:poss	_	Entity=(e2-non%2Dhuman-3(e1-person-1)
2	's	's	PART	POS	_	1	case	_	_
3	cat	cat	NOUN	NN	_	4	nsubj	_	Bridge=e1<e2|Entity=e2)|Gloss=x
4	ran	run	VERB	VBD	_	0	root	_	SpaceAfter=No
5	.	.	PUNCT	.	_	4	punct	_	_

# speaker = Bob
1	It	it	PRON	PRP	_	2	nsubj	_	Entity=(e2[1/2]-non%2Dhuman-1)
1.1	_	_	_	_	_	_	_	2:obj	_
2	hid	hide	VERB	VBD	_	0	root	_	_
3	itself	itself	PRON	PRP	_	2	obj	_	Entity=(e2[2/2]-non%2Dhuman-1)

# newdoc id = two
1	Tom	Tom	PROPN	NNP	_	0	root	_	Entity=(e3-person-1)

"""


def test_layers(read):
    one, two = read(SAMPLE, "conllu")
    assert one.text == "Ada's cat ran.\n\nIt hid itself"
    assert one.speakers == (Turn(0, 14, "Ann"), Turn(16, 29, "Bob"))
    assert one.sentences == (Span(0, 14), Span(16, 29))
    assert [token.governor for token in one.tokens] == [2, 0, 3, None, 3, 6, None, 6]
    cat, ada = one.entities
    assert (cat.type, ada.type, two.entities[0].type) == ("non-human", "person", "person")
    assert cat.mentions[0].head == Span(6, 9)
    assert cat.mentions[1].pieces == (Span(16, 18), Span(23, 29))


def test_the_declaration_names_the_fields_of_later_documents_too(read):
    row = "1\tTom\t_\t_\t_\t_\t0\troot\t_\tEntity=(1-appos-person)\n\n"
    _, two = read(f"# newdoc\n# global.Entity = GRP-link-etype\n{row}# newdoc\n{row}", "conllu")
    assert (two.entities[0].type, two.entities[0].mentions[0].link_type) == ("person", "appos")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_unchanged_documents_come_out_byte_for_byte(read, ending):
    content = SAMPLE.replace("\n", ending)
    assert dumps(read(content, "conllu"), "conllu") == content


def test_new_entities_leave_the_other_columns_and_take_heads_from_the_parse(read):
    one, _ = read(SAMPLE, "conllu")
    written = render(
        replace(one, entities=(Entity((Mention(6, 13, head=Span(6, 9)),), type="event"),)), "conllu"
    )
    rows = [line.split("\t") for line in written.split("\n")]
    assert [row[:9] for row in rows] == [line.split("\t")[:9] for line in one.origin.content.split("\n")]
    label = rows[7][9].removeprefix("Entity=").partition(")")[0]
    assert [row[9] for row in rows[4:8]] == [
        "_",
        "_",
        f"Entity=({label}-event-2|Gloss=x",
        f"Entity={label})|SpaceAfter=No",
    ]


def test_written_afresh_it_keeps_every_layer(read):
    originals = [replace(each, origin=None) for each in read(SAMPLE, "conllu")]
    assert read(dumps(originals, "conllu"), "conllu") == originals


@pytest.mark.parametrize("format", ["conll", "e2e", "muc", "penn"])
def test_other_formats_say_that_they_close_a_gap(read, format):
    with pytest.warns(InputWarning, match="'It hid itself' at offset 16 has a gap"):
        [copy] = read(render(read(SAMPLE, "conllu")[0], format), format)
    assert copy.entities[0].mentions[1].text == "It hid itself"


def test_a_zero_mention_is_dropped_aloud(read):
    with pytest.warns(InputWarning, match="sample:13: a mention has only empty nodes"):
        one, _ = read(SAMPLE.replace("2:obj\t_", "2:obj\tEntity=(e1-person-1)"), "conllu")
    assert [len(entity.mentions) for entity in one.entities] == [2, 1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t4\tpunct", "\t9\tpunct", "sample:9: broken tree"),
        ("\tVBD\t_\t0", "\t_\t0", "sample:8: a CoNLL-U row has 10 columns"),
        ("Entity=(e3-person-1)", "Entity=e3", "sample:18: Entity=e3 is not a run of brackets"),
    ],
)
def test_bad_files(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(SAMPLE.replace(old, new, 1), "conllu")
