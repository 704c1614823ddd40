"""Whether a novel's main characters come out as one entity each, judged by their names alone.

Usage: characters.py RESULTS   RESULTS is what `antecede resolve` made of one book.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

# A title or first name, then up to two more capitalised words.
_FULL_NAME = re.compile(r"\b(?:Mrs?\.|Dr\.|[A-Z][a-z]+)(?:(?: +|\n)(?!Mrs?\.)[A-Z][a-z]+){1,2}")
_REST_OF_NAME = re.compile(r"(?:\s+(?:de|van|von)\s+[A-Z]\w+)?")  # where the head then lies
_TITLES = frozenset(["Miss", "Lady", "Lord", "Sir", "Colonel", "Captain"])
_LEAST_SPOUSE_MENTIONS = 10


def entities_by_name(record: dict[str, Any]) -> dict[str, Counter[int | None]]:
    """For each full name, how often it falls in each entity. None counts those in no entity."""
    text = record["text"]
    headed = {
        mention.get("head", mention)["start"]: index
        for index, entity in enumerate(record["entities"])
        for mention in entity["mentions"]
    }
    words = Counter(re.findall(r"\w+", text))
    found: dict[str, Counter[int | None]] = defaultdict(Counter)
    for name in _FULL_NAME.finditer(text):
        first = name[0].split()[0]
        if first in _TITLES or words[first.lower()] <= words[first]:  # not "But Dorothea"
            places = reversed(range(name.start(), _REST_OF_NAME.match(text, name.end()).end()))
            found[" ".join(name[0].split())][next((headed[at] for at in places if at in headed), None)] += 1
    return found


def main_entity(counts: Counter[int | None]) -> int:
    return next((entity for entity, _ in counts.most_common() if entity is not None), -1)


def main() -> None:
    found = entities_by_name(json.loads(Path(sys.argv[1]).read_bytes()))
    frequent = sorted(found, key=lambda name: -found[name].total())
    names = {name: found[name][main_entity(found[name])] / found[name].total() for name in frequent[:5]}
    common = {name for name in found if found[name].total() >= _LEAST_SPOUSE_MENTIONS}
    surnames = [
        name[4:] for name in frequent if name.startswith("Mr. ") and {name, f"Mrs. {name[4:]}"} <= common
    ]
    apart = {
        each: main_entity(found[f"Mr. {each}"]) != main_entity(found[f"Mrs. {each}"]) for each in surnames
    }
    print(json.dumps({"names": names, "apart": apart}))


if __name__ == "__main__":
    main()
