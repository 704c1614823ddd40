"""First and second person, which the paper leaves out: who is speaking, and to whom."""

from collections import Counter
from itertools import islice

from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.morton.choices import Choice, Option, band
from antecede.resolvers.morton.discourse import Discourse, Entity, Memory

_MOST_PER_LEMMA = 4
_MOST_NEARBY = 6
_LEMMAS = ("i", "you", "we")


class ParticipantChoices:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._voices = discourse.reading.voices
        self._memory = Memory(discourse)
        self._speakers: dict[str, Phrase] = {}  # the latest phrase for each speaker of a transcript
        self._style = self._find_style()

    def remember(self, phrase: Phrase) -> None:
        speaker = self._voices.speaker(phrase.head)
        if phrase.person != 3:
            self._memory.add(phrase.form, phrase)
            if self._voices.quotation(phrase.head) is None:
                self._memory.add(f"unquoted {phrase.form}", phrase)
                if speaker and phrase.form == "i":
                    self._speakers[speaker.casefold()] = phrase
        elif speaker and self._is_label(phrase, speaker):
            self._speakers[speaker.casefold()] = phrase
            self._memory.add("label", phrase)

    def by_speaker(self, phrase: Phrase) -> Choice | None:
        """A known speaker's "I", and the label of their turn, need no model."""
        speaker = self._voices.speaker(phrase.head)
        if speaker is None or (known := self._speakers.get(speaker.casefold())) is None:
            return None
        own = phrase.form == "i" and self._voices.quotation(phrase.head) is None
        return (
            Choice(None, [Option(known, "same speaker")]) if own or self._is_label(phrase, speaker) else None
        )

    def choice(self, pronoun: Phrase) -> Choice:
        discourse, lemma = self._discourse, pronoun.form
        quotation = self._voices.quotation(pronoun.head)
        speaker = quotation and quotation.speaker
        candidates: dict[Entity, Phrase] = {}
        keys = (lemma, f"unquoted {lemma}", *(() if lemma == "we" else ("i", "you", "label")))
        recalled = [phrase for key in keys for phrase in islice(self._memory[key], _MOST_PER_LEMMA)]
        nearby = (phrase for phrase in discourse.window(pronoun, 2) if self._could_take_part(pronoun, phrase))
        for phrase in (*recalled, *([speaker] if speaker else ()), *islice(nearby, _MOST_NEARBY)):
            candidates.setdefault(discourse.entity(phrase), phrase)

        if lemma == "i" and not quotation and self._voices.speaker(pronoun.head) is not None:
            # This is a new speaker, or `by_speaker` would have decided.
            candidates = {each: phrase for each, phrase in candidates.items() if not self._has_spoken(each)}

        setting = f"{lemma} {'quoted' if quotation else self._style}"
        options = []
        ranks: Counter[str] = Counter()
        for entity, phrase in sorted(candidates.items(), key=lambda pair: -pair[0].last.head):
            sentences = band(abs(pronoun.sentence - entity.last.sentence))
            features = [
                f"{setting}: earlier pronouns={'/'.join(sorted(entity.pronouns))}",
                f"{setting}: times mentioned={band(entity.count)}",
                f"{setting}: last was {entity.last.form}, {sentences} sentences back",
            ]
            for other in _LEMMAS:
                if earlier := entity.pronouns.get(other):
                    ranks[other] += 1
                    relation = self._relation(pronoun, earlier)
                    features += (
                        f"{lemma} after {other}: {relation}",
                        f"{setting} after {other}: {relation}",
                        f"{setting} after {other}: rank {min(ranks[other], 3)}",
                        f"{lemma} after {other}: {band(abs(pronoun.head - earlier.head) // 4)} beats back",
                    )
            if speaker and discourse.entity(speaker) is entity:
                features.append(f"{lemma}: is the quotation's speaker, plural={speaker.plural}")
            if phrase.person == 3:
                features += self._as_named(pronoun, phrase)
            options.append(Option(phrase, "speaker model", features))
        parse = discourse.parse
        alone = [
            f"new {setting}",
            f"new {lemma} with speaker={speaker is not None}",
            f"new {pronoun.word} before {parse.word_at(pronoun.head + 1)}",
            f"new {lemma} after {parse.word_at(pronoun.head - 1)}",
        ]
        return Choice("participant", [*options, Option(None, "someone new", alone)])

    def _has_spoken(self, entity: Entity) -> bool:
        phrases = (entity.pronouns.get("i"), entity.name)
        speakers = (self._voices.speaker(phrase.head) for phrase in phrases if phrase)
        known = (self._speakers.get(speaker.casefold()) for speaker in speakers if speaker)
        return any(phrase and self._discourse.entity(phrase) is entity for phrase in known)

    def _as_named(self, pronoun: Phrase, phrase: Phrase) -> list[str]:
        parse, lemma = self._discourse.parse, pronoun.form
        relation = self._relation(pronoun, phrase)
        marks = f"{parse.tag_at(phrase.first - 1)} and {parse.tag_at(phrase.stop)}"
        inclusive = phrase.tag == "CC" and not {"i", "me"}.isdisjoint(parse.lower[phrase.first : phrase.stop])
        return [
            f"{lemma} for {phrase.form} {self._discourse.types.get(phrase)}",
            f"{lemma} for {phrase.kind} as {phrase.role}",
            f"{lemma} for {phrase.kind} between {marks}",
            f"{lemma} for {phrase.kind}: {relation}",
            f"{lemma} for {phrase.word}, with the speaker={inclusive}",
        ]

    def _could_take_part(self, pronoun: Phrase, phrase: Phrase) -> bool:
        kind = self._discourse.types.get(phrase)
        if phrase.person != 3 or phrase.contains(pronoun):
            return False
        if pronoun.plural:
            return phrase.tag == "CC" or kind == "organization" or (phrase.plural and kind == "person")
        return phrase.form in ("he", "she") or (kind == "person" and not phrase.plural)

    def _relation(self, pronoun: Phrase, earlier: Phrase) -> str:
        voices = self._voices
        mine, theirs = voices.quotation(pronoun.head), voices.quotation(earlier.head)
        paragraphs = abs(voices.paragraph(pronoun.head) - voices.paragraph(earlier.head))
        apart = f"{min(paragraphs, 5)} paragraphs back"
        if mine and theirs:
            if mine is theirs:
                return "same quotation"
            if mine.speaker and theirs.speaker:
                same = self._discourse.entity(mine.speaker) is self._discourse.entity(theirs.speaker)
                return f"quotations, same speaker={same or not paragraphs}"
            return f"quotations, {apart}"
        if mine or theirs:
            return f"only {'this' if mine else 'that'} one quoted, same paragraph={not paragraphs}"
        speaker = voices.speaker(pronoun.head)
        if speaker is not None:
            return f"same speaker={speaker == voices.speaker(earlier.head)}, {min(paragraphs, 3)} turns back"
        return "same sentence" if pronoun.sentence == earlier.sentence else apart

    def _is_label(self, phrase: Phrase, speaker: str) -> bool:
        parse = self._discourse.parse
        return parse.word_at(phrase.head + 1) == ":" and speaker.lower().endswith(phrase.word)

    def _find_style(self) -> str:
        """Unlabelled dialogue shows in short paragraphs, many of which hold "I", "you" or a question."""
        parse, voices = self._discourse.parse, self._voices
        if not parse.words or voices.speaker(len(parse.words) - 1) is not None:
            return "in a transcript"
        paragraphs = voices.paragraph(len(parse.words) - 1) + 1
        unquoted = Counter(
            word
            for index, word in enumerate(parse.lower)
            if word in ("i", "you", "?", "yeah") and voices.quotation(index) is None
        )
        chatty = unquoted["i"] and unquoted["you"] and unquoted["?"] + unquoted["yeah"] > paragraphs / 8
        if not chatty or paragraphs < 2:
            return "in prose"
        return "in dialogue" if len(parse.words) < 35 * paragraphs else "in long turns"
