"""The gender lexicon, boiled down from Bergsma and Lin's counts and a list of words for people."""

import gzip
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

from antecede.errors import InputError

_FEWEST_FOR_HEAD = 20
_FEWEST_FOR_GIVEN_NAME = 8
_GENDERS = {"m": "masculine", "f": "feminine", "n": "person"}
# "smith" counts the word alone, "! smith" phrases that end with it, and "mary !" those that begin with it.
_ROW = re.compile(r"^(?:! )?([^\W\d_]{2,20})( !)?\t(\d+) (\d+) (\d+) (\d+)", re.MULTILINE)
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
    heads: defaultdict[str, list[int]] = defaultdict(lambda: [0] * 4)
    given_names = {}
    cues: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(folder.glob("gender.*.gz")):
        table = _unpacked(path)
        for kind, pattern in _CUES.items():
            for row in pattern.finditer(table):
                cues[row[1] or row[2]][kind] += sum(map(int, row[3].split()))
        for row in _ROW.finditer(table):
            counts = [int(count) for count in row.groups()[2:]]
            if not row[2]:
                heads[row[1]] = [old + new for old, new in zip(heads[row[1]], counts, strict=True)]
            elif counts[0] + counts[1] > counts[2] + counts[3]:
                given_names[row[1]] = counts
    if not heads:
        raise InputError("has no gender.*.gz files of counts to learn from", str(folder))
    return {
        "heads": _grouped(heads, _FEWEST_FOR_HEAD),
        "given_names": _grouped(given_names, _FEWEST_FOR_GIVEN_NAME),
        "nouns": _words_for_people(folder / "gendered_words.json"),
        "kinds": _kinds_of_name(cues, heads),
    }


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
