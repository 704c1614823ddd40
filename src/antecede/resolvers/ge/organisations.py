"""A quoted "we", chained through the quotation's speaker to their organisation."""

from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.classic.reading import Reading

_MEMBERSHIP = frozenset({"of", "at", "for", "from", "with"})
_REACH = 12  # words either side of the speaker's head


class Affiliations:
    """Call `meet` on every phrase in order: "said Beutel" may rely on an earlier "Peter Beutel of Elders"."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._known: dict[str, Phrase] = {}

    def meet(self, phrase: Phrase) -> None:
        if phrase.kind == "name" and (organisation := self._stated(phrase)):
            self._known[phrase.word] = organisation

    def behind(self, speaker: Phrase) -> Phrase | None:
        if speaker.kind == "name" and speaker.gender == "neuter":
            return speaker
        return self._stated(speaker) or self._known.get(speaker.word)

    def _stated(self, member: Phrase) -> Phrase | None:
        """As in "Beutel of Elders", "an Elders spokesman", "Elders's chief"."""
        reading, parse = self._reading, self._reading.parse
        if member.gender == "neuter" or member.pronoun:
            return None
        for word in range(max(member.first, member.head - _REACH), min(member.stop, member.head + _REACH)):
            name = reading.headed_by.get(word)
            if (
                name is None
                or name is member
                or name.kind != "name"
                or name.gender in ("masculine", "feminine")
            ):
                continue
            if word < member.head or parse.word_at(name.first - 1) in _MEMBERSHIP:
                return name
        return None
