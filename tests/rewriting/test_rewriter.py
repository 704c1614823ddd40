from dataclasses import replace

import pytest
from marked_text import marked, plain

from antecede.document import Document, Entity, Mention
from antecede.errors import InputError

REWRITTEN = [
    ("[Ada|1] lost [her|1] key.", "Ada lost Ada's key."),
    ("[Sam|1:person] rang, and [they|1] were late.", "Sam rang, and Sam was late."),
    ("[The House of Lords|1] did [its|1] job.", "The House of Lords did the House of Lords' job."),
    ("[Ada|1] met [Tom|2]. [She|1] lent [him|2] [her|1] notes.", "Ada met Tom. Ada lent Tom Ada's notes."),
    ("[Ada|1] sang. We thanked [her|1] for [her|1] song.", "Ada sang. We thanked Ada for Ada's song."),
    ("[Ada|1] sang. It made [her|1] happy.", "Ada sang. It made Ada happy."),
    ("[Ada|1] sang. We let [her|1] go.", "Ada sang. We let Ada go."),
    ("[Ada|1] sang. We gave [her|1] flowers.", "Ada sang. We gave Ada flowers."),
    ("[Ada|1] won, so the cup is [hers|1].", "Ada won, so the cup is Ada's."),
    ("[James|1:person] lost [his|1] hat.", "James lost James's hat."),
    ("[The twins|1] lost [their|1] hats.", "The twins lost the twins' hats."),
    ("[The children|1] ran. [Their|1] dog did too.", "The children ran. The children's dog did too."),
    ("[Tom and Ada|1] sold [their|1] flat.", "Tom and Ada sold Tom and Ada's flat."),
    ("[Tom|1] called. [He|1]'s late.", "Tom called. Tom is late."),
    ("[Tom|1] called. [He|1]'s already been there.", "Tom called. Tom has already been there."),
    ("[Tom|1] called. [He|1]'s tired.", "Tom called. Tom is tired."),
    ("[Tom|1] called. [He|1]'s lost the key.", "Tom called. Tom has lost the key."),
    ("[Tom|1] said [he|1]'d go, as [he|1]'d promised.", "Tom said Tom would go, as Tom had promised."),
    ("[Tom|1] said [he|1]'ll come.", "Tom said Tom will come."),
    ("[The twins|1] rang. [They|1]’re late.", "The twins rang. The twins are late."),
    ("It’s [Ada|1]. I have [her|1] key.", "It’s Ada. I have Ada’s key."),
    ("[Sam|1:person] rang. [They|1]'re late.", "Sam rang. Sam is late."),
    ("[Sam|1:person] rang. [They|1] don't know.", "Sam rang. Sam doesn't know."),
    ("[Sam|1:person] rang. Are [they|1] late?", "Sam rang. Is Sam late?"),
    ("[Sam|1:person] rang. Where do [they|1] live?", "Sam rang. Where does Sam live?"),
    ("[Sam|1:person] rang. Can [they|1] swim?", "Sam rang. Can Sam swim?"),
    ("[Sam|1:person] rang. [They|1] went and came back.", "Sam rang. Sam went and came back."),
    (
        "[Sam|1:person] paints. [They|1] often study at night and work from home.",
        "Sam paints. Sam often studies at night and works from home.",
    ),
    ("[Acme|1:organization] says [they|1] have won.", "Acme says Acme has won."),
    ("[A lorry|1] came. [It|1] hit [its|1] brakes.", "A lorry came. The lorry hit the lorry's brakes."),
    ("[Farmers|1] say that [they|1] lose.", "Farmers say that farmers lose."),
    ("[Local farmers|1] say that [they|1] lose.", "Local farmers say that local farmers lose."),
    ("[Danish farmers|1] say that [they|1] lose.", "Danish farmers say that Danish farmers lose."),
    ("[Two men|1] came, and I fed [them|1].", "Two men came, and I fed the two men."),
    ("[The Louvre|1] shut [its|1] doors.", "The Louvre shut the Louvre's doors."),
    ("I like [eBay|1]. [It|1] sells.", "I like eBay. eBay sells."),
    ("[Tom|1] rang [[his|1] sister|2]. [She|2] was out.", "Tom rang Tom's sister. Tom's sister was out."),
    ("[My aunt|1] says [she|1] knows.", "My aunt says my aunt knows."),
    ("[Ada Byron, a poet,|1] said [she|1] knew.", "Ada Byron, a poet, said Ada Byron knew."),
    ("[Ada's|1] dog bit [her|1].", "Ada's dog bit Ada."),
    ("[Ada\r\nByron|1] 🙂 ran.\r\n\t[She|1]  fell. ", "Ada\r\nByron 🙂 ran.\r\n\tAda Byron  fell. "),
    ("[Ada|1] hurt [herself|1], so [she|1] left.", "Ada hurt herself, so Ada left."),
    ("[Tom|1] rang. [He|1] is late, isn't [he|1]?", "Tom rang. Tom is late, isn't he?"),
]
UNTOUCHED = [
    "[Ada|1] could never forgive [her|1].",
    "[Mrs. Fox|1] came in. [He|1] sat.",
    "[Ada|1], for [her|1] part, agreed.",
    "[Tom|1:person] met a friend. [They|1] left.",
    "[Tom|1:person] rang. [They|1] left together.",
    "[The bridge|1] is shut, and [it|1] is hard to say why.",
    "[The gardens|1] are free. [It|1]'s huge.",
    "[Tom|1] said [he|1]'d come.",
    '[Ada|1] said, "[I|1] lost [my|1] key."',
    "[She|1] lost [her|1] key.",
    "[Ada|1] left. [She|1@0.2] ran, and [she|1@0.99] fell.",
    "[Tom|1:person] met Ada. [They|1] left.",
    "Ada met [Tom|1:person]. [They|1] left.",
    "Ada and [Tom|1:person] met. [They|1] left.",
    "[Tom and Ada|1] met. [He|1] left.",
    "[The violin|1:object] broke. [They|1] left.",
    "[Every pupil|1:person] has [their|1] desk.",
    "[Someone|1] lost [his|1] key.",
    "[A pupil|1] brings [his|1] or [her|1] lunch.",
    "[She|1] is [Ada|1].",
    "[Her|1] name is [Ada|1].",
    "We call [him|1] [Tom|1].",
    "[Ada|1] lives on [her|1] own.",
    "[Tom and Ada|1] came, and I saw both of [them|1].",
    '"I saw [my aunt|1]," said Tom. [She|1] was well.',
]


@pytest.mark.parametrize(("source", "expected"), REWRITTEN)
def test_rewritten(source, expected):
    assert marked(source).rewrite().text == expected


@pytest.mark.parametrize("source", UNTOUCHED)
def test_untouched(source):
    assert marked(source).rewrite().text == plain(source)


def test_they_is_not_a_person_who_is_also_he():
    source = "[Tom|1:person] said [he|1] knew. [They|1] left."
    assert marked(source).rewrite().text == "Tom said Tom knew. They left."


def test_a_later_name_restores_confidence():
    document = marked("[Ada|1] left. [She|1@0.2] ran. [Ada|1@0.2] fell, and [she|1@0.9] cried.")
    (edit,) = document.rewrite().edits
    assert (edit.original, edit.replacement, edit.entity, edit.confidence) == ("she", "Ada", 0, 0.9)
    assert len(document.rewrite(min_confidence=0.1).edits) == 2


def test_a_pronouns_own_link_counts_for_more_than_earlier_ones():
    document = marked("[Ada|1] left. [She|1@0.5] ran, and [she|1@0.9] fell.")
    sureness = [edit.confidence for edit in document.rewrite(min_confidence=0).edits]
    assert sureness == pytest.approx([0.5, 0.68], abs=0.01)


def test_options():
    document = marked("[Acme|1] hired [Tom|2]. [The firm's|1] boss says [it|1] needs [him|2]. [He|2]'s glad.")
    assert document.rewrite(descriptions=True).text == (
        "Acme hired Tom. Acme's boss says Acme needs Tom. Tom is glad."
    )
    assert document.rewrite(first_only=True).text == (
        "Acme hired Tom. The firm's boss says Acme needs him. Tom is glad."
    )
    assert document.rewrite(style="morton", descriptions=True).text == (
        "Acme hired Tom. The firm's (Acme's) boss says it (Acme) needs him (Tom). He's (Tom) glad."
    )
    with pytest.raises(InputError, match="style"):
        document.rewrite(style="Morton's")


def test_entities_with_offsets_only_and_a_name_of_the_callers():
    document = Document("Ada ran. She fell.", entities=(Entity((Mention(0, 3), Mention(9, 12))),))
    assert document.rewrite().text == "Ada ran. Ada fell."
    renamed = replace(document, entities=(replace(document.entities[0], name="Lady Lovelace"),))
    assert renamed.rewrite().text == "Ada ran. Lady Lovelace fell."
