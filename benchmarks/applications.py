"""What rewriting, chunking and indexing add to resolving, and what a question costs, in CPU time.

python benchmarks/applications.py DATA overhead
python benchmarks/applications.py DATA questions
"""

import argparse
import csv
import gzip
import json
import statistics
import tarfile
import tempfile
import time
from pathlib import Path

from qa import bare_query, sentence_table
from qa_corpora import load_corpus, resolved

import antecede
from antecede.document import Document
from antecede.formats import read_documents, read_text
from antecede.qa import Index
from antecede.rewriting import chunk, rewrite


def seconds(job, *arguments, **options):
    start = time.process_time()
    job(*arguments, **options)
    return time.process_time() - start


def overhead(data: Path, resolver_name: str, folder: Path) -> None:
    resolver = antecede.load(resolver_name, threads=1)
    resolver.resolve("Ada met Tom. She lent him her notes.").rewrite()
    inputs = {
        "OntoGUM test": [each.text for each in read_documents(data / "gum" / "raw" / "test.jsonl")],
        "Pride and Prejudice": [read_text(data / "books" / "1342_pride_and_prejudice.txt")],
    }
    for name, texts in inputs.items():
        documents = []
        resolving = seconds(documents.extend, resolver.resolve_many(texts))
        with Index(folder / name, create=True) as index:
            costs = {
                "rewrite": seconds(list, map(rewrite, documents)),
                "chunk": seconds(list, map(chunk, documents)),
                "index": seconds(index.add, documents),
            }
        shares = ", ".join(f"{job} +{cost / resolving:.1%}" for job, cost in costs.items())
        print(f"{name}: resolving {resolving:.2f} s, {shares}")


def other_texts(data: Path):
    """Every running text outside the question-answering corpora."""
    yield from map(read_text, sorted(data.glob("books/*.txt")))
    for pattern in ("gum/ontogum/*.conllu", "litbank/conll/*", "gicoref/**/*conll*", "winobias/*conll"):
        for path in sorted(filter(Path.is_file, data.glob(pattern))):
            yield from (each.text for each in read_documents(path))
    for path in sorted(data.glob("tne/*.jsonl.gz")):
        yield from (json.loads(line)["text"] for line in gzip.decompress(path.read_bytes()).splitlines())
    for path in sorted(data.glob("gap/*.tsv")):
        yield from (row["Text"] for row in csv.DictReader(read_text(path).splitlines(), delimiter="\t"))
    for path in sorted(data.glob("unlabelled/*.tar.xz")):
        with tarfile.open(path) as archive:
            files = (archive.extractfile(member) for member in archive if member.name.endswith(".txt"))
            yield from (file.read().decode(errors="replace") for file in files if file)


def questions(arguments: argparse.Namespace, folder: Path) -> None:
    corpora = [load_corpus(arguments.data, name, "report") for name in ("cmu", "squad")]
    others = [Document(text, id) for id, text in enumerate(other_texts(arguments.data))]
    documents = resolved(others, arguments.resolver, arguments.cache) if arguments.resolve_all else others
    for corpus in corpora:
        documents += resolved(corpus.documents, arguments.resolver, arguments.cache)
    asked = [each.text for corpus in corpora for each in corpus.questions[:: len(corpus.questions) // 30]]
    table = sentence_table(documents, folder / "bare")
    with Index(folder / "ours", create=True) as index:
        index.add(documents)
        index.ask(asked[0])
        words = sum(len(each.text.split()) for each in documents)
        print(f"{len(documents):,} documents, {words:,} words, {(folder / 'ours').stat().st_size >> 20} MB")
        jobs = {
            "bare query, all its words": lambda question: bare_query(table, question, stop_words=True),
            "bare query, without stop words": lambda question: bare_query(table, question),
            "default": index.ask,
            "att": lambda question: index.ask(question, ranker="att"),
        }
        for name, job in jobs.items():
            times = [1000 * seconds(job, question) for question in asked]
            print(f"{name}: mean {statistics.mean(times):.1f} ms, median {statistics.median(times):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("job", choices=("overhead", "questions"))
    parser.add_argument(
        "--resolve-all", action="store_true", help="chains for every text, not only the articles"
    )
    parser.add_argument("--resolver", default="fast")
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.job == "overhead":
            overhead(arguments.data, arguments.resolver, Path(folder))
        else:
            questions(arguments, Path(folder))


if __name__ == "__main__":
    main()
