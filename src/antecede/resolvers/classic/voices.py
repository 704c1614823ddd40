"""Who is speaking at each word: paragraphs, a transcript's turns, and quotations with their speakers."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from antecede.document import Turn
from antecede.resolvers.classic.phrases import Phrase
from antecede.syntax.head_rules import VERB_TAGS
from antecede.syntax.parse import Parse

SPEECH_VERBS = frozenset(
    "say says said saying tell tells told telling ask asks asked add adds added reply replies replied "
    "write writes wrote state states stated explain explains explained answer answers answered cry cries "
    "cried shout shouts shouted whisper whispers whispered continue continues continued exclaimed noted "
    "notes declared remarked recalled recalls muttered murmured thought called commented announced insisted "
    "observed returned argued argues claimed warned admitted began repeated stating".split()
)

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r")
_OPENERS = {'"': '"', "“": "”", "``": "''", "‘": "’", "'": "'", "`": "'", "«": "»"}
_ATTRIBUTION_REACH = 12  # words between a quotation and its verb of saying


@dataclass(slots=True, eq=False)
class Quotation:
    first: int
    stop: int
    speaker: Phrase | None = None


class Voices:
    def __init__(self, parse: Parse, phrases: Sequence[Phrase], turns: Sequence[Turn]) -> None:
        self._parse = parse
        self._turns = sorted(turns, key=lambda turn: turn.start)
        self._turn_starts = [turn.start for turn in self._turns]
        self._breaks = [match.start() for match in _BLANK_LINE.finditer(parse.text)]
        self._quotations = self._find_quotations()
        self._quotation_starts = [quotation.first for quotation in self._quotations]
        self._attribute(phrases)

    def paragraph(self, word: int) -> int:
        """A new turn counts as a new paragraph."""
        offset = self._parse.starts[word]
        return bisect_right(self._turn_starts or self._breaks, offset)

    def speaker(self, word: int) -> str | None:
        offset = self._parse.starts[word]
        index = bisect_right(self._turn_starts, offset) - 1
        return self._turns[index].speaker if index >= 0 and offset < self._turns[index].end else None

    def quotation(self, word: int) -> Quotation | None:
        index = bisect_right(self._quotation_starts, word) - 1
        return self._quotations[index] if index >= 0 and word < self._quotations[index].stop else None

    def _find_quotations(self) -> list[Quotation]:
        """A quotation that is never closed ends with its paragraph."""
        parse = self._parse
        found: list[Quotation] = []
        closer = None
        for word, mark in enumerate(parse.words):
            if closer and self.paragraph(word) != self.paragraph(found[-1].first):
                closer = None
            if closer:
                found[-1].stop = word + 1
                if mark == closer and parse.tags[word] != "POS":
                    closer = None
            elif mark in _OPENERS and (mark != "'" or parse.tags[word] == "``"):
                closer = _OPENERS[mark]
                found.append(Quotation(word, word + 1))
        return found

    def _attribute(self, phrases: Sequence[Phrase]) -> None:
        parse = self._parse
        subjects = {phrase.governor: phrase for phrase in phrases if phrase.role == "subject"}
        starting = {phrase.first: phrase for phrase in sorted(phrases, key=lambda phrase: phrase.stop)}
        previous = None
        for quotation in self._quotations:
            paragraph = self.paragraph(quotation.first)
            after = range(quotation.stop, min(quotation.stop + _ATTRIBUTION_REACH, len(parse.words)))
            before = range(quotation.first - 1, max(quotation.first - _ATTRIBUTION_REACH, 0) - 1, -1)
            ends = (parse.sentence_of[quotation.first], parse.sentence_of[quotation.stop - 1])
            verbs = [
                word
                for word in (*after, *before)
                if parse.lower[word] in SPEECH_VERBS
                and parse.tags[word] in VERB_TAGS
                and self.paragraph(word) == paragraph
                and self.quotation(word) is None
            ]
            for verb in sorted(verbs, key=lambda word: parse.sentence_of[word] not in ends):
                speaker = subjects.get(verb) or starting.get(verb + 1)
                if speaker and self.quotation(speaker.head) is None:
                    quotation.speaker = speaker
                    break
            if quotation.speaker is None and previous and self.paragraph(previous.first) == paragraph:
                quotation.speaker = previous.speaker
            previous = quotation
