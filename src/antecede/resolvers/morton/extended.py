"""The default configuration: which model takes each kind of phrase."""

from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.morton.choices import Choice
from antecede.resolvers.morton.discourse import Discourse
from antecede.resolvers.morton.nouns import NounChoices
from antecede.resolvers.morton.participants import ParticipantChoices
from antecede.resolvers.morton.pronouns import PronounChoices


class ExtendedChoices:
    def __init__(self, discourse: Discourse) -> None:
        self.discourse = discourse
        self._pronouns = PronounChoices(discourse)
        self._participants = ParticipantChoices(discourse)
        self._nouns = NounChoices(discourse)

    def order(self) -> list[Phrase]:
        """By head, but a quoted "I" or "you" waits until the quotation's speaker is resolved."""
        voices = self.discourse.reading.voices

        def turn(phrase: Phrase) -> tuple[int, bool]:
            quotation = voices.quotation(phrase.head) if phrase.person != 3 else None
            if quotation and quotation.speaker and quotation.speaker.head > phrase.head:
                return quotation.speaker.head, True
            return phrase.head, False

        return sorted(self.discourse.reading.phrases, key=turn)

    def choice(self, phrase: Phrase) -> Choice | None:
        if certain := self._participants.by_speaker(phrase):
            return certain
        if phrase.person != 3:
            return self._participants.choice(phrase)
        if phrase.pronoun or phrase.form == "pointer":
            return self._pronouns.choice(phrase)
        return self._nouns.choice(phrase)

    def remember(self, phrase: Phrase) -> None:
        self.discourse.met.append(phrase)
        self._participants.remember(phrase)
        self._pronouns.remember(phrase)
        if not phrase.pronoun:
            self._nouns.remember(phrase)
