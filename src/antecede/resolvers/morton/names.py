"""Comparing proper names."""

from antecede.resolvers.classic.genders import TITLES
from antecede.resolvers.classic.phrases import Phrase
from antecede.syntax.head_rules import NAME_TAGS
from antecede.syntax.parse import Parse

DESIGNATORS = frozenset({"inc", "corp", "corporation", "co", "ltd", "llc", "plc", "ag", "gmbh"})

_NO_PART = {*TITLES, *DESIGNATORS, "jr", "sr"}
_INSIDE_A_NAME = frozenset({"of", "for", "and", "&", "the", "on", "-"})
_LONGEST_NAME = 10


def name_words(parse: Parse, phrase: Phrase) -> list[str]:
    """The proper nouns up to the head and any number after it, without titles and designators."""
    proper = [parse.lower[word].replace(".", "") for word in phrase.base if parse.tags[word] in NAME_TAGS]
    if parse.tag_at(phrase.head + 1) == "CD" and phrase.head + 1 < phrase.stop:
        proper.append(parse.lower[phrase.head + 1])
    return [word for word in proper if word not in _NO_PART] or proper


def acronym(parse: Parse, phrase: Phrase) -> str | None:
    """The letters of a head such as "NATO" or "U.S."."""
    letters = parse.words[phrase.head].replace(".", "").removesuffix("s")
    return letters.lower() if len(letters) > 1 and letters.isupper() else None


def initials(parse: Parse, phrase: Phrase) -> set[str]:
    """What a phrase may be shortened to, with or without the capitalised words after its head."""
    letters = "".join(
        parse.lower[word][0]
        for word in phrase.base
        if parse.tags[word][:2] in ("NN", "JJ", "VB")
        and (phrase.kind != "name" or parse.words[word][0].isupper())
    )
    found = {letters}
    for word in range(phrase.head + 1, min(phrase.stop, phrase.head + _LONGEST_NAME)):
        if parse.words[word][0].isupper():
            letters += parse.lower[word][0]
        elif parse.lower[word] not in _INSIDE_A_NAME:
            break
    return {each for each in (*found, letters) if len(each) > 1}


def is_acronym(parse: Parse, short: Phrase, long: Phrase) -> bool:
    letters = acronym(parse, short)
    return letters is not None and letters in initials(parse, long)
