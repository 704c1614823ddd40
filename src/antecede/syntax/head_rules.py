"""Which child heads a Penn constituent.

The rules follow the idea of Collins's table but prefer content words: a clause is headed by its main verb,
a possessive by its noun, and a coordination of noun phrases by its conjunction.
"""

from collections.abc import Sequence

NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
NAME_TAGS = frozenset({"NNP", "NNPS"})
PRONOUN_TAGS = frozenset({"PRP", "PRP$"})
VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
PUNCTUATION_TAGS = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH"})
CLAUSES = frozenset({"S", "SINV", "SQ", "SBARQ", "FRAG"})

_NOMINALS = NOUN_TAGS | {"NX", "NML"}
_POSTMODIFIERS = frozenset({"PP", "SBAR", "VP", "S", "PRN", "RRC", ",", ":", "-LRB-"})
_NOUN_SUBSTITUTES = ({"NP"}, {"PRP"}, {"$"}, {"CD", "QP", "FW"}, {"ADJP", "JJ", "JJR", "JJS", "VBG"}, {"DT"})
_CLAUSE_HEADS = ({"VP"}, VERB_TAGS, CLAUSES, {"ADJP"}, {"NP"})
_LEFTMOST = {
    **dict.fromkeys(CLAUSES, _CLAUSE_HEADS),
    "VP": ({"VP"}, VERB_TAGS, {"MD"}),
    "SBAR": (CLAUSES, {"SBAR"}),
    "PP": ({"IN", "TO"}, VERB_TAGS, {"PP"}),
    "ADJP": ({"JJ", "JJR", "JJS", "VBN", "VBG"}, {"ADJP"}),
}


def head_child(label: str, children: Sequence[str]) -> int:
    """The index of the head among a constituent's children, given their labels."""
    if len(children) == 1:
        return 0
    if label in ("NP", "NX", "NML"):
        return _nominal_head(children)
    for wanted in _LEFTMOST.get(label, ()):
        for index, child in enumerate(children):
            if child in wanted:
                return index
    return next((index for index, child in enumerate(children) if child not in PUNCTUATION_TAGS), 0)


def _nominal_head(children: Sequence[str]) -> int:
    noun = None
    phrases = [index for index, child in enumerate(children) if child == "NP"] or [len(children)]
    coordinated = "CC" in children
    for index, child in enumerate(children):
        if child in ("CC", "CONJP") and phrases[0] < index < phrases[-1]:
            return index
        if child in _NOMINALS:
            noun = index
        elif child in _POSTMODIFIERS and (noun is not None or phrases[0] < index):
            listed = child == "," and noun is None and coordinated
            if not listed and (child != "," or children[-1] not in NOUN_TAGS):
                break
    if noun is not None:
        return noun
    for wanted in _NOUN_SUBSTITUTES:
        found = [index for index, child in enumerate(children) if child in wanted]
        if found:
            return found[0] if "NP" in wanted else found[-1]
    return max((index for index, child in enumerate(children) if child not in PUNCTUATION_TAGS), default=0)
