"""How often the default rewrite names the right entity, and how many pronouns it replaces.

python benchmarks/rewriting.py DATA [--split dev --sweep]
"""

import argparse
from pathlib import Path

from qa_corpora import resolved

from antecede.document import Document
from antecede.english.naming import completed, is_pro_form, name_words, short_form
from antecede.formats import read_documents
from antecede.rewriting import MIN_CONFIDENCE
from antecede.rewriting.referents import Referents, third_person


def judged(gold: Document, result: Document, threshold: float):
    """Each replacement with its verdict, and the starts of the pronouns that have a name or description.

    A replacement is right if the gold chain of its pronoun has a mention with the same head as the one that
    the name was cut from, or with the same words as the name.
    """
    chains, wanted = {}, set()
    for entity in gold.entities:
        mentions = [completed(mention, gold.text) for mention in entity.mentions]
        full = [each for each in mentions if each.kind != "pronoun" and not is_pro_form(each.text)]
        for mention in mentions:
            if pronoun := third_person(mention):
                chains[mention.start] = full
                if full and "reflexive" not in pronoun.cases:
                    wanted.add(mention.start)
    referents = {each.index: each for each in Referents(result).referents}
    verdicts = []
    for edit in result.rewrite(min_confidence=threshold).edits:
        if edit.entity is not None:
            referent = referents[edit.entity]
            source, words = referent.source, name_words(referent.phrase)
            right = any(
                (source and (each.span == source.span or each.head == source.head))
                or words in (name_words(short_form(each)), name_words(each.text))
                for each in chains.get(edit.start, ())
            )
            verdicts.append((edit, right))
    return verdicts, wanted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--sweep", action="store_true", help="try other thresholds, to choose one on dev")
    parser.add_argument("--resolver", default="fast")
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    golds = list(read_documents(arguments.data / "gum" / "raw" / f"{arguments.split}.jsonl"))
    results = resolved([Document(each.text, each.id) for each in golds], arguments.resolver, arguments.cache)
    for threshold in [step / 20 for step in range(20)] if arguments.sweep else [MIN_CONFIDENCE]:
        made = right = replaced = total = 0
        for gold, result in zip(golds, results, strict=True):
            verdicts, wanted = judged(gold, result, threshold)
            made += len(verdicts)
            right += sum(verdict for _, verdict in verdicts)
            replaced += sum(edit.start in wanted for edit, _ in verdicts)
            total += len(wanted)
        print(
            f"threshold {threshold:.2f}: {right / max(made, 1):.1%} of {made} replacements right, "
            f"{replaced / total:.1%} of {total} pronouns replaced"
        )


if __name__ == "__main__":
    main()
