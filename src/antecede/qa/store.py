"""The SQLite file behind an index."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.errors import InputError
from antecede.qa.entries import Entry, Sentence

Integers = NDArray[np.int64]

FORMAT_VERSION = 1
SENTENCE_BITS = 24  # a sentence's id is its document's id, and then its place in the document
POSITION_BITS = 10  # a posting is a sentence's id, and then the term's place in the sentence

_APPLICATION_ID = int.from_bytes(b"ante")
_SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE IF NOT EXISTS documents(
    id INTEGER PRIMARY KEY, key TEXT UNIQUE, digest TEXT, bytes INTEGER, sentences INTEGER, sizes BLOB);
CREATE TABLE IF NOT EXISTS sentences(
    id INTEGER PRIMARY KEY, start INTEGER, text TEXT, terms TEXT, referents TEXT, types TEXT);
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5(
    terms, content=sentences, content_rowid=id, columnsize=0, tokenize=ascii);
CREATE VIRTUAL TABLE IF NOT EXISTS postings USING fts5vocab(search, instance);
INSERT INTO search(search, rank) VALUES('automerge', 8);
COMMIT;
"""


class Store:
    def __init__(self, path: Path, create: bool) -> None:
        self._name = str(path)
        is_new = _is_new(path, create)
        self._lengths: tuple[int, Integers, int] | None = None
        if is_new:
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._reported():
            # Even a reader opens for writing, to roll back what a killed run left.
            address = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
            self._connection = sqlite3.connect(
                address, uri=True, timeout=60, isolation_level=None, check_same_thread=False
            )
            try:
                self._open(create)
            except BaseException:
                self.close()
                raise

    def _open(self, create: bool) -> None:
        self._connection.execute("PRAGMA secure_delete = ON")  # a removed document leaves no sentences behind
        version = self._value("PRAGMA user_version")
        if version == 0 and create:
            self._connection.executescript(_SCHEMA)
        elif version == 0:
            raise InputError("this index is empty: run antecede index again", self._name)
        elif version != FORMAT_VERSION:
            cause = (
                f"this index has format {version}, and this antecede reads {FORMAT_VERSION}: build it again"
            )
            raise InputError(cause, self._name)

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[None]:
        with self._reported(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            if writing:
                self._lengths = None
            yield

    def put(self, entry: Entry) -> None:
        self.delete(entry.key)
        size = sum(len(sentence.text.encode()) for sentence in entry.sentences)
        row = (entry.key, entry.digest, size, len(entry.sentences), entry.sizes)
        added = self._connection.execute("INSERT INTO documents VALUES(NULL, ?, ?, ?, ?, ?)", row)
        numbered = list(enumerate(entry.sentences, (added.lastrowid or 0) << SENTENCE_BITS))
        insert = self._connection.executemany
        insert("INSERT INTO sentences VALUES(?, ?, ?, ?, ?, ?)", ((id, *each) for id, each in numbered))
        insert("INSERT INTO search(rowid, terms) VALUES(?, ?)", ((id, each.terms) for id, each in numbered))

    def delete(self, key: str) -> bool:
        row = self._connection.execute("SELECT id FROM documents WHERE key = ?", (key,)).fetchone()
        if row is None:
            return False
        owned = "FROM sentences WHERE id >= ? AND id < ?"
        bounds = (row[0] << SENTENCE_BITS, row[0] + 1 << SENTENCE_BITS)
        forget = f"INSERT INTO search(search, rowid, terms) SELECT 'delete', id, terms {owned}"
        self._connection.execute(forget, bounds)
        self._connection.execute(f"DELETE {owned}", bounds)
        self._connection.execute("DELETE FROM documents WHERE id = ?", row)
        return True

    def digests(self) -> dict[str, str]:
        return dict(self._connection.execute("SELECT key, digest FROM documents ORDER BY id"))

    def id_of(self, document: int) -> str | int:
        id: str | int = json.loads(self._value("SELECT key FROM documents WHERE id = ?", document))
        return id

    def lengths(self) -> tuple[Integers, int]:
        """The bytes of each document, by its id, and the number of all their sentences."""
        version = self._value("PRAGMA data_version")
        if self._lengths is None or self._lengths[0] != version:
            rows = self._connection.execute("SELECT id, bytes, sentences FROM documents").fetchall()
            ids, sizes, counts = np.array(rows, np.int64).reshape(-1, 3).T
            lengths = np.zeros(ids.max(initial=0) + 1, np.int64)
            lengths[ids] = sizes
            self._lengths = (version, lengths, int(counts.sum()))
        return self._lengths[1:]

    def postings(self, term: str) -> Integers:
        """In ascending order."""
        posting = f"(doc << {POSITION_BITS}) + min(offset, {(1 << POSITION_BITS) - 1})"
        listed = self._value(f"SELECT group_concat({posting}) FROM postings WHERE term = ?", term)
        return np.fromstring(listed or "", np.int64, sep=",")

    def sizes(self, documents: Sequence[int]) -> list[bytes]:
        """In ascending order of document."""
        query = "SELECT sizes FROM documents WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
        return [sizes for (sizes,) in self._connection.execute(query, (json.dumps(documents),))]

    def sentences(self, ids: Iterable[int]) -> dict[int, Sentence]:
        query = "SELECT * FROM sentences WHERE id IN (SELECT value FROM json_each(?))"
        return {row[0]: Sentence(*row[1:]) for row in self._connection.execute(query, (json.dumps([*ids]),))}

    def _value(self, query: str, *parameters: object) -> Any:
        return self._connection.execute(query, parameters).fetchone()[0]

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise InputError(f"can't use this index: {error}", self._name) from None


def _is_new(path: Path, create: bool) -> bool:
    """Reads the header by hand, since SQLite may write to any database that it opens."""
    if not path.exists():
        if create:
            return True
        raise InputError("no such index: make one with antecede index", str(path))
    if path.is_file():
        with path.open("rb") as file:
            header = file.read(72)
        if not header or (header.startswith(b"SQLite format 3\0") and header[68:] == b"ante"):
            return not header
    raise InputError("not an antecede index, so it is left as it is", str(path))
