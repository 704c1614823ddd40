"""CPU time of reading, writing and scoring, beside `conllu` and `scorch`.

python benchmarks/formats.py DATA
"""

import gc
import random
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import conllu
from scorch import scores as scorch

from antecede.display.html import render_document
from antecede.document import Document
from antecede.evaluation import evaluate
from antecede.formats import Chunk, document_from_words, parse_chunk, read_documents, render
from antecede.formats.layout import group_entities, mention_of
from antecede.formats.writing import Grid
from antecede.scoring import Settings, score


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    gc.freeze()  # or the corpus that this script holds would be charged to whatever is timed
    start = time.process_time()
    work()
    return time.process_time() - start


def spoilt(key: Document) -> Document:
    """A response with errors: a tenth of the mentions lost, and a fifth moved to another entity."""
    draw = random.Random(0)
    labelled = [
        (index if draw.random() > 0.2 else draw.randrange(len(key.entities)), mention)
        for index, entity in enumerate(key.entities)
        for mention in entity.mentions
        if draw.random() > 0.1
    ]
    return replace(key, entities=group_entities(labelled), origin=None)


def joined(documents: list[Document]) -> Document:
    """One long document. The entities with the same number are one, so chains span all of it."""
    sentences: list[list[str]] = []
    placed: list[tuple[object, int, int]] = []
    offset = 0
    for number, document in enumerate(documents):
        grid = Grid(document)
        sentences += [[grid.word(index) for index in sentence] for sentence in grid.sentences]
        placed += [
            (entity if entity < 5 else (number, entity), offset + first, offset + last)
            for entity, first, last, _ in grid.placed()
        ]
        offset += len(grid.tokens)
    whole = document_from_words(sentences)
    return replace(
        whole, entities=group_entities((label, mention_of(whole, *span)) for label, *span in placed)
    )


def with_scorch(keys: list[Document], responses: list[Document]) -> None:
    for pair in zip(keys, responses, strict=True):
        sides = [
            [{m.span for m in e.mentions} for e in each.entities if len(e.mentions) > 1] for each in pair
        ]
        for metric in (scorch.muc, scorch.b_cubed, scorch.ceaf_m, scorch.ceaf_e, scorch.blanc):
            metric(*sides)


def jobs(key: Document) -> dict[str, Callable[[], object]]:
    response = spoilt(key)
    table: dict[str, Callable[[], object]] = {}
    for name in ("conll", "conllu", "muc", "e2e", "penn", "jsonl"):
        table[f"write and read {name}"] = lambda name=name: parse_chunk(
            Chunk(render(key, name), "", format=name)
        )
    for match in ("exact", "head"):
        table[f"score, {match} match"] = partial(score, [key], [response], Settings(match))
    table["error analysis"] = partial(evaluate, [key], [response])
    table["page with errors"] = partial(render_document, response, key)
    return table


def main(data: Path) -> None:
    warnings.simplefilter("ignore")
    for layer in ("ontogum", "full"):
        paths = sorted(data.glob(f"gum/{layer}/*.conllu"))
        ours = seconds(lambda paths=paths: [len(list(read_documents(path))) for path in paths])
        theirs = seconds(lambda paths=paths: [len(conllu.parse(path.read_text("utf-8"))) for path in paths])
        print(f"read gum/{layer}: {ours:.2f} s, conllu.parse {theirs:.2f} s, ratio {ours / theirs:.2f}")

    keys = [
        document for path in sorted(data.glob("gum/ontogum/*.conllu")) for document in read_documents(path)
    ]
    responses = list(map(spoilt, keys))
    ours, theirs = (seconds(partial(scorer, keys, responses)) for scorer in (score, with_scorch))
    print(f"score {len(keys)} documents: {ours:.2f} s, scorch {theirs:.2f} s, ratio {ours / theirs:.2f}")

    small, large = joined(keys[::10]), joined(keys[::10] * 10)
    print(f"one document of {len(small.tokens):,} words, and of {len(large.tokens):,}:")
    for (name, short), long in zip(jobs(small).items(), jobs(large).values(), strict=True):
        one, ten = min(seconds(short) for _ in range(2)), seconds(long)
        print(f"  {name}: {one:.3f} s, {ten:.2f} s, ratio {ten / one:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
