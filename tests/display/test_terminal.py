import re

from antecede.display.terminal import render_view
from antecede.document import Candidate, Document, Entity, Link, Mention, Span

TEXT = "Ada’s dog bit her. It ran."
NESTED = Document(
    TEXT,
    "pets",
    entities=(
        Entity((Mention(0, 9), Mention(19, 21)), "Ada’s dog", "animal"),
        Entity((Mention(0, 3), Mention(14, 17)), "Ada"),
    ),
    links=(
        Link(
            Span(19, 21),
            Span(0, 9),
            0.75,
            "ge",
            (Candidate(None, 0.25), Candidate(Span(0, 9), 0.75, (("gender", 0.9),))),
        ),
    ),
)


def test_nested_mentions_and_the_entity_list():
    assert render_view(NESTED).splitlines() == [
        "[[Ada]₂’s dog]₁ bit [her]₂. [It]₁ ran.",
        "",
        "  1  Ada’s dog (animal): Ada’s dog · It",
        "  2  Ada: Ada · her",
    ]


def test_colour_adds_only_escapes_and_returns_to_the_outer_chain():
    coloured = render_view(NESTED, colour=True)
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == render_view(NESTED)
    outer = re.match(r"(?:\x1b\[0m)?(\x1b\[[\d;]+m)", coloured)[1]
    assert f"₂{outer}’s dog" in coloured
    assert "₁\x1b[0m ran." in coloured


def test_reasons_list_the_best_candidate_first():
    assert render_view(NESTED, explain=True).splitlines()[-3:] == [
        "“It” at 19 → “Ada’s dog” at 0  75%  ge",
        "  ✓ 0.75      “Ada’s dog” at 0: gender 0.9",
        "    0.25      nothing earlier",
    ]


def test_the_text_cannot_drive_the_terminal():
    view = render_view(Document("a\x1b[2J\r\n\x00\ud800", "\x1b]0;x\x07"), title=True)
    assert view == "== \\x1b]0;x\\x07 ==\na\\x1b[2J\n\\x00\\ud800\n\n"


def test_an_empty_text_shows_nothing():
    assert render_view(Document("")) == ""
