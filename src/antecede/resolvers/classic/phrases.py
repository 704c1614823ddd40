"""The phrases that may corefer, with what the resolvers need to know of each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from antecede.document import Mention, MentionKind, Span
from antecede.english.pronouns import PRONOUNS, Pronoun
from antecede.resolvers.classic.genders import Gender, GenderLexicon, Guess, Shares, certainly
from antecede.syntax.head_rules import NAME_TAGS, NOUN_TAGS, PRONOUN_TAGS
from antecede.syntax.noun_phrases import noun_phrases, role_of, without_edge_punctuation
from antecede.syntax.parse import Node, Parse

DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})

_MOST_MODIFIERS = 12
_INFORMAL = {"'em": "them", "em": "them", "ya": "you", "u": "you", "ur": "your", "y'all": "you", "'s": "us"}
_ARTICLES = {"the": "definite", "a": "indefinite", "an": "indefinite"}
_ANTICIPATING = frozenset(
    "be is 's was been seem seems seemed appear appears appeared become becomes became take takes took "
    "turns turned happens happened follows".split()
)
_WEATHER = frozenset(
    "rain rains rained raining snow snows snowed snowing drizzling hailing sunny cloudy windy foggy "
    "o'clock midnight noon".split()
)


@dataclass(slots=True, eq=False)
class Phrase:
    """Positions are word numbers. The base is the phrase without what follows its head."""

    span: Span
    first: int
    stop: int
    head: int
    base: range
    node: Node
    sentence: int
    word: str  # the head, in lower case
    tag: str
    kind: MentionKind
    form: str  # a pronoun's lemma, or how the phrase is determined: "definite", "bare plural"...
    pronoun: Pronoun | None
    plural: bool
    gender: Gender
    shares: Shares | None
    role: str
    governor: int | None

    @property
    def person(self) -> int:
        return self.pronoun.person if self.pronoun else 3

    @property
    def reflexive(self) -> bool:
        return self.pronoun is not None and "reflexive" in self.pronoun.cases

    @property
    def of_a_person(self) -> bool:
        return self.gender in ("masculine", "feminine", "person")

    def contains(self, other: Phrase) -> bool:
        return self.first <= other.first and other.stop <= self.stop


class PhraseFinder:
    def __init__(self, parse: Parse, genders: GenderLexicon) -> None:
        self._parse = parse
        self._genders = genders

    def noun_phrases(self, *, base: bool = False) -> list[Phrase]:
        """One phrase for each head: the largest, or the base noun phrase."""
        parse = self._parse
        return [
            self._phrase(nodes[0].head, *without_edge_punctuation(parse, extent.first, extent.stop), nodes)
            for nodes in noun_phrases(parse)
            if parse.tags[nodes[0].head] != "EX" and not (base and parse.tags[nodes[0].head] == "CC")
            for extent in [nodes[0] if base else nodes[-1]]
        ]

    def modifying_names(self, taken: Iterable[Phrase]) -> Iterator[Phrase]:
        """Runs of proper nouns that head no phrase, as in "a Hitachi spokesman"."""
        tags = self._parse.tags
        heads = {phrase.head for phrase in taken}
        first = None
        for word, leaf in enumerate(self._parse.leaves):
            if tags[word] not in NAME_TAGS:
                first = None
                continue
            first = word if first is None else first
            if self._parse.tag_at(word + 1) in NAME_TAGS or word in heads or leaf.parent is None:
                continue
            yield self._phrase(word, max(first, leaf.parent.first), word + 1, [leaf])

    def given(self, mentions: Iterable[Mention]) -> list[Phrase]:
        """The caller's mentions, which keep their own spans."""
        phrases = []
        for span in dict.fromkeys(mention.span for mention in mentions):
            if words := self._parse.words_in(span):
                head = self._parse.head_of(words)
                projections = self._parse.projections(head)
                nodes = [node for node in projections if node.label == "NP"] or projections[:1]
                phrases.append(self._phrase(head, words.start, words.stop, nodes))
                phrases[-1].span = span
        return sorted(phrases, key=lambda phrase: phrase.head)

    def _phrase(self, head: int, first: int, stop: int, nodes: list[Node]) -> Phrase:
        parse = self._parse
        word, tag = parse.lower[head], parse.tags[head]
        pronoun = _pronoun(word, tag)
        if pronoun:
            first, stop = head, head + 1
        base = range(max(first, head - _MOST_MODIFIERS), head + 1)
        kind: MentionKind
        if pronoun:
            kind, form, plural = "pronoun", pronoun.lemma, pronoun.lemma in ("we", "they")
            guess = certainly(pronoun.gender or ("unknown" if pronoun.lemma == "they" else "person"))
        else:
            plural = tag in ("NNS", "NNPS") or word in ("and", "these", "those", "both")
            kind = "name" if tag in NAME_TAGS else "description" if tag in NOUN_TAGS else "other"
            form = self._form(base, nodes[0], plural)
            guess = self._gender(base, kind)
        return Phrase(
            parse.span(first, stop),
            first,
            stop,
            head,
            base,
            nodes[-1],
            parse.sentence_of[head],
            word,
            tag,
            kind,
            form,
            pronoun,
            plural,
            *guess,
            *role_of(parse, nodes[-1]),
        )

    def _form(self, base: range, node: Node, plural: bool) -> str:
        parse = self._parse
        opener, tag = parse.lower[base[0]], parse.tags[base[-1]]
        if tag == "CC":
            return "coordination"
        if tag in NAME_TAGS:
            return "name" if node.children else "modifier"
        if opener in DEMONSTRATIVES:
            return "demonstrative" if len(base) > 1 else "pointer"
        if opener in _ARTICLES:
            return _ARTICLES[opener]
        if parse.tags[base[0]] == "PRP$" or "POS" in parse.tags[base.start : base.stop]:
            return "possessed"
        if tag not in NOUN_TAGS:
            return "number" if tag == "CD" else "other"
        if parse.tags[base[0]] in ("DT", "PDT", "CD"):
            return "quantified"
        return "bare plural" if plural else "bare"

    def _gender(self, base: range, kind: MentionKind) -> Guess:
        parse = self._parse
        if kind == "name":
            first = base[-1]
            while first > base.start and parse.tags[first - 1] in NAME_TAGS:
                first -= 1
            return self._genders.of_name(parse.lower[first : base.stop])
        word = parse.lower[base[-1]]
        if kind == "description":
            return self._genders.of_noun(word)
        return certainly("neuter" if word in ("this", "that") else "unknown")


def _pronoun(word: str, tag: str) -> Pronoun | None:
    if tag in PRONOUN_TAGS:
        return PRONOUNS.get(_INFORMAL.get(word, word))
    return None if word in ("us", "it", "i", "mine") else PRONOUNS.get(word)


def agrees(pronoun: Phrase, candidate: Phrase) -> bool:
    """Whether person, number and gender allow the link. What is unknown agrees with anything."""
    if candidate.pronoun:
        return candidate.form == pronoun.form
    if pronoun.person != 3 or candidate.plural != pronoun.plural:
        return False
    if pronoun.plural or "unknown" in (pronoun.gender, candidate.gender):
        return pronoun.plural or candidate.kind != "other"
    return candidate.gender == pronoun.gender or (candidate.gender == "person" and pronoun.gender != "neuter")


def is_pleonastic(parse: Parse, phrase: Phrase) -> bool:
    """The "it" of "it is raining", "it seems that..." and "it is hard to say"."""
    if phrase.word != "it" or phrase.role != "subject" or phrase.governor is None:
        return False
    verb = phrase.governor
    if not _WEATHER.isdisjoint(parse.lower[verb : verb + 3]):
        return True
    if parse.lower[verb] not in _ANTICIPATING:
        return False
    following = range(verb + 1, min(verb + 5, parse.roots[phrase.sentence].stop))
    for word in following:
        if parse.tags[word] == "TO" or parse.lower[word] in ("that", "whether", "how", "if"):
            return word > verb + 1 or parse.lower[word] == "that"
        if parse.tags[word] in (",", "CC", "VBG"):
            break
    return False


def mention_of(parse: Parse, phrase: Phrase) -> Mention:
    start, end = phrase.span
    head = Span(max(start, parse.starts[phrase.head]), min(end, parse.ends[phrase.head]))
    return Mention(start, end, parse.text[start:end], phrase.kind, head)
