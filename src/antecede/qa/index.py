"""An index of documents that questions can be put to."""

import json
import os
import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from antecede.document import Document
from antecede.errors import InputError
from antecede.qa import att, ranker
from antecede.qa.answers import Answer
from antecede.qa.entries import Entry, prepare
from antecede.qa.matches import find_matches
from antecede.qa.store import Store

RANKERS = {"default": ranker.answer, "att": att.answer}
_COMMIT_SECONDS = 1.0


class Index:
    """One SQLite file. It holds whole documents only, whenever its process is killed."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = False) -> None:
        self._store = Store(Path(path), create)
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def add(self, documents: Document | Iterable[Document]) -> int:
        """Add resolved documents, and count them. One whose id is in the index replaces the old one."""
        return self.add_entries(map(prepare, [documents] if isinstance(documents, Document) else documents))

    def add_entries(self, entries: Iterable[Entry]) -> int:
        """Entries are written a second's worth at a time, so that readers seldom wait."""
        waiting: list[Entry] = []
        written, due = 0, time.monotonic() + _COMMIT_SECONDS
        try:
            for entry in entries:
                waiting.append(entry)
                if time.monotonic() >= due:
                    ready, waiting = waiting, []
                    written += self._write(ready)
                    due = time.monotonic() + _COMMIT_SECONDS
        finally:
            written += self._write(waiting)
        return written

    def remove(self, id: str | int) -> bool:
        """False if there is no such document."""
        with self._lock, self._store.transaction(writing=True):
            return self._store.delete(json.dumps(id))

    def ids(self) -> list[str | int]:
        return [json.loads(key) for key in self.digests()]

    def digests(self) -> dict[str, str]:
        with self._lock, self._store.transaction():
            return self._store.digests()

    def ask(
        self, question: str, *, ranker: str = "default", coref: bool = True, count: int = 5
    ) -> list[Answer]:
        """The best answers first. There are none if no word of the question is in the index."""
        if ranker not in RANKERS:
            raise InputError(f"the ranker must be {' or '.join(RANKERS)}, not {ranker!r}")
        if count < 1:
            raise InputError("ask for at least one answer")
        with self._lock, self._store.transaction():
            matches = find_matches(self._store, question, coref)
            return RANKERS[ranker](self._store, matches, question, coref, count) if matches else []

    def _write(self, entries: list[Entry]) -> int:
        if entries:
            with self._lock, self._store.transaction(writing=True):
                for entry in entries:
                    self._store.put(entry)
        return len(entries)
