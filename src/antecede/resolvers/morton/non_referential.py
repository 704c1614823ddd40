"""The signs that a pronoun refers to no noun phrase: to a clause, to the situation, or to nothing."""

from antecede.resolvers.classic.phrases import Phrase, is_pleonastic
from antecede.resolvers.morton.choices import band
from antecede.resolvers.morton.discourse import Discourse
from antecede.resolvers.morton.published import context_features
from antecede.syntax.parse import Parse

_BE = frozenset("be is 's ’s was been being are were 're".split())
_COMPLEMENTS = ("ADJP", "NP", "PP", "VP", "S", "SBAR")
_FURTHEST_CLAUSE = 14  # words


def non_referential_features(discourse: Discourse, pronoun: Phrase, previous: Phrase | None) -> list[str]:
    """`previous` is the last use of the same pronoun."""
    parse = discourse.parse
    lemma = pronoun.form if pronoun.pronoun else pronoun.word
    governor = pronoun.head if pronoun.governor is None else pronoun.governor
    verb = "" if pronoun.governor is None else parse.lower[governor]
    parent = parse.leaves[governor].parent
    sisters = parent.children if parent else ()
    later = (each for each in sisters if each.first > max(governor, pronoun.head))
    complement = next((each for each in later if each.label in _COMPLEMENTS), None)
    frame = f"{'be' if verb in _BE else parse.tags[governor][:2]} {complement and complement.label}"
    clause = _clause_after(parse, pronoun)
    features = [
        f"pronoun={pronoun.word}",
        f"{lemma} as {pronoun.role}",
        f"{lemma} as {pronoun.role} of {verb}",
        f"{lemma} as {pronoun.role} with {' '.join(each.label for each in sisters[1:4])}",
        f"{lemma} as {pronoun.role} of {frame}, then {clause}",
        f"{lemma} as {pronoun.role}, then {clause}",
        f"{lemma} with the complement {complement and parse.lower[complement.head]}",
        f"{lemma} before {' '.join(parse.tag_at(pronoun.head + step) for step in (1, 2, 3))}",
        f"{lemma} two words before {parse.word_at(pronoun.head + 2)}",
        f"{lemma} three words before {parse.word_at(pronoun.head + 3)}",
        f"{lemma} opens the sentence={pronoun.first == parse.roots[pronoun.sentence].first}",
        f"{lemma} looks pleonastic={is_pleonastic(parse, pronoun)}",
        *context_features(parse, pronoun, lemma),
    ]
    if previous:
        sentences, noun = band(abs(pronoun.sentence - previous.sentence)), discourse.entity(previous).noun
        features.append(f"{lemma} again after {sentences} sentences, the last had a noun={noun is not None}")
    return features


def _clause_after(parse: Parse, pronoun: Phrase) -> str:
    """How the next clause opens, since "it" may stand for that: "it is hard to say"."""
    for word in range(
        pronoun.head + 2, min(pronoun.head + _FURTHEST_CLAUSE, parse.roots[pronoun.sentence].stop)
    ):
        if parse.tags[word] in (",", "CC", ":"):
            break
        for node in parse.leaves[word].ancestors():
            if node.first != word:
                break
            if node.label in ("S", "SBAR"):
                opener = parse.lower[word] if parse.tags[word][0] in "ITW" else parse.tags[word][:3]
                return f"{opener} in {node.parent and node.parent.label}"
    return "no clause"
