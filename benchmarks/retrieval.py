"""Recall at 5 of bm25s over chunks that stand alone, beside plain chunks of the same size.

python benchmarks/retrieval.py DATA      (needs: pip install bm25s)
"""

import argparse
from dataclasses import replace
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from qa_corpora import HALVES, load_corpus, resolved

from antecede.qa.evaluation import is_right, paired_p_value
from antecede.rewriting import chunk


def hits(documents, questions, size):
    """A hit is a chunk of the question's article whose source text, without our names, holds an answer."""
    chunks = [(document, each) for document in documents for each in chunk(document, size)]
    options = {"stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    retriever = bm25s.BM25()
    retriever.index(bm25s.tokenize([each.text for _, each in chunks], **options), show_progress=False)
    queries = bm25s.tokenize([question.text for question in questions], **options)
    found = retriever.retrieve(queries, k=5, show_progress=False).documents
    return [
        float(
            any(
                document.id == question.extra["article"]
                and is_right(question, document.text[each.start : each.end])
                for document, each in map(chunks.__getitem__, row)
            )
        )
        for question, row in zip(questions, found, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=HALVES, default="report")
    parser.add_argument("--resolver", default="fast")
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    for name in ("cmu", "squad"):
        corpus = load_corpus(arguments.data, name, arguments.half)
        documents = resolved(corpus.documents, arguments.resolver, arguments.cache)
        bare = [replace(each, entities=(), links=()) for each in documents]
        for size in (250, 500, 1000):
            ours, plain = (hits(each, corpus.questions, size) for each in (documents, bare))
            print(
                f"{name}, {size} characters: {100 * np.mean(ours):.1f} standing alone, "
                f"{100 * np.mean(plain):.1f} plain, p = {paired_p_value(ours, plain):.4f}"
            )


if __name__ == "__main__":
    main()
