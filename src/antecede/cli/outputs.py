"""Output files that appear whole or not at all, and the journal that lets a killed run carry on."""

from __future__ import annotations

import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import BinaryIO

from antecede.errors import InputError

Join = Callable[[Iterable[str]], Iterable[str]]

_JOURNAL_VERSION = 1
_CHECKPOINT_SECONDS = 1.0


def encode(text: str) -> bytes:
    return text.encode("utf-8", "replace")  # only a lone surrogate, which JSON writers escape, is replaced


def is_stream(path: Path) -> bool:
    """A device or a pipe, which can't be replaced by a finished file."""
    return path.exists() and not (path.is_file() or path.is_dir())


def write_stream(path: Path | None, pieces: Iterable[str]) -> None:
    """Write each piece as soon as it is made. None is standard output."""
    opened = nullcontext(sys.stdout.buffer) if path is None else path.open("wb")
    with _blaming(path or "standard output"), opened as file:
        for piece in pieces:
            file.write(encode(piece))
            file.flush()


def write_file(path: Path, pieces: Iterable[str]) -> None:
    if is_stream(path):
        return write_stream(path, pieces)
    _write_whole(path, map(encode, pieces))


def _write_whole(path: Path, blocks: Iterable[bytes]) -> None:
    path = path.resolve()
    draft = _beside(path, "draft")
    try:
        with _blaming(path), _open_like(draft, path) as file:
            file.truncate(0)
            if path.suffix.lower() == ".gz":
                import gzip

                with gzip.GzipFile("", "wb", 6, file, mtime=0) as compressed:
                    compressed.writelines(blocks)
            else:
                file.writelines(blocks)
            _make_durable(file)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


@dataclass(slots=True)
class Position:
    """How far a run has come. Everything before it is safely on disk."""

    source: int = 0  # the input being read
    records: int = 0  # of that input
    size: int = 0  # bytes in the partial file
    failures: int = 0


class Journal:
    """Holds a run's position, and a lock that keeps a second run off the same output."""

    def __init__(self, output: Path, is_folder: bool, fingerprint: str) -> None:
        self._output = output
        self._path = output / ".antecede.progress" if is_folder else _beside(output.resolve(), "progress")
        self._fingerprint = fingerprint
        self._saved_at = time.monotonic()
        self._is_at_start = False
        with _blaming(output):
            self._file = _open_like(self._path, self._path)
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self._file.close()
                raise InputError("another run is writing this output", str(output)) from None

    def last_position(self) -> Position:
        self._file.seek(0)
        try:
            entry = json.loads(self._file.readline())
        except ValueError:  # killed before its first checkpoint
            return Position()
        if (entry["format_version"], entry["fingerprint"]) != (_JOURNAL_VERSION, self._fingerprint):
            cause = "the interrupted run had other inputs or options: leave out --resume to start again"
            raise InputError(cause, str(self._output))
        return Position(**entry["position"])

    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= _CHECKPOINT_SECONDS

    def save(self, position: Position) -> None:
        entry = {"format_version": _JOURNAL_VERSION, "fingerprint": self._fingerprint}
        self._is_at_start = position == Position()
        # One short write in place: a kill leaves the old line or the new one.
        self._file.seek(0)
        with _blaming(self._output):
            self._file.write(json.dumps(entry | {"position": asdict(position)}).encode() + b"\n")
            self._file.flush()
        self._saved_at = time.monotonic()

    def finish(self) -> None:
        self.close()
        self._path.unlink(missing_ok=True)

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()
        if self._is_at_start:
            self._path.unlink(missing_ok=True)


class PartialFile:
    """Collects one output's pieces under a hidden name until it is finished."""

    def __init__(self, path: Path, join: Join | None, size: int) -> None:
        self._path, self._join = path, join
        self._is_saved = size > 0
        self._partial = _beside(path.resolve(), "partial")
        with _blaming(path):
            self._file = _open_like(self._partial, path)
            self._file.truncate(size)
            self._file.seek(size)

    @staticmethod
    def holds(path: Path, size: int) -> bool:
        partial = _beside(path.resolve(), "partial")
        return partial.is_file() and partial.stat().st_size >= size

    def add(self, piece: str) -> None:
        with _blaming(self._path):
            self._file.write(json.dumps(piece).encode() + b"\n" if self._join else encode(piece))

    def checkpoint(self) -> int:
        with _blaming(self._path):
            _make_durable(self._file)
        self._is_saved = True
        return self._file.tell()

    def finish(self) -> None:
        self.checkpoint()
        self._file.seek(0)
        if self._join:
            write_file(self._path, self._join(map(json.loads, self._file)))
        elif self._path.suffix.lower() == ".gz":
            _write_whole(self._path, self._file)
        else:
            self._file.close()
            self._partial.replace(self._path.resolve())
        self.discard()

    def discard(self) -> None:
        self._is_saved = False
        self.close()

    def close(self) -> None:
        """What has reached a checkpoint stays, for --resume."""
        with suppress(OSError):  # what a full disk refused is after the last checkpoint
            self._file.close()
        if not self._is_saved:
            self._partial.unlink(missing_ok=True)


def _beside(path: Path, role: str) -> Path:
    return path.with_name(f".{path.name}.{role}")


def _open_like(path: Path, model: Path) -> BinaryIO:
    """Open without truncating. A file that will replace a private one is private too."""
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    file = path.open("r+b")
    if model.is_file():
        shutil.copymode(model, path)
    return file


def _make_durable(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def _blaming(path: Path | str) -> Iterator[None]:
    """Name the output that the user asked for, not a hidden file or nothing."""
    try:
        yield
    except OSError as error:
        if error.filename is None or Path(error.filename).name.startswith("."):
            error.filename = str(path)
        raise
