"""The last stage: each mention joins the likeliest entity that can take it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from antecede.english.inflection import may_be_plural
from antecede.english.pronouns import Gender
from antecede.network.attributes import ENTITY_TYPES, Column
from antecede.network.lexicon import PRONOUN_CLASSES, word_key
from antecede.network.passage import Passage
from antecede.resolvers.neural.candidates import Choices
from antecede.resolvers.neural.identity import CONTRASTS, Identity, Name, fuller_names, read_name
from antecede.resolvers.neural.mentions import NAME, PRONOUN, Mentions

NETWORK, SAME_NAME, SAME_SPEAKER = "network", "same name", "same speaker"

_PERSON = ENTITY_TYPES.index("person")
_I, _YOU, _THEY = map(PRONOUN_CLASSES.index, ("i", "you", "they"))
_GENDERS: dict[int, Gender] = {
    PRONOUN_CLASSES.index("he"): "masculine",
    PRONOUN_CLASSES.index("she"): "feminine",
}
_CONTRAST_ROWS = {word_key(word): row for row, words in enumerate(CONTRASTS) for word in words.split()}
_NETWORK_REACH = 400  # mentions; the network has not been trained on longer distances
_RULE_PROBABILITY = 0.95
_ALIAS_PROBABILITY = 0.95
_SINGULAR_THEY_PROBABILITY = 0.9
_COMPANY_REACH = 24  # mentions


class Join(NamedTuple):
    mention: int
    antecedent: int
    probability: float
    rule: str


class Decoder:
    def __init__(self, passage: Passage, mentions: Mentions, choices: Sequence[Choices]) -> None:
        self._choices = choices
        self._parent = list(range(len(mentions)))
        self._spans = mentions.spans.tolist()
        self._pronouns, self._sentences = mentions.attributes[:, (Column.PRONOUN, Column.SENTENCE)].T.tolist()
        self._identities: dict[int, Identity] = {}  # by the entity's first mention
        self._anchors: dict[int, Name | int] = {}  # what ties a mention to its like at any distance
        self._people: set[int] = set()
        self._uses: Counter[Name] = Counter()
        self.joins: list[Join] = []
        self._read_identities(passage, mentions)
        self._read_labels(passage, mentions)
        self._read_contrasts(mentions)
        self._decode()

    def entity_of(self, mention: int) -> int:
        parent = self._parent
        while parent[mention] != mention:
            parent[mention] = mention = parent[parent[mention]]
        return mention

    def entity_probabilities(self, choices: Choices) -> dict[int, float]:
        totals: dict[int, float] = {}
        for antecedent, probability in choices.antecedents:
            entity = self.entity_of(antecedent)
            totals[entity] = totals.get(entity, 0) + probability
        return totals

    def _read_identities(self, passage: Passage, mentions: Mentions) -> None:
        names: dict[int, Name] = {}
        bearers = {name: number for number, name in reversed(list(enumerate(mentions.named_by.tolist())))}
        for number in (mentions.kinds == NAME).nonzero()[0].tolist():
            words = passage.words[mentions.firsts[number] : mentions.heads[number] + 1]
            # In "the University of Kent", the words up to the head are not the name.
            whole = mentions.lasts[number] - mentions.heads[number] <= 1 or mentions.types[number] == _PERSON
            if whole and (name := read_name(words)):
                names[bearers[number]] = name
        fuller = fuller_names(names.values())
        names = {number: fuller.get(name, name) for number, name in names.items()}
        self._uses.update(names.values())
        self._anchors.update(names)
        as_person = Counter(name for number, name in names.items() if mentions.types[number] == _PERSON)

        votes: Counter[tuple[Name, Gender]] = Counter()
        columns = mentions.attributes[:, (Column.PRONOUN, Column.SPEAKER, Column.QUOTATION)]
        for number in columns[:, 0].nonzero()[0].tolist():
            pronoun, speaker, quotation = columns[number].tolist()
            if gender := _GENDERS.get(pronoun):
                self._identities[number] = Identity(gender)
                likely = (
                    each for each, probability in self._choices[number].antecedents if probability > 0.5
                )
                votes.update((names[each], gender) for each in likely if each in names)
            elif pronoun == _I and speaker and not quotation:
                self._identities[number] = Identity(speaker=speaker)
                self._anchors[number] = speaker
            elif pronoun == _YOU and speaker and not quotation:
                self._identities[number] = Identity(addressed_by=speaker)
        for number, name in names.items():
            if 2 * as_person[name] > self._uses[name]:
                self._people.add(number)
                self._identities[number] = Identity(name.gender or _voted_gender(votes, name), names={name})

    def _read_labels(self, passage: Passage, mentions: Mentions) -> None:
        """The "Ann" of "Ann: ..." is whoever says "I" in Ann's turns."""
        speakers = mentions.attributes[:, Column.SPEAKER]
        for number in (speakers * (mentions.kinds != PRONOUN)).nonzero()[0].tolist():
            speaker, first, last = int(speakers[number]), mentions.firsts[number], mentions.lasts[number]
            name = passage.speaker_names[speaker].split()
            said = [word.casefold() for word in passage.words[first : last + 2]]
            if said == [*name, ":"]:
                self._identities.setdefault(number, Identity()).speaker = self._anchors[number] = speaker

    def _read_contrasts(self, mentions: Mentions) -> None:
        for number, key in enumerate(mentions.attributes[:, Column.MODIFIER_KEY].tolist()):
            if key in _CONTRAST_ROWS:
                self._identities.setdefault(number, Identity()).contrast = _CONTRAST_ROWS[key], key

    def _decode(self) -> None:
        last_use: dict[Name | int, int] = {}
        for choices in self._choices:
            mention = choices.mention
            anchor = self._anchors.get(mention)
            if anchor is not None:
                earlier = last_use.get(anchor)
                # One inside its namesake stays apart, and must not draw the name's later uses after it.
                nested = earlier is not None and self._spans[earlier][1] > self._spans[mention][0]
                if not nested:
                    last_use[anchor] = mention
                if earlier is not None and not nested and self._is_certain(mention, earlier, anchor):
                    self._join_by_rule(
                        choices, earlier, SAME_NAME if isinstance(anchor, Name) else SAME_SPEAKER
                    )
                    continue
            if choices.none < 0.8:
                self._join_likeliest(choices)

    def _is_certain(self, mention: int, earlier: int, anchor: Name | int) -> bool:
        if not isinstance(anchor, Name) or mention - earlier > _NETWORK_REACH:
            return True
        return mention in self._people and (
            bool(anchor.title) or len(anchor.words) > 1 or self._uses[anchor] > 8
        )

    def _join_by_rule(self, choices: Choices, earlier: int, rule: str) -> None:
        totals = self.entity_probabilities(choices)
        entity = self.entity_of(earlier)
        self._join(Join(choices.mention, earlier, max(totals.pop(entity, 0), _RULE_PROBABILITY), rule))
        # The network may also tie it to an entity that had no name yet, such as an "I" who now gives one.
        for other, probability in totals.items():
            known = self._identities.get(other)
            if probability > 0.7 and not (known and known.names) and self._admits(other, entity, probability):
                self._join(Join(choices.mention, self._best_of(choices, other), probability, NETWORK))

    def _join_likeliest(self, choices: Choices) -> None:
        totals = self.entity_probabilities(choices)
        for entity in sorted(totals, key=totals.__getitem__, reverse=True):
            if totals[entity] <= choices.none:
                return
            join = Join(choices.mention, self._best_of(choices, entity), totals[entity], NETWORK)
            if self._admits(entity, choices.mention, totals[entity]) and not self._is_one_of_them(join):
                self._join(join)
                return

    def _is_one_of_them(self, join: Join) -> bool:
        """In "Tom met Lucy. They left", the network may settle for Tom, since no mention covers both."""
        if self._pronouns[join.mention] != _THEY or not self._is_one_person(join.antecedent):
            return False
        if join.probability > _SINGULAR_THEY_PROBABILITY:
            return False
        entity, sentence = self.entity_of(join.antecedent), self._sentences[join.antecedent]
        return any(
            self._sentences[other] >= sentence
            and self._is_one_person(other)
            and self.entity_of(other) != entity
            for other in range(max(0, join.mention - _COMPANY_REACH), join.mention)
        )

    def _is_one_person(self, mention: int) -> bool:
        name = self._anchors.get(mention)
        if mention in self._people and isinstance(name, Name):
            return bool(name.title) or not may_be_plural(name.words[-1])
        return self._pronouns[mention] in _GENDERS

    def _best_of(self, choices: Choices, entity: int) -> int:
        members = (pair for pair in choices.antecedents if self.entity_of(pair[0]) == entity)
        return max(members, key=lambda pair: pair[1])[0]

    def _admits(self, entity: int, other: int, probability: float) -> bool:
        ours, theirs = self._identities.get(entity), self._identities.get(other)
        if ours is None or theirs is None:
            return True
        doubtful_alias = probability < _ALIAS_PROBABILITY and ours.would_gain_an_alias(theirs)
        return not doubtful_alias and ours.admits(theirs, self._uses)

    def _join(self, join: Join) -> None:
        first, second = sorted((self.entity_of(join.antecedent), self.entity_of(join.mention)))
        self._parent[second] = first
        if identity := self._identities.pop(second, None):
            self._identities.setdefault(first, Identity()).absorb(identity)
        self.joins.append(join)


def _voted_gender(votes: Counter[tuple[Name, Gender]], name: Name) -> Gender | None:
    """The gender of the pronouns that point at a name, where they are many and agree."""
    he, she = votes[name, "masculine"], votes[name, "feminine"]
    return "masculine" if he > 2 + 4 * she else "feminine" if she > 2 + 4 * he else None
