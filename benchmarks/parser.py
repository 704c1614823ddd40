"""The analyser's tag accuracy and labelled-bracket F1 against GUM's trees, given GUM's tokens and sentences.

python benchmarks/parser.py DATA [--split dev]

Function tags and the outer bracket are ignored. Punctuation counts, as a word and in a bracket's extent.
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from antecede.document import Document, Token
from antecede.formats import read_documents
from antecede.formats.trees import walk
from antecede.syntax.analysis import Analyser
from antecede.training.classic.corpus import parsed, read_ids


def brackets(document: Document) -> Counter[tuple[str, int, int]]:
    return Counter(
        (node.label.split("-")[0], node.start, node.end)
        for node, entering in walk(document.trees)
        if entering and node.children and node.label != "ROOT"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    gum = arguments.data / "gum"
    paths = (gum / "ontogum" / f"{name}.conllu" for name in read_ids(gum / f"{arguments.split}.ids"))
    analyser = Analyser(threads=1)
    tags: list[bool] = []
    shared = total = 0
    for key in parsed((each for path in paths for each in read_documents(path)), gum / "trees", None):
        untagged = tuple(Token(token.start, token.end) for token in key.tokens)
        response = analyser.analyse(replace(key, tokens=untagged, trees=()))
        tags += (one.tag == other.tag for one, other in zip(key.tokens, response.tokens, strict=True))
        wanted, found = brackets(key), brackets(response)
        shared += (wanted & found).total()
        total += wanted.total() + found.total()
    print(f"Tags: {100 * sum(tags) / len(tags):.2f}%\nLabelled brackets: {200 * shared / total:.2f} F1")


if __name__ == "__main__":
    main()
