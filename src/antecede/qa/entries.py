"""What the index keeps of a resolved document."""

import hashlib
import json
import re
from array import array
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from antecede.document import Document
from antecede.qa.terms import STOP_MARK, content_terms, terms
from antecede.rewriting.referents import Referent, Referents
from antecede.rewriting.replacements import annotate
from antecede.rewriting.rewriter import sentences_of

NAME_MARK = "¹"  # starts a term of the name of an entity that the sentence mentions
CHAIN_MARK = "²"  # starts any other term of that entity's mentions, such as an appositive's

_MIN_CONFIDENCE = 0.4  # lower than rewriting's, since an answer keeps its pronoun beside the name
_MOST_CHAIN_TERMS = 24  # for one entity: a novel's heroine has hundreds
_SURROGATES = re.compile("[\ud800-\udfff]")


class Sentence(NamedTuple):
    start: int
    text: str  # with the space that follows it
    terms: str
    referents: str  # JSON: [offset, words to insert] for each entity that is not named here
    types: str  # JSON: [type, start, end, is a name] for each typed mention


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    digest: str
    sentences: list[Sentence]
    sizes: bytes  # of each sentence, in bytes


def digest_of(document: Document, settings: str = "") -> str:
    return hashlib.sha256(f"{settings}\0{document.text}".encode(errors="surrogatepass")).hexdigest()


def key_of(document: Document) -> str:
    """A document without an id is known by its text, so that it replaces no other."""
    return json.dumps(digest_of(document)[:16] if document.id is None else document.id)


def prepare(document: Document, settings: str = "") -> Entry:
    text = _SURROGATES.sub("\ufffd", document.text)
    referents = Referents(document, _MIN_CONFIDENCE)
    chains = {referent.index: _chain_terms(referent) for referent in referents.referents}
    spans = sentences_of(document)
    sentences, sizes = [], array("I")
    for index, (start, end) in enumerate(spans):
        words = text[start:end]
        own = terms(words)
        chained: dict[str, str] = {}
        notes: dict[int, tuple[int, str]] = {}
        types = []
        for mention, referent in referents.within(start, end):
            if referent.confidence(mention) < _MIN_CONFIDENCE:
                continue
            named, described = chains[referent.index]
            chained = described | chained | named
            if referent.entity.type and referent.proper:
                head = mention.head or mention.span
                types.append(
                    (referent.entity.type, head.start - start, head.end - start, mention.kind == "name")
                )
            # A reader needs no help with a name, or with an entity that the sentence names.
            if mention.kind != "name" and referent.index not in notes and named.keys().isdisjoint(own):
                for change in annotate(referents, mention, referent):
                    note = change.replacement[change.end - change.start :]
                    if change.end <= end:
                        notes[referent.index] = (change.end - start, _SURROGATES.sub("\ufffd", note))
        for each in own:
            chained.pop(each, None)
        # Stop words go last, so that the others are neighbours as they are in a bigram.
        own.sort(key=lambda each: each[0] == STOP_MARK)
        following = spans[index + 1].start if index + 1 < len(spans) else end
        sentences.append(
            Sentence(
                start,
                text[start:following],
                " ".join([*own, *chained.values()]),
                json.dumps(sorted(notes.values())) if notes else "",
                json.dumps(types) if types else "",
            )
        )
        sizes.append(len(words.encode()))
    return Entry(key_of(document), digest_of(document, settings), sentences, sizes.tobytes())


def _chain_terms(referent: Referent) -> tuple[dict[str, str], dict[str, str]]:
    """The marked terms of an entity's name, and of its other mentions."""
    phrases = (
        mention.text
        for mention in referent.entity.mentions
        if mention.kind != "pronoun" and referent.confidence(mention) >= _MIN_CONFIDENCE
    )
    common = Counter(content_terms(" ".join(phrases))).most_common(_MOST_CHAIN_TERMS)
    named = {each: NAME_MARK + each for each in content_terms(referent.phrase)}
    return named, {each: CHAIN_MARK + each for each, _ in common}
