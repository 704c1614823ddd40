"""From a resolver's links to named entities."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from antecede.document import Document, Entity, Link, Mention, Span
from antecede.english.naming import entity_name


@dataclass(frozen=True, slots=True)
class Decisions:
    """Links, and every mention that they join, each with its text, kind and head."""

    mentions: Sequence[Mention] = ()
    links: Sequence[Link] = ()
    types: Mapping[Span, str] = field(default_factory=dict)
    sentences: tuple[Span, ...] = ()  # where the resolver had to find them
    labels: Mapping[Span, tuple[str, str | None]] = field(default_factory=dict)  # the caller's name and type


def assemble(document: Document, decisions: Decisions, min_confidence: float) -> Document:
    """Entities are the connected groups of the links that are sure enough."""
    links = tuple(link for link in decisions.links if link.confidence >= min_confidence)
    groups: dict[Span, list[Span]] = {}
    for link in links:
        ends = (groups.setdefault(span, [span]) for span in (link.anaphor, link.antecedent))
        smaller, larger = sorted(ends, key=len)
        if smaller is not larger:
            larger += smaller
            groups.update(dict.fromkeys(smaller, larger))

    chains: dict[Span, list[Mention]] = {}
    for mention in sorted(decisions.mentions, key=lambda mention: (mention.start, -mention.end)):
        if group := groups.get(mention.span):
            chains.setdefault(group[0], []).append(mention)
    entities = tuple(_entity(document.text, chain, decisions) for chain in chains.values())
    sentences = document.sentences or decisions.sentences
    return replace(document, entities=entities, links=links, sentences=sentences)


def _entity(text: str, mentions: list[Mention], decisions: Decisions) -> Entity:
    types, labels = decisions.types, decisions.labels
    votes: Counter[str] = Counter()
    for mention in mentions:
        if mention.span in types:
            votes[types[mention.span]] += 1 if mention.kind == "pronoun" else 3
    entity_type = votes.most_common(1)[0][0] if votes else None
    if labels and (label := next((labels[each.span] for each in mentions if each.span in labels), None)):
        return Entity(tuple(mentions), label[0], label[1] or entity_type)
    return Entity(tuple(mentions), entity_name(text, mentions, entity_type), entity_type)
