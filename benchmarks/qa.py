"""Mean reciprocal rank of both rankers, with and without coreference, beside BM25 over sentences.

python benchmarks/qa.py DATA [--half development] [--fit]
"""

import argparse
import sqlite3
import tempfile
from pathlib import Path

import numpy as np
from qa_corpora import HALVES, Corpus, load_corpus, resolved

from antecede.qa import Index
from antecede.qa.answers import ANSWER_BYTES
from antecede.qa.evaluation import paired_p_value, reciprocal_rank, reciprocal_ranks
from antecede.qa.terms import STOP_MARK, WORD, term
from antecede.rewriting.rewriter import sentences_of


def sentence_table(documents, path=":memory:"):
    """SQLite's own full-text index of the sentences. Each row also has the text that follows it."""
    connection = sqlite3.connect(path)
    connection.execute("CREATE VIRTUAL TABLE plain USING fts5(sentence, more UNINDEXED, tokenize=porter)")
    with connection:
        rows = (
            (each.text[start:end], each.text[start : start + ANSWER_BYTES])
            for each in documents
            for start, end in sentences_of(each)
        )
        connection.executemany("INSERT INTO plain VALUES(?, ?)", rows)
    return connection


def bare_query(connection, question, stop_words=False):
    words = WORD.findall(question)
    kept = words if stop_words else [word for word in words if term(word)[0] != STOP_MARK] or words
    query = " OR ".join(f'"{word}"' for word in kept) or '""'
    return connection.execute(
        "SELECT * FROM plain WHERE plain MATCH ? ORDER BY rank LIMIT 5", (query,)
    ).fetchall()


def report(corpus: Corpus, index: Index) -> None:
    questions, table = corpus.questions, sentence_table(corpus.documents)
    found = [bare_query(table, question.text) for question in questions]
    ranks = {}
    for column, name in enumerate(("BM25", "BM25, filled to 250 bytes")):
        cut = (
            [row[column].encode()[:ANSWER_BYTES].decode(errors="ignore") for row in rows] for rows in found
        )
        ranks[name] = list(map(reciprocal_rank, questions, cut))
    print(f"{corpus.name}: {len(corpus.documents)} articles, {len(questions)} questions")
    for name, values in ranks.items():
        print(f"  {name:26} {100 * np.mean(values):.1f}")
    for ranker in ("att", "default"):
        chains, plain = (
            reciprocal_ranks(index, questions, ranker=ranker, coref=each) for each in (True, False)
        )
        print(
            f"  {ranker:26} {100 * np.mean(chains):.1f} with chains, {100 * np.mean(plain):.1f} without: "
            f"{100 * np.mean(np.subtract(chains, plain)):+.1f}, p = {paired_p_value(chains, plain):.4f}"
        )
        shown = [
            reciprocal_rank(q, [each.text for each in index.ask(q.text, ranker=ranker)]) for q in questions
        ]
        print(f"  {'':26} {100 * np.mean(shown):.1f} if a parenthesis may break an answer string")
    gain, p_value = np.mean(np.subtract(chains, ranks["BM25"])), paired_p_value(chains, ranks["BM25"])
    print(f"  {'default over BM25':26} {100 * gain:+.1f}, p = {p_value:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=HALVES, default="report")
    parser.add_argument(
        "--fit", action="store_true", help="first refit the default ranker on the development halves"
    )
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth SQuAD question")
    parser.add_argument("--resolver", default="fast")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the resolved articles")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        corpora, indexes = [], []
        for name in ("cmu", "squad"):
            corpus = load_corpus(arguments.data, name, arguments.half)
            corpus.documents = resolved(corpus.documents, arguments.resolver, arguments.cache)
            corpus.questions = corpus.questions[:: arguments.every if name == "squad" else 1]
            corpora.append(corpus)
            indexes.append(Index(Path(folder, name), create=True))
            indexes[-1].add(corpus.documents)
        if arguments.fit:
            from antecede.training.ranker import fit_ranker

            asked = [load_corpus(arguments.data, each.name, "development").questions for each in corpora]
            fit_ranker(
                [(Path(folder, each.name), questions) for each, questions in zip(corpora, asked, strict=True)]
            )
        for corpus, index in zip(corpora, indexes, strict=True):
            report(corpus, index)
            index.close()


if __name__ == "__main__":
    main()
