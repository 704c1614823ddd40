"""Spares the network a lone sentence in which no word could refer back, as in many a short record."""

from antecede.english.usage import usage
from antecede.network.lexicon import LOWER, UPPER, Forms
from antecede.network.passage import Passage

_LONGEST = 40  # words
_POINTING = frozenset(("this", "these", "those", "each"))


def may_corefer(passage: Passage, forms: Forms) -> bool:
    """Whether it has a second sentence, a pronoun, an acronym, a repeat, or "the city" after a name."""
    if len(passage) > _LONGEST or passage.sentence[0] != passage.sentence[-1] or forms.pronoun.any():
        return True
    words, cases = [word.lower() for word in passage.words], forms.case.tolist()
    if UPPER in cases or not _POINTING.isdisjoint(words):
        return True
    content = [word for word, case in zip(words, cases, strict=True) if len(word) > 3 or case != LOWER]
    content = [word for word in content if word != "the"]
    names = (
        at for at, case in enumerate(cases) if case != LOWER and (at or words[0] not in usage().common_words)
    )
    return len(set(content)) < len(content) or any(
        words[at] == "the" and cases[at + 1] == LOWER and "of" not in words[at + 2 : at + 4]
        for at in range(next(names, len(words)) + 1, len(words) - 1)
    )
