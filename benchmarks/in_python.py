"""Times the interfaces that live in a Python process, on one thread, after loading and a warm-up.

Usage: in_python.py FILE...   Prints the seconds that each interface took on each file.
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

import onnxruntime
from workloads import SENTENCE, read_texts

import antecede
from antecede.rewriting import chunk

Door = Callable[[list[str]], object]
session_seconds: dict[int, float] = defaultdict(float)


def time_sessions() -> None:
    run = onnxruntime.InferenceSession.run

    def timed_run(session: Any, *arguments: Any, **options: Any) -> Any:
        start = time.perf_counter()
        outputs = run(session, *arguments, **options)
        session_seconds[id(session)] += time.perf_counter() - start
        return outputs

    onnxruntime.InferenceSession.run = timed_run


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def library(resolver: antecede.Resolver, texts: list[str]) -> dict[str, float]:
    session_seconds.clear()
    seconds, documents = timed(lambda: list(resolver.resolve_many(texts)))
    return {
        "Encoder alone": max(session_seconds.values()),
        "All networks alone": sum(session_seconds.values()),
        "Python: resolve": seconds,
        "Python: rewrite": seconds + timed(lambda: [document.rewrite() for document in documents])[0],
        "Python: chunk": seconds + timed(lambda: list(map(chunk, documents)))[0],
    }


def integrations() -> Iterator[tuple[str, Door]]:
    if find_spec("spacy"):
        import spacy

        nlp = spacy.blank("en")
        nlp.max_length = 10_000_000
        nlp.add_pipe("antecede", config={"threads": 1})
        yield "spaCy: resolve", lambda texts: list(nlp.pipe(texts))
    if find_spec("langchain_core"):
        from antecede.integrations import langchain

        splitter = langchain.CoreferenceSplitter(threads=1)
        yield "LangChain: chunk", lambda texts: splitter.split_documents(map(langchain.Document, texts))
    if find_spec("llama_index"):
        from antecede.integrations import llamaindex

        parser = llamaindex.CoreferenceSplitter(threads=1)
        yield "LlamaIndex: chunk", lambda texts: parser([llamaindex.Document(text=text) for text in texts])


def typical(measure: Callable[[list[str]], dict[str, float]], texts: list[str]) -> dict[str, float]:
    """One sentence is too quick to time once."""
    measure([SENTENCE])
    trials = [measure(texts) for _ in range(51 if texts == [SENTENCE] else 1)]
    return {name: median(trial[name] for trial in trials) for name in trials[0]}


def through(name: str, door: Door, texts: list[str]) -> dict[str, float]:
    return {name: timed(lambda: door(texts))[0]}


def main() -> None:
    time_sessions()
    files = [read_texts(Path(file)) for file in sys.argv[1:]]
    reports = [typical(partial(library, antecede.load(threads=1)), texts) for texts in files]
    for name, door in integrations():
        for report, texts in zip(reports, files, strict=True):
            report |= typical(partial(through, name, door), texts)
    print(json.dumps(reports))


if __name__ == "__main__":
    main()
