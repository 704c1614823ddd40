"""Names and descriptions. The paper's rules, widened, put antecedents forward, and a model picks one."""

from itertools import islice
from typing import NamedTuple

from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.morton.choices import Choice, Option, band
from antecede.resolvers.morton.discourse import Discourse, Entity, Memory
from antecede.resolvers.morton.names import acronym, initials, name_words

_CONTENT = ("NN", "JJ", "CD", "VB", "FW")
_ASIDES = (",", ":", "-LRB-")  # what follows one of these does not tell two things apart
_LONGEST_COMPARED = 24
_MOST_NEARBY = 4
_CLASS_NOUNS = {
    **dict.fromkeys(
        "company firm business corporation manufacturer maker retailer airline bank insurer publisher "
        "organization organisation agency charity institution university college school party club team "
        "band union network newspaper museum".split(),
        "organization",
    ),
    **dict.fromkeys(
        "city town village country nation state island region province county district capital park".split(),
        "place",
    ),
}
_POINTING = ("definite", "demonstrative")


class Wording(NamedTuple):
    text: str  # without a determiner or a closing possessive
    before: frozenset[str]  # the content words before the head
    after: frozenset[str]
    name: list[str]
    possessor: Phrase | None


class NounChoices:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._memory = Memory(discourse)
        self._wordings: dict[Phrase, Wording] = {}
        self._of_type = Memory(discourse)

    def remember(self, phrase: Phrase) -> None:
        parse, wording = self._discourse.parse, self._wording(phrase)
        keys = [
            f"text {wording.text}",
            f"head {self._head(phrase)}",
            *(f"name {word}" for word in wording.name),
        ]
        if letters := acronym(parse, phrase):
            keys.append(f"acronym {letters}")
        if phrase.kind == "name":
            keys += (f"initials {letters}" for letters in initials(parse, phrase))
            self._of_type.add(self._discourse.types.get(phrase, ""), phrase)
        for key in keys:
            self._memory.add(key, phrase)

    def choice(self, phrase: Phrase) -> Choice | None:
        own = self._discourse.entity(phrase)
        proposals: dict[Entity, tuple[Phrase, str]] = {}
        for rule, candidates in self._proposals(phrase):
            for candidate in candidates:
                proposals.setdefault(self._discourse.entity(candidate), (candidate, rule))
        proposals.pop(own, None)
        if certain := self._by_rule(phrase, list(proposals.values())):
            return certain
        model = "name" if phrase.kind == "name" else "noun"
        options = [
            Option(candidate, rule, self._features(phrase, candidate, entity, rule, rank))
            for rank, (entity, (candidate, rule)) in enumerate(proposals.items())
            if not (phrase.kind == "name" and _other_gender(phrase, entity))
        ]
        return (
            Choice(model, [*options, Option(None, "something new", self._alone(phrase))]) if options else None
        )

    def _by_rule(self, phrase: Phrase, proposals: list[tuple[Phrase, str]]) -> Choice | None:
        """Two cases that are too rare in a small corpus for a model to learn, where nothing competes."""
        candidate, rule = proposals[0] if proposals else (phrase, "")
        if rule == "acronym" and len(acronym(self._discourse.parse, phrase) or "") > 2:
            return Choice(None, [Option(candidate, rule)])
        members = [each for each, its_rule in proposals if its_rule == rule]
        if (
            rule == "class noun for a name"
            and len(members) == 1
            and phrase.sentence - candidate.sentence <= 1
        ):
            return Choice(None, [Option(candidate, rule)])
        return None

    def _proposals(self, phrase: Phrase) -> list[tuple[str, list[Phrase]]]:
        discourse, memory, wording = self._discourse, self._memory, self._wording(phrase)
        kind = discourse.types.get(phrase, "")
        found = [("same words", [*memory[f"text {wording.text}"]])]
        if phrase.kind == "name":
            if letters := acronym(discourse.parse, phrase):
                found.append(("acronym", [*memory[f"initials {letters}"]]))
            for letters in sorted(initials(discourse.parse, phrase)):
                found.append(("acronym", [*memory[f"acronym {letters}"]]))
        found.append(("same head", [*memory[f"head {self._head(phrase)}"]]))
        for word in dict.fromkeys(wording.name[:1] + wording.name[-1:]):
            found.append(("part of a name", [*memory[f"name {word}"]]))
        if phrase.form in _POINTING and not wording.before | wording.after and phrase.word in _CLASS_NOUNS:
            members = self._of_type[_CLASS_NOUNS[phrase.word]]
            recent = (each for each in members if phrase.sentence - each.sentence < 12)
            found.append(("class noun for a name", [each for each in recent if not each.plural][:3]))
        if phrase.role == "predicate":
            subjects = (each for each in discourse.window(phrase, 0) if each.role == "subject")
            found.append(("predicate", [each for each in subjects if each.governor == phrase.governor][:1]))
        if phrase.form in _POINTING and len(wording.before) < 2:
            named = (each for each in self._of_type[kind] if phrase.sentence - each.sentence < 12)
            found.append(("description of a name", list(islice(named, 3))))
            alike = (
                each
                for each in discourse.window(phrase, 2)
                if each.plural == phrase.plural and discourse.types.get(each) == kind
            )
            found.append(("description of the like", list(islice(alike, _MOST_NEARBY))))
        elif phrase.kind == "name" and kind == "person":
            unnamed = (
                each
                for each in discourse.window(phrase, 1)
                if each.form in ("he", "she", "i", "you") or discourse.types.get(each) == kind
                if not each.plural and discourse.entity(each).name is None
            )
            found.append(("name for someone unnamed", list(islice(unnamed, _MOST_NEARBY))))
        return found

    def _features(self, phrase: Phrase, candidate: Phrase, entity: Entity, rule: str, rank: int) -> list[str]:
        discourse, form = self._discourse, phrase.form
        mine, theirs = self._wording(phrase), self._wording(candidate)
        known = entity.modifiers.keys() | entity.heads.keys() | theirs.after
        added = f"adds {min(len(mine.before - known), 2)}+{min(len(mine.after - known), 2)} words"
        said = mine.before | mine.after
        dropped = f"drops {min(len(theirs.before - said), 2)}+{min(len(theirs.after - said), 2)} words"
        sentences = band(abs(phrase.sentence - entity.last.sentence))
        kind, other_kind = discourse.types.get(phrase), discourse.types.get(entity.noun or candidate)
        matched = rule in ("same words", "same head")
        how = "match" if matched else rule
        features = [
            f"{rule}: {form}",
            f"{rule}: {form} after {candidate.form}",
            f"{how}: {form}, first {entity.first.form}",
            f"{how}: {form} {added}",
            f"{how}: {phrase.kind} {added}, {dropped}",
            f"{how}: {form}, {sentences} sentences back",
            f"{rule}: {sentences} sentences back",
            f"{how}: {phrase.kind}, rank {min(rank, 4)}",
            f"{how}: {phrase.kind}, times mentioned={band(entity.count)}",
            f"{how}: plural={phrase.plural} after {candidate.plural}",
            f"{how}: {kind} {phrase.kind} after {other_kind} {candidate.kind}",
            f"{how}: {phrase.role} after {candidate.role}",
            f"{how}: head={phrase.word}",
            f"{how}: {phrase.kind}, same type={kind == other_kind}",
            f"{how}: words after the heads: {_overlap(sorted(mine.after), sorted(theirs.after))}",
        ]
        if phrase.contains(candidate) or candidate.contains(phrase):
            features.append(f"{how}: one inside the other")
        elif phrase.role == "conjunct" and phrase.governor == candidate.governor:
            features.append("in the same list")
        if mine.possessor and theirs.possessor:
            same = discourse.entity(mine.possessor) is discourse.entity(theirs.possessor)
            features.append(f"same possessor={same}")
        if mine.name and theirs.name and rule != "acronym":
            longest = self._wording(entity.name).name if entity.name else theirs.name
            overlap = _overlap(mine.name, theirs.name)
            person = "person" in (kind, other_kind) and not phrase.plural
            features += (
                f"names: {overlap}",
                f"names: {overlap}, of a person={person}",
                f"names: {overlap}, {added}",
                f"{kind} names: {overlap}",
                f"names, against the first: {_overlap(mine.name, longest)}",
                f"names: {phrase.gender} after {candidate.gender}",
            )
        if rule == "class noun for a name":
            features.append(f"{rule}: {candidate.role}, first of its type={rank == 0}")
        if matched:
            features.append(f"{rule}: length {band(len(said))}, {form}")
            features.append(f"{rule}: {kind} {form}")
        else:
            features += (
                f"{phrase.word} after {other_kind} {candidate.kind}",
                f"{phrase.word} after {candidate.word}",
                f"{rule}: {phrase.gender} after {(entity.noun or candidate).gender}",
                f"{rule}: antecedent head={candidate.word}",
            )
        return features

    def _alone(self, phrase: Phrase) -> list[str]:
        parse, form, wording = self._discourse.parse, phrase.form, self._wording(phrase)
        return [
            f"new {form}",
            f"new {form} as {phrase.role}",
            f"new {form} {self._discourse.types.get(phrase)}",
            f"new {form} with {min(len(wording.before), 3)}+{min(len(wording.after), 3)} words",
            f"new head={phrase.word}",
            f"new head tag={phrase.tag}",
            f"new, opens with {parse.lower[phrase.first] if phrase.first < phrase.head else ''}",
            f"new, before head={parse.word_at(phrase.head - 1)}",
            f"new, after head={parse.word_at(phrase.head + 1)}",
            f"new, word before={parse.word_at(phrase.first - 1)}",
            f"new {phrase.kind}, tag after={parse.tag_at(phrase.stop)}",
            f"new {phrase.kind}, length={band(phrase.stop - phrase.first)}",
            f"new {phrase.kind}, in apposition={self._discourse.entity(phrase).count > 1}",
        ]

    def _head(self, phrase: Phrase) -> str:
        """A coordination goes by the word after its conjunction."""
        parse = self._discourse.parse
        return f"& {parse.lower[phrase.stop - 1]}" if phrase.tag == "CC" else phrase.word

    def _wording(self, phrase: Phrase) -> Wording:
        if phrase not in self._wordings:
            parse, headed_by = self._discourse.parse, self._discourse.reading.headed_by
            lower, tags = parse.lower, parse.tags
            stop = min(phrase.stop - (tags[phrase.stop - 1] == "POS"), phrase.head + _LONGEST_COMPARED)
            start = phrase.base.start + (
                phrase.form in (*_POINTING, "indefinite") or lower[phrase.first] == "the"
            )
            if phrase.tag != "CC":
                stop = next((word for word in range(phrase.head + 1, stop) if tags[word] in _ASIDES), stop)
            owners = (headed_by.get(word) for word in phrase.base[:-1])
            self._wordings[phrase] = Wording(
                " ".join(lower[min(start, phrase.head) : stop]),
                frozenset(lower[word] for word in phrase.base[:-1] if tags[word][:2] in _CONTENT),
                frozenset(lower[word] for word in range(phrase.head + 1, stop) if tags[word][:2] in _CONTENT),
                name_words(parse, phrase) if phrase.kind == "name" else [],
                next((owner for owner in owners if owner and owner.role == "possessor"), None),
            )
        return self._wordings[phrase]


def _overlap(later: list[str], earlier: list[str]) -> str:
    if later == earlier:
        return "equal" if later else "none"
    if not later or not earlier:
        return "only the later" if later else "only the earlier"
    for shorter, longer, which in ((later, earlier, "later"), (earlier, later, "earlier")):
        if set(shorter) <= set(longer):
            part = "end" if shorter[-1] == longer[-1] else "start" if shorter[0] == longer[0] else "middle"
            return f"the {which} is the other's {part}"
    return "each has words of its own"


def _other_gender(phrase: Phrase, entity: Entity) -> bool:
    return entity.noun is not None and {phrase.gender, entity.noun.gender} == {"masculine", "feminine"}
