"""The gender lexicon, boiled down from Bergsma and Lin's counts and a list of words for people."""

import gzip
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

from antecede.english.usage import usage
from antecede.english.words import TITLES
from antecede.errors import InputError

_FEWEST_FOR_HEAD = 20
_FEWEST_FOR_GIVEN_NAME = 8
_GENDERS = {"m": "masculine", "f": "feminine", "n": "person"}
# "smith" counts the word alone, "! smith" phrases that end with it, and "mary !" those that begin with it.
_ROW = re.compile(r"^(?:! )?([^\W\d_]{2,20})( !)?\t(\d+) (\d+) (\d+) (\d+)", re.MULTILINE)
_CLOSING_ROW = re.compile(r"^! (\w+)\t(\d+) (\d+)", re.MULTILINE)
_CUES = {
    kind: re.compile(rf"^(?:(?:{before}) ([a-z]+)|([a-z]+),? (?:{after})\.?)\t([\d ]+)", re.MULTILINE)
    for kind, before, after in (
        ("organization", "rival|giant|maker", "inc|corp|corporation|co|ltd|plc|ag|sa|nv|llc|gmbh|group"),
        (
            "place",
            "(?:north|south|east|west)(?:ern)?|central|downtown|greater",
            "county|city|province|airport|international airport|police|city council|high school|island",
        ),
    )
}


def learn_genders(folder: Path) -> dict[str, dict[str, str]]:
    table = _table(folder)
    heads, given_names = _word_counts(table)
    cues: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for kind, pattern in _CUES.items():
        for row in pattern.finditer(table):
            cues[row[1] or row[2]][kind] += sum(map(int, row[3].split()))
    return {
        "heads": _grouped(heads, _FEWEST_FOR_HEAD),
        "given_names": _grouped(given_names, _FEWEST_FOR_GIVEN_NAME),
        "nouns": _words_for_people(folder / "gendered_words.json"),
        "kinds": _kinds_of_name(cues, heads),
    }


def gendered_given_names(folder: Path) -> dict[str, str]:
    """The given names that nearly always go with one of "he" and "she", in title case, with that gender."""
    table = _table(folder)
    _, opening = _word_counts(table)
    closing = {row[1]: int(row[2]) + int(row[3]) for row in _CLOSING_ROW.finditer(table)}
    people = {
        word for words in _words_for_people(folder / "gendered_words.json").values() for word in words.split()
    }
    no_names = people | usage().common_words | TITLES
    names = {}
    for word, (he, she, it, they) in sorted(opening.items()):
        telling = he + she >= max(_FEWEST_FOR_GIVEN_NAME, 2 * (it + they), closing.get(word, 0) / 2)
        # The counts lean to "he", whatever the name.
        if telling and len(word) > 2 and word not in no_names and (he > 12 * she or she > 2 * he):
            names[word.title()] = "masculine" if he > she else "feminine"
    return names


def _table(folder: Path) -> str:
    table = "\n".join(map(_unpacked, sorted(folder.glob("gender.*.gz"))))
    if all(row[2] for row in _ROW.finditer(table)):  # no row counts a head word
        raise InputError("has no gender.*.gz files of counts to learn from", str(folder))
    return table


def _word_counts(table: str) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """The counts of he, she, it and they for each head word, and for each word that opens people's names."""
    heads: dict[str, list[int]] = {}
    given_names = {}
    for row in _ROW.finditer(table):
        counts = [int(count) for count in row.groups()[2:]]
        if not row[2]:
            heads[row[1]] = [old + new for old, new in zip(heads.get(row[1], [0] * 4), counts, strict=True)]
        elif counts[0] + counts[1] > counts[2] + counts[3]:
            given_names[row[1]] = counts
    return heads, given_names


def _unpacked(path: Path) -> str:
    try:
        return gzip.decompress(path.read_bytes()).decode("latin-1")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"not a whole gzip file: {error}", str(path)) from None


def _kinds_of_name(cues: Mapping[str, Counter[str]], heads: Mapping[str, list[int]]) -> dict[str, str]:
    """Any town has a firm named after it, so an organisation needs a fair share of the word's uses."""
    groups = defaultdict(list)
    for word, counts in sorted(cues.items()):
        he, she, it, they = heads.get(word, [0] * 4)
        if counts["organization"] > max(counts["place"], 0.02 * (it + they), he + she):
            groups["organization"].append(word)
        elif counts["place"] and it > he + she:
            groups["place"].append(word)
    return {kind: " ".join(words) for kind, words in groups.items()}


def _grouped(counts: dict[str, list[int]], fewest: int) -> dict[str, str]:
    groups = defaultdict(list)
    for word, row in sorted(counts.items()):
        if (total := sum(row)) >= fewest:
            groups["".join(str(round(9 * count / total)) for count in row)].append(word)
    return {digits: " ".join(words) for digits, words in groups.items()}


def _words_for_people(path: Path) -> dict[str, str]:
    """A word has a gender only if all its senses agree."""
    senses = defaultdict(set)
    try:
        for entry in json.loads(path.read_bytes()):
            if entry["word"].isalpha():
                senses[entry["word"].lower()].add(_GENDERS.get(entry["gender"], "person"))
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"not a list of words and their genders: {error}", str(path)) from None
    groups = defaultdict(list)
    for word, genders in sorted(senses.items()):
        groups[genders.pop() if len(genders) == 1 else "person"].append(word)
    return {gender: " ".join(words) for gender, words in groups.items()}
