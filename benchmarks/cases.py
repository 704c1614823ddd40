"""The share of hard cases whose chains, and whose rewriting, are wholly right.

python benchmarks/cases.py CASES.jsonl
"""

import argparse
import json
import re
from pathlib import Path

import antecede
from antecede.document import Document
from antecede.english.naming import short_form


def entity_of(document: Document, words: str, occurrence: int) -> int | None:
    """The entity of the mention that is these words, give or take an appositive, a clause or a possessive."""
    start, end = list(re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", document.text))[occurrence - 1].span()
    found = [
        (mention.end - mention.start, index)
        for index, entity in enumerate(document.entities)
        for mention in entity.mentions
        if mention.span == (start, end)
        or (mention.start <= start and end <= mention.end and short_form(mention, entity.type) == words)
    ]
    return min(found)[1] if found else None


def chain_faults(document: Document, case: dict) -> list[str]:
    faults = [f"linked: {each}" for each in case["unlinked"] if entity_of(document, *each) is not None]
    for key in ("same", "different"):
        for pair in case[key]:
            first, second = (entity_of(document, *each) for each in pair)
            if (first is not None and first == second) != (key == "same"):
                faults.append(f"should be {key}: {pair}")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--resolver", default="fast")
    arguments = parser.parse_args()
    resolver = antecede.load(arguments.resolver, threads=1)
    chains, rewrites = [], []
    for line in arguments.cases.read_bytes().splitlines():
        case = json.loads(line)
        document = resolver.resolve(case["text"])
        faults = chain_faults(document, case)
        chains.append(not faults)
        if case["rewritten"]:
            rewrites.append((text := document.rewrite().text) in case["rewritten"])
            faults += [] if rewrites[-1] else [f"rewritten as {text!r}"]
        for fault in faults:
            print(f"{case['kind']}: {fault}")
    for name, results in (("chains", chains), ("rewriting", rewrites)):
        print(f"{name}: {sum(results)} of {len(results)}, {sum(results) / len(results):.0%}")


if __name__ == "__main__":
    main()
