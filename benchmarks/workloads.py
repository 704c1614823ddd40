"""The texts that the benchmarks run on. No model was trained or tuned on the articles, records or novels."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

SENTENCE = "Ada told Tom that she had lost her notes."
BOOKS = {"Middlemarch": "145_middlemarch.txt", "Pride and Prejudice": "1342_pride_and_prejudice.txt"}
_ARTICLE_WORDS = 1000
_RECORD_WORDS = 25


@dataclass(frozen=True)
class Workload:
    path: Path  # JSON Lines
    documents: int
    words: int


def read_texts(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


class Workloads:
    """`scale` shrinks every workload, to check the benchmarks themselves."""

    def __init__(self, data: Path, folder: Path, scale: float) -> None:
        self._data, self._folder, self._scale = data, folder, scale

    def sentence(self) -> Workload:
        return self._save("sentence", [SENTENCE])

    def test_file(self) -> Workload:
        texts = read_texts(self._data / "gum" / "raw" / "test.jsonl")
        return self._save("test", texts[: self._scaled(len(texts))])

    def articles(self, count: int) -> Workload:
        return self._save(f"articles-{count}", self._articles[: self._scaled(count)])

    def records(self, count: int, most_words: int | None = None) -> Workload:
        """The articles' sentences, one to a record, without the long ones."""
        sentences = re.split(r"(?<=[a-z\d)]{2}[.?!])\s+(?=[A-Z])", " ".join(self._articles))
        texts = (
            " ".join(words[:most_words]) for words in map(str.split, sentences) if len(words) <= _RECORD_WORDS
        )
        return self._save(f"records-{count}-{most_words}", islice(cycle(texts), self._scaled(count)))

    def novel(self, title: str = "Middlemarch", share: float = 1.0) -> Workload:
        text = (self._data / "books" / BOOKS[title]).read_text(encoding="utf-8")
        return self._save(f"{title}-{share}", [text[: self._scaled(len(text) * share)]])

    def hostile(self) -> Iterator[tuple[str, Workload]]:
        million = self._scaled(1_000_000)
        texts = {
            "A megabyte without a space": "x" * million,
            "A million blank lines": "\n" * million,
            "100,000 pronouns in a row": "he she it they " * (million // 40),
            "100,000 characters of Japanese": "彼女は本を読んだ。" * (million // 90),
        }
        return ((name, self._save("hostile", [text])) for name, text in texts.items())

    @cached_property
    def _articles(self) -> list[str]:
        squad = json.loads((self._data / "qa" / "squad" / "dev-v1.1.json").read_bytes())
        pages = ([paragraph["context"] for paragraph in page["paragraphs"]] for page in squad["data"])
        return [article for page in pages for article in _cut(page)]

    def _scaled(self, count: float) -> int:
        return max(1, round(count * self._scale))

    def _save(self, name: str, texts: Iterable[str]) -> Workload:
        path = self._folder / f"{name}.jsonl"
        documents = words = 0
        with path.open("w", encoding="utf-8") as file:
            for text in texts:
                file.write(json.dumps({"id": documents, "text": text}) + "\n")
                documents, words = documents + 1, words + len(text.split())
        return Workload(path, documents, words)


def _cut(paragraphs: list[str]) -> Iterator[str]:
    article = ""
    for paragraph in paragraphs:
        article += paragraph + "\n\n"
        if len(article.split()) >= _ARTICLE_WORDS:
            yield article
            article = ""
