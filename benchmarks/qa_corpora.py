"""The question-answering corpora, each split by article into a development half and a report half."""

import csv
import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import antecede
from antecede.document import Document
from antecede.english.naming import entity_name
from antecede.formats import read_documents, read_lines, read_text, render
from antecede.qa.evaluation import normalised
from antecede.qa.questions import Question

HALVES = ("development", "report")


@dataclass
class Corpus:
    name: str
    documents: list[Document]
    questions: list[Question]  # each with its article's id as extra["article"]


def load_corpus(data: Path, name: str, half: str) -> Corpus:
    """Titles alternate between the halves in alphabetical order. All articles are searched in both."""
    articles = (_cmu if name == "cmu" else _squad)(data / "qa" / name)
    titles = sorted({title for title, *_ in articles})[HALVES.index(half) :: 2]
    questions = []
    for title, document, asked in articles:
        if title in titles:
            words = normalised(document.text)
            for text, answers in asked.items():
                found = tuple(
                    answer for answer in answers if normalised(answer).strip() and normalised(answer) in words
                )
                if found:
                    questions.append(Question(len(questions), text, found, extra={"article": document.id}))
    return Corpus(name, [document for _, document, _ in articles], questions)


def _cmu(folder: Path) -> list[tuple[str, Document, dict[str, list[str]]]]:
    """Without the questions that anyone answered with yes or no, which no passage can be scored on."""
    titles, asked = {}, defaultdict(lambda: defaultdict(list))
    for table in sorted(folder.glob("S*/question_answer_pairs.txt")):
        for row in csv.DictReader(read_lines(table), delimiter="\t", quoting=csv.QUOTE_NONE):
            article = f"{table.parent.name}/{row['ArticleFile']}"
            if (folder / f"{article}.txt.clean").exists() and row["Question"].strip() not in ("", "NULL"):
                titles.setdefault(article, row["ArticleTitle"].lower())
                asked[article][row["Question"].strip()] += [row["Answer"]] if row["Answer"] != "NULL" else []
    return [
        (
            title,
            Document(read_text(folder / f"{article}.txt.clean"), article),
            {
                question: answers
                for question, answers in asked[article].items()
                if not any(normalised(answer).startswith((" yes ", " no ")) for answer in answers)
            },
        )
        for article, title in sorted(titles.items())
    ]


def _squad(folder: Path) -> list[tuple[str, Document, dict[str, list[str]]]]:
    return [
        (
            article["title"],
            Document("\n\n".join(each["context"] for each in article["paragraphs"]), article["title"]),
            {
                asked["question"]: [answer["text"] for answer in asked["answers"]]
                for paragraph in article["paragraphs"]
                for asked in paragraph["qas"]
            },
        )
        for article in json.loads((folder / "dev-v1.1.json").read_bytes())["data"]
    ]


def resolved(documents: list[Document], resolver: str, cache: Path | None) -> list[Document]:
    """A cache is keyed by the texts and the resolver's name: empty it when the model changes."""
    key = hashlib.sha256(json.dumps([resolver, *(each.text for each in documents)]).encode()).hexdigest()
    file = cache / f"{key[:16]}.jsonl" if cache else None
    if file and file.exists():
        return list(map(_renamed, read_documents(file)))
    results = list(antecede.load(resolver, threads=1).resolve_many(documents))
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(render(each, "jsonl") for each in results), encoding="utf-8")
    return results


def _renamed(document: Document) -> Document:
    """Names come from rules, which may have changed since the cache was written."""
    named = (
        replace(each, name=entity_name(document.text, each.mentions, each.type)) for each in document.entities
    )
    return replace(document, entities=tuple(named))
