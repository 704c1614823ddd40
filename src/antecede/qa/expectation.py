"""What kind of thing a question asks for, and where a sentence offers one."""

import json
import re
from dataclasses import dataclass

from antecede.qa.entries import Sentence
from antecede.qa.terms import content_terms, term

_ASKS_FOR = {
    "time": r"\bwhen\b(?=\s+(?:did|was|were|is|are|do|does|will|would|had|has)\b|\W*$)|^when\b"
    r"|\b(?:what|which)\s+(?:\w+\s+)?(?:years?|century|decade|date|day|month|period)\b",
    "quantity": r"\bhow\s+(?:many|much|long|old|tall|high|far|big|large|fast|heavy|wide|deep|often)\b"
    r"|\b(?:percent|percentage|population|number|size|length|weight|height|average|age|cost|amount)\b",
    "person": r"\b(?:who|whom|whose)\b(?=\W*$)|^(?:\w+\s+)?(?:who|whom|whose)\b|,\s+who\b"
    r"|\b(?:what|which)\s+(?:\w+\s+)?(?:person|man|woman|king|queen|president|scientist|author|leader)\b",
    "place": r"^(?:\w+\s+)?where\b|\bwhere\W*$|,\s+where\b"
    r"|\b(?:what|which)\s+(?:\w+\s+)?"
    r"(?:city|cities|town|country|countries|state|continent|region|river|island)\b",
    "organization": r"\b(?:what|which)\s+(?:\w+\s+)?"
    r"(?:company|firm|university|college|school|party|team|organi[sz]ation|agency|network|group)\b",
    "reason": r"^why\b|\bwhat\s+(?:caus|reason)",
}
_QUESTIONS = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in _ASKS_FOR.items()}
_NAME = r"(?<=[a-z,;] )[A-Z]\w+"
_OFFERS = {
    "time": r"\b(?:1\d{3}|20\d\d|\d+(?:th|st|nd|rd)|\d+ ?(?:BC|AD|CE)|January|February|March|April|May|June"
    r"|July|August|September|October|November|December|century|ago)(?:s|\b)",
    "quantity": r"\b(?:(?!(?:1\d|20)\d\d\b)\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w+teen|twenty|thirty|forty|fifty|hundred|thousand|million|billion|half)\b",
    "person": r"\b[A-Z][a-z]+(?: [A-Z]\.)? [A-Z][a-z]+|(?<=\bby )[A-Z]\w+",
    "place": r"\b(?:in|at|near|from|to|of) (?:the )?[A-Z]\w+",
    "organization": _NAME,
    "reason": r"\b(?:because|due to|in order|so that|as a result|since|reason|caused?|to avoid|to prevent)\b",
}
_SENTENCES = {kind: re.compile(pattern) for kind, pattern in _OFFERS.items()}
_CATEGORY = re.compile(
    r"\b(?:what|which|who)(?:\s+(?:is|was|are|were))?(?:\s+the\s+name\s+of)?(?:\s+(?:the|an?))?"
    r"\s+((?:[\w'’-]+\s*){1,4}?)(?:\b(?:of|in|is|was|are|were|did|does|do|that|who|for|to|has|had)\b|\W*$)",
    re.IGNORECASE,
)
_NAME_AFTER = re.compile(r"(?: of [\w ]{1,30})?(?:,| \(| is| was| called| named|:)? [\"“]?([A-Z]\w+)")
_NAME_BEFORE = re.compile(r"([A-Z]\w+)(?:,| \(| is| was) ?(?:(?:the|an?|his|her|its) )(?:[\w'’-]+ ){0,3}\Z")
_DEFINED = re.compile(
    r"(?:what|who)\s+(?:is|was|are|were)\s+(?:an?\s+|the\s+)?((?:[\w'’.-]+\s?){1,3})\W*$", re.I
)
_DEFINING = re.compile(r"\s*(?:\([^()]*\)\s*)?(?:,|is|are|was|were) (?:an?|the)\b")


@dataclass(frozen=True, slots=True)
class Expectation:
    kind: str | None
    terms: frozenset[str]  # of the question
    category: str | None  # the noun that the answer is one of, as in "which composer"
    defined: bool  # "who was Volta?", where the category's term is the thing to be defined

    @classmethod
    def of(cls, question: str) -> "Expectation":
        question = " ".join(question.split())[:500]
        kind = next((kind for kind, pattern in _QUESTIONS.items() if pattern.search(question)), None)
        defined = _DEFINED.match(question)
        phrase = defined or _CATEGORY.search(question)
        category = content_terms(phrase[1])[-1:] if phrase else []
        return cls(kind, frozenset(content_terms(question)), category[0] if category else None, bool(defined))

    def offers(self, text: str) -> list[int]:
        """Where words stand that look like the answer and are not in the question."""
        found = _SENTENCES[self.kind].finditer(text) if self.kind else ()
        return [each.start() for each in found if self.kind == "reason" or self._is_new(each[0])]

    def has_entity(self, sentence: Sentence, coref: bool) -> bool:
        """Whether the resolver found an entity of the right type that the question doesn't name."""
        if not self.kind or self.kind not in sentence.types:
            return False
        return any(
            kind == self.kind and (self._is_new(sentence.text[start:end]) if is_name else coref)
            for kind, start, end, is_name in json.loads(sentence.types)
        )

    def has_appositive(self, sentence: Sentence) -> bool:
        """Whether the category stands beside a new name, or the thing to be defined beside a description."""
        if self.category is None or self.category not in sentence.terms:
            return False
        text = sentence.text
        for word in re.finditer(rf"(?i)\b{re.escape(self.category[:3])}\w*", text):
            if term(word[0]) != self.category:
                continue
            if self.defined and _DEFINING.match(text, word.end()):
                return True
            name = _NAME_AFTER.match(text, word.end()) or _NAME_BEFORE.search(
                text, max(0, word.start() - 60), word.start()
            )
            if name and self._is_new(name[1]):
                return True
        return False

    def _is_new(self, words: str) -> bool:
        return self.terms.isdisjoint(content_terms(words))
