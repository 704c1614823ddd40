"""The appositive model of section 2.6, and its extension to phrases that are not adjacent base phrases."""

from collections.abc import Iterator, Mapping
from itertools import product

from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.classic.reading import Reading
from antecede.resolvers.morton.choices import Choice, Option, band
from antecede.resolvers.morton.names import is_acronym
from antecede.syntax.parse import Node, Parse

_SEPARATORS = frozenset({",", "(", ":", "—", "–", "--", "-"})
_QUOTES = ("``", "''")
_MOST_PAIRED_WORDS = 5


def published_choices(reading: Reading) -> Iterator[tuple[Phrase, Choice]]:
    """Each base noun phrase that a comma parts from the one before it."""
    parse = reading.parse
    phrases = [phrase for phrase in reading.phrases if phrase.form != "modifier"]
    ending = {phrase.stop: phrase for phrase in phrases}
    for right in {phrase.first: phrase for phrase in phrases}.values():
        left = ending.get(right.first - 1)
        if left and left.sentence == right.sentence and parse.lower[left.stop] == ",":
            features = ["appositive", *_table_4(parse, left, right, right.first - 1)]
            yield right, Choice("appositive", [Option(left, "appositive model", features), Option(None, "")])


def extended_choices(reading: Reading, types: Mapping[Phrase, str]) -> Iterator[tuple[Phrase, Choice]]:
    """The left phrase may have modifiers after its head, and a bracket, dash or colon may part the two."""
    parse = reading.parse
    for right in reading.phrases:
        mark = right.first - 1 - (parse.tag_at(right.first - 1) in _QUOTES)
        if parse.word_at(mark) not in _SEPARATORS or right.role in ("possessor", "modifier") or right.pronoun:
            continue
        if mark <= parse.roots[right.sentence].first or parse.tags[mark] == "HYPH":
            continue
        options = []
        for left, node in _ending_at(reading, mark - (parse.tag_at(mark - 1) in _QUOTES)).items():
            if left.head < mark:
                features = _in_the_tree(parse, left, node, right, mark, types)
                if parse.lower[mark] == "," and left.head == mark - 1:
                    features += _table_4(parse, left, right, mark)[:8]
                options.append(Option(left, "appositive model", features))
        if options:
            yield right, Choice("appositive", [*options, Option(None, "", ["no appositive"])])


def _ending_at(reading: Reading, stop: int) -> dict[Phrase, Node]:
    nodes = reading.parse.leaves[max(stop - 1, 0)].ancestors()
    return {
        phrase: node
        for node in nodes
        if node.label == "NP" and (node.stop == stop or node.head == stop - 1)
        if (phrase := reading.headed_by.get(node.head))
    }


def _coarse(phrase: Phrase) -> str:
    if phrase.shares is None:
        return "unknown"
    people = phrase.shares.he + phrase.shares.she
    return "people" if people > 4 else "groups" if phrase.shares.they > 4 else "things"


def _table_4(parse: Parse, left: Phrase, right: Phrase, comma: int) -> list[str]:
    features: list[str] = []
    places = (("before", left.first - 1), ("after", right.stop), ("left of comma", comma - 1))
    for place, word in (*places, ("right of comma", comma + 1)):
        features += (f"word {place}={parse.word_at(word)}", f"tag {place}={parse.tag_at(word)}")
    for phrase in (left, right):
        features += (f"head={phrase.word}", f"head tag={phrase.tag}")
        for word in phrase.base[:-1]:
            features += (f"modifier={parse.lower[word]}", f"modifier tag={parse.tags[word]}")
    sides = (
        [item for word in phrase.base[-_MOST_PAIRED_WORDS:] for item in (parse.lower[word], parse.tags[word])]
        for phrase in (left, right)
    )
    features += (f"left={one} right={other}" for one, other in product(*sides))
    return list(dict.fromkeys(features))


def _in_the_tree(
    parse: Parse, left: Phrase, node: Node, right: Phrase, mark: int, types: Mapping[Phrase, str]
) -> list[str]:
    separator, parent = parse.lower[mark], right.node.parent
    if parent and parent.label == "PRN":
        parent = parent.parent
    siblings = parent.children if parent else ()
    relation = "sisters" if parent is node.parent else "inside" if left.contains(right) else "apart"
    nouns = sum(sibling.label == "NP" for sibling in siblings[:12])
    listed = right.role == "conjunct" or parse.word_at(right.stop + 1) in ("and", "or", "etc.")
    marks = sum(sibling.label == "," for sibling in siblings[:12])
    joined = any(sibling.label in ("CC", "CONJP") for sibling in siblings[:24])
    shared = {parse.lower[word] for word in left.base} & {parse.lower[word] for word in right.base}
    shape = f"{relation} in {parent and parent.label}"
    kinds = f"{types.get(left)} {left.kind} then {types.get(right)} {right.kind}"
    return [
        f"{shape} across {separator}",
        f"{shape} of {min(nouns, 4)} NPs, listed={listed}",
        f"{shape} as {right.role}",
        f"left role={left.role}, {relation}",
        f"{left.form} then {right.form}",
        f"{left.form} then {right.form} across {separator}, {relation}",
        f"{left.kind} then {right.kind}, {relation}",
        kinds,
        f"{kinds} across {separator}",
        f"same type={types.get(left) == types.get(right)}, {relation}",
        f"{left.gender} then {right.gender}",
        f"plural={left.plural} then {right.plural}",
        f"same head={left.word == right.word}, acronym={is_acronym(parse, right, left)}",
        f"left head={left.word}",
        f"right head={right.word}",
        f"right opens with {parse.lower[right.first]}",
        f"head tags={left.tag} {right.tag}",
        f"words after left head={band(mark - 1 - left.head)}",
        f"right length={band(right.stop - right.first)}",
        f"{separator} closed by {parse.tag_at(right.stop)}, {relation}",
        f"tag before left={parse.tag_at(node.first - 1)}",
        f"{shape}, listed={listed}, left is the head={parent is not None and parent.head == left.head}",
        f"shares={_coarse(left)} then {_coarse(right)}",
        f"{left.form} then {right.form}, people={_coarse(left) == 'people'}/{_coarse(right) == 'people'}",
        f"endings={left.word[-3:]} {right.tag}",
        f"left head={left.word} then {right.tag} {parse.tag_at(right.head + 1)}",
        f"right shape={' '.join(parse.tags[right.first : min(right.stop, right.first + 3)])}",
        f"{left.form} then {right.form}, closed by {parse.tag_at(right.stop)}, listed={listed}",
        f"{kinds}, listed={listed}",
        f"same number={left.plural == right.plural}, {relation}, listed={listed}",
        f"{relation}, {left.kind} then {right.kind}, commas={min(marks, 3)}, conjunction={joined}",
        f"right opens with {parse.tags[right.first]}, then {parse.tag_at(right.head + 1)}, {relation}",
        f"after the right={parse.tag_at(right.stop)} {parse.tag_at(right.stop + 1)[:2]}",
        f"shared words={min(len(shared), 2)}, {relation}",
        f"person's noun={left.of_a_person}/{right.of_a_person}, {left.kind} then {right.kind}",
        f"places={types.get(left) == 'place'}/{types.get(right) == 'place'}, {left.form} then {right.form}",
        f"right follows another mark={parse.word_at(node.first - 1) == separator}, {relation}",
    ]
