import re
from dataclasses import replace

import pytest

from antecede.document import Document, Entity, Mention
from antecede.errors import InputWarning
from antecede.formats import render

SAMPLE = """<DOC>
<DOCNO> 0001-0002. </DOCNO>
<HL> <COREF ID="1">P&G</COREF> hires </HL>
<SO> A NEWSPAPER </SO>
<TXT>
<p><s><COREF ID="3" TYPE="IDENT" REF="2" MIN="maker">The soap
maker</COREF> grew.</s> <s><coref id=2 ref='1' STATUS="OPT">It</coref> &amp; we won.</s></p>
</TXT>
</DOC>
"""


def test_entities_are_the_closure_of_ref(read):
    [document] = read(SAMPLE, "muc")
    assert document.id == "0001-0002."
    assert document.text.split() == "P&G hires The soap maker grew. It & we won.".split()
    [entity] = document.entities
    assert [(each.text, each.optional) for each in entity.mentions] == [
        ("P&G", False),
        ("The soap\nmaker", False),
        ("It", True),
    ]
    assert document.text[slice(*entity.mentions[1].minimum)] == "maker"
    assert [document.text[start:end] for start, end in document.sentences][::2] == [
        "P&G hires",
        "It & we won.",
    ]


def test_min_and_status_survive(read):
    [document] = read(SAMPLE, "muc")
    assert read(render(replace(document, origin=None), "muc"), "muc")[0].entities == document.entities


def test_in_place_only_the_coref_tags_change(read):
    [document] = read(SAMPLE, "muc")
    at = document.text.index("& we")
    written = render(replace(document, entities=(Entity((Mention(at, at + 4),)),)), "muc")
    bare = re.sub("(?i)</?coref[^>]*>", "", SAMPLE)
    assert written == bare.replace("&amp; we", '<COREF ID="1">&amp; we</COREF>')


def test_markup_in_the_text_stays_text(read):
    text = '</script><img onerror="x"></TXT></DOC><DOC><COREF ID="9">'
    document = Document(text, "</DOCNO>", (Entity((Mention(0, 26, text[:26]),)),))
    written = render(document, "muc")
    assert re.findall(r"<(\w+)", written) == ["DOC", "DOCNO", "TXT", "COREF"]
    assert read(written, "muc") == [document]


@pytest.mark.parametrize(
    ("old", "new", "message", "sizes"),
    [
        ("ref='1'", "ref='7'", 'sample:7: dangling REF="7"', [1, 2]),
        ("won.", '<COREF ID="5">won.', "sample:7: <COREF> is never closed", [3]),
        ("hires", "hires</COREF>", "sample:3: </COREF> closes nothing", [3]),
    ],
)
def test_flaws_are_reported_with_their_line(read, old, new, message, sizes):
    with pytest.warns(InputWarning, match=message):
        [document] = read(SAMPLE.replace(old, new), "muc")
    assert [len(entity.mentions) for entity in document.entities] == sizes


def test_crossing_mentions_are_dropped_aloud():
    with pytest.warns(InputWarning, match="'b c' at offset 2 crosses another"):
        written = render(Document("a b c", 1, (Entity((Mention(0, 3),)), Entity((Mention(2, 5),)))), "muc")
    assert '<TXT><COREF ID="1">a b</COREF> c</TXT>' in written
