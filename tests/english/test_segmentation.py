import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.english.heads import guess_head
from antecede.english.sentences import paragraph_starts, quotations, split_sentences
from antecede.english.speakers import find_speakers
from antecede.english.words import split_words


def pieces(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("He's sure she didn’t.", "He 's sure she did n’t ."),
        ("Dr. O'Neil's co-author, J. Wu", "Dr. O'Neil 's co-author , J. Wu"),
        ("The U.S. paid $1,200.50 to AT&T.", "The U.S. paid $ 1,200.50 to AT&T ."),
        (
            "See https://example.org/a?b=c, or ann@example.org.",
            "See https://example.org/a?b=c , or ann@example.org .",
        ),
        ("the girls' well-worn **coats**", "the girls ' well - worn ** coats **"),
        ("\ufeffZoe\u0308 😀 left\x00", "Zoe\u0308 😀 left"),
    ],
)
def test_words(text, words):
    assert pieces(text, split_words(text)) == words.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Lee met J. Wu at 5 p.m. on Monday.", "They left."],
        ['"Why?" she asked.', '"Go home."', "He went."],
        ["She joined Acme Inc.", "It grew."],
        ["It is old. [3]", "We like it."],
        ["is tom here?", "he said so"],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert pieces(text, split_sentences(text)) == sentences


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_wrapped_lines_are_not_paragraphs_but_list_items_are(newline):
    wrapped = textwrap.wrap("The keeper climbed the stairs and Ann followed him up to the lamp.", 20)
    text = newline.join([*wrapped, "", "Then:", "- oil", "- wick"])
    assert [text[start : start + 5] for start in paragraph_starts(text)] == ["Then:", "- oil", "- wic"]


@given(st.text(st.sampled_from("aB1 .'’\"“”\n\r-:😀\u0301")))
def test_words_cover_all_ink_and_sentences_cover_all_words(text):
    words = split_words(text)
    assert "".join(pieces(text, words)) == "".join(text.split())
    assert "".join("".join(pieces(text, split_sentences(text))).split()) == "".join(text.split())


def test_quotations():
    text = """“I can't,” said Jo. 'It's the boys' turn,' said Al. He is 6" tall.\n\n"Left open"""
    found = pieces(text, quotations(text, paragraph_starts(text)))
    assert found == ["“I can't,”", "'It's the boys' turn,'", '"Left open']


def test_quotation_marks_as_tex_has_them():
    text = "Jo said ``I can't'' and wrote ```code```."
    assert pieces(text, quotations(text, [])) == ["``I can't''"]
    assert pieces(text, split_words(text))[2:7] == ["``", "I", "ca", "n't", "''"]


def test_speakers_of_a_transcript():
    text = "[10:02] Ann Lee: I called.\n**Bo:** You did?\nYes.\nANN LEE: Twice."
    turns = find_speakers(text)
    assert [turn.speaker for turn in turns] == ["Ann Lee", "Bo", "ANN LEE"]
    assert text[turns[1].start : turns[1].end] == "**Bo:** You did?\nYes.\n"


@pytest.mark.parametrize(
    "text", ["Note: I left.\nWarning: you stay.", "Colour: red\nSize: large", "Ann: I left."]
)
def test_labels_that_are_not_speakers(text):
    assert find_speakers(text) == ()


@pytest.mark.parametrize(
    ("phrase", "head"),
    [
        ("the king of Spain", "king"),
        ("Tom and Mary", "and"),
        ("Ada Byron 's", "Byron"),
        ("a run - of - mill", "mill"),
    ],
)
def test_heads(phrase, head):
    assert phrase.split()[guess_head(phrase.split())] == head
