"""Questions that may refer to the turns before them."""

import re
from collections import deque
from dataclasses import dataclass

from antecede.document import Span
from antecede.english.pronouns import PRONOUNS
from antecede.english.sentences import split_sentences
from antecede.qa.answers import Answer
from antecede.qa.index import Index
from antecede.qa.terms import WORD, content_terms
from antecede.resolvers.base import Resolver
from antecede.rewriting import rewrite
from antecede.rewriting.edits import Change, apply_changes

_TURNS_REMEMBERED = 3
_ANNOTATED = re.compile(rf"\b(?:{'|'.join(PRONOUNS)}) \(([^()]+)\)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Reply:
    question: str  # as it was asked of the index, with its references spelt out
    answers: list[Answer]


class Conversation:
    def __init__(
        self, index: Index, resolver: Resolver, *, ranker: str = "default", coref: bool = True
    ) -> None:
        self._index = index
        self._resolver = resolver
        self._ranker = ranker
        self._coref = coref
        self._turns: deque[tuple[str, str]] = deque(maxlen=_TURNS_REMEMBERED)

    def ask(self, question: str) -> Reply:
        question = self._spelt_out(question.strip())
        answers = self._index.ask(question, ranker=self._ranker, coref=self._coref)
        closed = question if question.endswith(("?", ".", "!")) else question + "?"
        self._turns.append((closed, _answering_sentence(answers[0].text, question) if answers else ""))
        return Reply(question, answers)

    def _spelt_out(self, question: str) -> str:
        """Against the questions and answers, and if that leaves a pronoun, against the questions alone."""
        if not self._turns:
            return question
        question = self._after(" ".join(f"{asked} {answered}" for asked, answered in self._turns), question)
        pronouns = (PRONOUNS.get(word.lower()) for word in WORD.findall(question))
        if any(pronoun and pronoun.person == 3 for pronoun in pronouns):
            question = self._after(self._turns[-1][0], question)
        return question

    def _after(self, history: str, question: str) -> str:
        text = f"{history} {question}"
        asked = Span(len(text) - len(question), len(text))
        # Any guess beats a pronoun, which matches nothing.
        edits = rewrite(self._resolver.resolve(text), descriptions=True, min_confidence=0).edits
        return apply_changes(text, (Change(e.start, e.end, e.replacement) for e in edits), asked).text


def _answering_sentence(passage: str, question: str) -> str:
    """With "she (Ada)" made "Ada", which is how the resolver expects to meet a name."""
    passage = _ANNOTATED.sub(r"\1", passage)
    asked = set(content_terms(question))
    sentences = [passage[start:end] for start, end in split_sentences(passage)]
    best = max(sentences, key=lambda sentence: len(asked.intersection(content_terms(sentence))), default="")
    return " ".join(best.split())
