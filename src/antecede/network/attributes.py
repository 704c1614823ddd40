"""The facts about each mention that the linker compares, as one table of integers."""

from enum import IntEnum

import numpy as np

from antecede.network.lexicon import Forms, word_key
from antecede.network.passage import Array, Passage

ENTITY_TYPES = (
    *("person", "organization", "place", "object", "event"),
    *("time", "abstract", "animal", "plant", "substance"),
)
KINDS = ("pronoun", "name", "description", "other")


class Column(IntEnum):
    NUMBER = 0  # of the mention, in the order of heads
    HEAD = 1
    FIRST = 2
    LAST = 3
    SENTENCE = 4
    PARAGRAPH = 5
    QUOTATION = 6
    SPEAKER = 7
    PRONOUN = 8
    SPEAKER_KEY = 9  # of the speaker's last name
    PHRASE_KEY = 10
    INITIALS_KEY = 11
    ACRONYM_KEY = 12
    HEAD_KEY = 13
    MODIFIER_KEY = 14
    EARLIER_MODIFIER_KEY = 15
    LAST_KEY = 16


def mention_attributes(passage: Passage, forms: Forms, heads: Array, firsts: Array, lasts: Array) -> Array:
    """[mentions, len(Column)]"""

    def span_sums(keys: Array) -> Array:
        running = keys.cumsum()
        sums: Array = running[lasts] - running[firsts] + keys[firsts]
        return sums

    def key_before_head(distance: int) -> Array:
        keys: Array = forms.key[np.maximum(heads - distance, 0)] * (heads - distance >= firsts)
        return keys

    speaker = passage.speaker[heads]
    speaker_keys = np.array(
        [word_key(name.split()[-1]) if name.strip() else 0 for name in passage.speaker_names]
    )
    columns = (
        *(np.arange(len(heads)), heads, firsts, lasts),
        *(passage.sentence[heads], passage.paragraph[heads], passage.quotation[heads], speaker),
        *(forms.pronoun[heads], speaker_keys[speaker]),
        *(span_sums(forms.key), span_sums(forms.initial_key), forms.acronym_key[heads]),
        *(forms.key[heads], key_before_head(1), key_before_head(2), forms.key[lasts] * (lasts > heads)),
    )
    return np.array(columns, np.int64).T.copy()
