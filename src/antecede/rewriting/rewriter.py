"""Rewriting a whole document."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, get_args

from antecede.document import Document, Span
from antecede.english.sentences import split_sentences
from antecede.errors import InputError
from antecede.rewriting.edits import Change, Rewrite, apply_changes
from antecede.rewriting.referents import MIN_CONFIDENCE, Referents
from antecede.rewriting.replacements import annotate, replace_description, replace_pronoun

Style = Literal["replace", "morton"]


def rewrite(
    document: Document,
    *,
    descriptions: bool = False,
    first_only: bool = False,
    style: Style = "replace",
    min_confidence: float = MIN_CONFIDENCE,
) -> Rewrite:
    """Put names in the place of third-person pronouns, or in Morton's style beside them."""
    if style not in get_args(Style):
        raise InputError(f"the style must be 'replace' or 'morton', not {style!r}")
    referents = Referents(document, min_confidence)
    starts = [sentence.start for sentence in sentences_of(document)] if first_only else []
    changes: list[Change] = []
    done = None
    for mention, referent in referents.mentions:
        if mention.kind == "pronoun":
            sentence = bisect_right(starts, mention.start)
            if first_only and sentence == done:
                continue
            found = (annotate if style == "morton" else replace_pronoun)(referents, mention, referent)
            done = sentence if found else done
            changes += found
        elif descriptions and mention.kind == "description":
            changes += (annotate if style == "morton" else replace_description)(referents, mention, referent)
    return apply_changes(document.text, changes)


def sentences_of(document: Document) -> Sequence[Span]:
    return document.sentences or split_sentences(document.text)
