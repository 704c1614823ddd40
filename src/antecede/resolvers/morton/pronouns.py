"""The pronoun model, extended to plurals, "this" and "that", with Hobbs's own walk and the gender lexicon."""

from collections import Counter
from itertools import islice

from antecede.resolvers.classic.phrases import Phrase, agrees, is_pleonastic
from antecede.resolvers.morton.choices import Choice, Option, band
from antecede.resolvers.morton.discourse import Discourse, Entity, Memory
from antecede.resolvers.morton.non_referential import non_referential_features
from antecede.resolvers.morton.published import PRONOUN_WINDOW

_MOST_CANDIDATES = 20
_MOST_RECALLED = 3  # from before the window
_HOBBS_CANDIDATES = 15
_LONGEST_GAP = 50  # words
_SHARE = {"he": 0, "she": 1, "it": 2, "they": 3}
_PEOPLE = ("he", "she")
_UNLIKE = {"he": ("she",), "she": ("he",), "it": ("he", "she", "i", "you"), "pointer": ("i", "you")}


class PronounChoices:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._memory = Memory(discourse)
        self._heads: Counter[str] = Counter()
        self._latest: dict[str, Phrase] = {}

    def remember(self, phrase: Phrase) -> None:
        self._heads[phrase.word] += 1
        self._latest[phrase.form] = phrase
        if phrase.form in _SHARE:
            self._memory.add(phrase.form, phrase)
        elif not phrase.pronoun and not phrase.plural and self._is_person(phrase):
            for lemma, unlike in (("he", "feminine"), ("she", "masculine")):
                if phrase.gender != unlike:
                    self._memory.add(lemma, phrase)

    def choice(self, pronoun: Phrase) -> Choice:
        discourse = self._discourse
        walked: dict[Entity, tuple[int, int]] = {}
        if pronoun.pronoun:
            offers = islice(discourse.reading.hobbs_candidates(pronoun), _HOBBS_CANDIDATES)
            fitting = 0
            for rank, (phrase, _) in enumerate(offers, 1):
                if phrase.head < pronoun.head and discourse.entity(phrase) not in walked:
                    fitting += agrees(pronoun, phrase)
                    walked[discourse.entity(phrase)] = (rank, fitting * agrees(pronoun, phrase))

        candidates: dict[Entity, Phrase] = {}
        for phrase in discourse.window(pronoun, PRONOUN_WINDOW if pronoun.pronoun else 1):
            if len(candidates) < _MOST_CANDIDATES and self._possible(pronoun, phrase):
                candidates.setdefault(discourse.entity(phrase), phrase)
        recalled = (
            phrase
            for phrase in self._memory[pronoun.form]
            if discourse.entity(phrase) not in candidates and self._possible(pronoun, phrase)
        )
        for phrase in islice(recalled, _MOST_RECALLED if pronoun.form in _PEOPLE else 1):
            candidates[discourse.entity(phrase)] = phrase

        options: list[Option] = []
        fitting = 0
        for entity, phrase in candidates.items():
            if not _other_gender(pronoun, entity):
                fits = agrees(pronoun, phrase)
                fitting += fits
                hobbs, hobbs_fitting = walked.get(entity, (0, 0))
                features = self._features(pronoun, phrase, entity)
                features += (
                    f"{pronoun.form}: distance in entities={band(len(options))}",
                    f"{pronoun.form}: distance among those that agree={band(fitting * fits)}",
                    f"Hobbs distance={band(hobbs)} for {_case(pronoun)}",
                    f"Hobbs distance among those that agree={band(hobbs_fitting)} for {pronoun.form}",
                    f"offered by Hobbs={hobbs > 0} for {_case(pronoun)}, same sentence="
                    f"{phrase.sentence == pronoun.sentence}",
                )
                options.append(Option(phrase, "pronoun model", features))
        alone = non_referential_features(discourse, pronoun, self._latest.get(pronoun.form))
        return Choice("pronoun", [*options, Option(None, "non-referential", alone)])

    def _is_person(self, phrase: Phrase) -> bool:
        return phrase.of_a_person or self._type(phrase) == "person"

    def _type(self, phrase: Phrase) -> str | None:
        return self._discourse.types.get(phrase)

    def _possible(self, pronoun: Phrase, phrase: Phrase) -> bool:
        if phrase.contains(pronoun) and phrase.tag == "CC":
            return False
        if phrase.form == "it" and self._discourse.entity(phrase).count == 1:
            return pronoun.form in ("it", "pointer") and not is_pleonastic(self._discourse.parse, phrase)
        if phrase.person != 3:
            entity = self._discourse.entity(phrase)
            return pronoun.form != "it" and (entity.noun is not None or pronoun.form in entity.pronouns)
        if pronoun.form in _PEOPLE:
            thing = phrase.gender == "neuter" and self._type(phrase) not in ("person", "animal")
            return not phrase.plural and not (thing and phrase.kind != "name" and phrase.role != "subject")
        if pronoun.plural:
            singular_thing = self._type(phrase) in ("abstract", "time", "event", "object", "place")
            return phrase.plural or not (singular_thing or phrase.form == "it")
        return phrase.form not in _PEOPLE and (not phrase.plural or phrase.tag != "NNS")

    def _features(self, pronoun: Phrase, phrase: Phrase, entity: Entity) -> list[str]:
        parse, voices = self._discourse.parse, self._discourse.reading.voices
        lemma, case = pronoun.form if pronoun.pronoun else pronoun.word, _case(pronoun)
        group = "he or she" if lemma in _PEOPLE else lemma
        sentences = band(abs(pronoun.sentence - phrase.sentence))
        noun = entity.noun or phrase
        share = noun.shares and noun.shares[_SHARE.get(lemma, 2)]
        quoted = [voices.quotation(each.head) for each in (pronoun, phrase)]
        paragraphs = voices.paragraph(pronoun.head) - voices.paragraph(phrase.head)
        depth = sum(1 for _ in islice(phrase.node.ancestors(), 7))
        opens = phrase.first == parse.roots[phrase.sentence].first
        speaker = quoted[0] and quoted[0].speaker
        features = [
            f"distance in sentences={sentences} for {case}",
            f"distance in sentences={sentences} for {group}, from {phrase.kind}",
            f"distance in words={band(abs(pronoun.head - phrase.head))} for {case}",
            f"distance in paragraphs={min(paragraphs, 2)}",
            f"role={phrase.role} for {group}",
            f"role={phrase.role} for {pronoun.role}, same sentence={not sentences}",
            f"role={phrase.role} for {case}, same governor={phrase.governor == pronoun.governor}",
            f"same governing word={_governor(self._discourse, phrase) == _governor(self._discourse, pronoun)}"
            f", same role={phrase.role == pronoun.role}",
            f"depth={depth}, same sentence={not sentences}",
            f"times mentioned={band(entity.count)} for {group}",
            f"form={phrase.form} for {lemma}",
            f"first form={entity.first.form} for {group}",
            f"earlier pronouns={'/'.join(sorted(entity.pronouns))} for {lemma}",
            f"gender={noun.gender}, plural={noun.plural}, {noun.kind} for {lemma}",
            f"share={share}, plural={noun.plural} for {group}",
            f"type={self._type(noun)}, plural={noun.plural} for {group}",
            f"head={noun.word} for {group}",
            f"head tag={phrase.tag} for {group}",
            f"{phrase.role} of {_governor(self._discourse, phrase)}",
            f"{phrase.form} as {phrase.role}",
            f"length={band(phrase.stop - phrase.first)}, opens the sentence={opens}",
            f"head seen before={min(self._heads[phrase.word] - 1, 4)}, {phrase.kind}",
            f"word before antecedent={parse.word_at(phrase.first - 1)}",
            f"tag after antecedent={parse.tag_at(phrase.stop)}",
            f"quoted={quoted[0] is not None}/{quoted[1] is not None}, together={quoted[0] is quoted[1]}",
        ]
        if earlier := entity.pronouns.get(pronoun.form):
            latest = next(iter(self._memory[pronoun.form]), None) is earlier
            features += (
                f"latest {group}={latest}, {band(pronoun.sentence - earlier.sentence)} sentences back",
                f"{group} as {pronoun.role} after {group} as {earlier.role}, latest={latest}",
            )
        if phrase.governor is not None and not sentences:
            between = parse.tags[max(phrase.stop, pronoun.head - _LONGEST_GAP) : pronoun.head]
            features.append(
                f"{phrase.role} then {case}, across a comma={',' in between} and={'CC' in between}"
            )
        if phrase.contains(pronoun):
            features.append(f"inside the antecedent, for {case}")
        elif phrase.node.parent and phrase.node.parent.covers(pronoun.head):
            features.append(f"commanded by {phrase.role}, for {case}")
        if speaker and self._discourse.entity(speaker) is entity:
            features.append("is the quotation's speaker")
        if not phrase.pronoun:
            features.append(
                f"type={self._type(noun)} as {pronoun.role} of {_governor(self._discourse, pronoun)}"
            )
        return features


def _case(pronoun: Phrase) -> str:
    if pronoun.reflexive:
        return "reflexive"
    return "pointer" if not pronoun.pronoun else "possessive" if pronoun.tag == "PRP$" else "plain"


def _governor(discourse: Discourse, phrase: Phrase) -> str:
    return "" if phrase.governor is None else discourse.parse.lower[phrase.governor]


def _other_gender(pronoun: Phrase, entity: Entity) -> bool:
    others = _UNLIKE.get(pronoun.form, ())
    return pronoun.form not in entity.pronouns and any(other in entity.pronouns for other in others)
