"""Short passages in which "he" or "she" could be several people, made from ordinary ones.

Plain text has few, since writers avoid them. An edit may change who is meant, so a teacher labels them.
"""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from antecede.english.inflection import MODALS, is_past
from antecede.english.pronouns import PRONOUNS
from antecede.network.attributes import ENTITY_TYPES, KINDS
from antecede.network.passage import Passage
from antecede.training.augment import GENDERS, Names, entity_genders, renamed
from antecede.training.example import Example

_PERSON, _NAME = ENTITY_TYPES.index("person"), KINDS.index("name")
_FORMS = {"masculine": ("he", "him", "his"), "feminine": ("she", "her", "her")}
_SUBJECT, _OBJECT, _OWNER = range(3)
_AUXILIARIES = MODALS | {"is", "was", "has", "does", "also", "then", "later", "never"}
_PREPOSITIONS = frozenset("to with for by from about against at on after behind".split())
_LONGEST = 130  # words
_ONE_GENDER = 0.7  # the share of puzzles in which everyone is given the same


def make_puzzles(examples: Sequence[Example], count: int, names: Names, random: Random) -> list[Passage]:
    """Every place that allows a puzzle is used before any is used again."""
    places = [(example, *place) for example in examples for place in _places(example, names)]
    random.shuffle(places)
    return [_puzzle(*places[at % len(places)], names, random) for at in range(count if places else 0)]


def _places(example: Example, names: Names) -> Iterator[tuple[int, str, range]]:
    """The head, gender and context of each mention of a person who has just been named among others."""
    passage, labels = example.passage, example.labels
    people = np.flatnonzero(labels["type"] == _PERSON)
    genders, bounds = entity_genders(example), passage.sentence_bounds()
    for head in people[passage.quotation[people] == 0].tolist():
        sentence, entity = int(bounds.searchsorted(head, "right")), labels["entity"][head]
        context = range(bounds[max(0, sentence - 3)], bounds[sentence])
        near = people[(people >= context.start) & (people < context.stop)]
        named = set(labels["entity"][near[labels["kind"][near] == _NAME]].tolist())
        if len(context) > _LONGEST or len(named) < 2 or entity not in labels["entity"][near[near < head]]:
            continue
        pronoun = PRONOUNS.get(passage.words[head].lower())
        gender = genders.get(entity) or names.gender.get(passage.words[head - labels["back"][head]])
        if pronoun and pronoun.gender in GENDERS:
            yield head, str(pronoun.gender), context
        elif gender and labels["kind"][head] == _NAME and _case(example, head) is not None:
            yield head, gender, context


def _case(example: Example, head: int) -> int | None:
    """Of the pronoun that could stand for a name, where its neighbours tell."""
    words, row = example.passage.words, example.labels[head]
    first, last = head - int(row["back"]), head + int(row["on"])
    if first < 1 or last + 1 >= len(words) or row["back"] > 2:
        return None
    before, after = words[first - 1].lower(), words[last + 1]
    if row["on"]:
        return _OWNER if last == head + 1 and words[last] in ("'s", "’s") and after.islower() else None
    if before in _PREPOSITIONS or is_past(before):
        return None if before == "said" or after in (",", "and", "(") or is_past(after) else _OBJECT
    verb = (
        after in _AUXILIARIES or is_past(after) or (after.islower() and after.endswith("s") and after != "as")
    )
    return _SUBJECT if verb and before not in ("and", "of", "the", "'s", "’s") else None


def _puzzle(
    example: Example, head: int, gender: str, context: range, names: Names, random: Random
) -> Passage:
    kept = np.array(context)
    if example.labels["kind"][head] == _NAME and (case := _case(example, head)) is not None:
        first, last = head - int(example.labels["back"][head]), head + int(example.labels["on"][head])
        words, pronoun = list(example.passage.words), _FORMS[gender][case]
        opens = example.passage.sentence[first] != example.passage.sentence[first - 1]
        words[head] = pronoun.capitalize() if opens else pronoun
        example = example.edited(words=words)
        kept = kept[(kept < first) | (kept > last) | (kept == head)]
    flipped = (random.choice(GENDERS),) if random.random() < _ONE_GENDER else random.choice(((), GENDERS))
    return renamed(example.take(kept), names, random, flipped).passage
