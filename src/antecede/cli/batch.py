"""The run that every command over documents shares: read, resolve on all cores, write in order."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self, TypeVar

import typer

from antecede import __version__
from antecede.cli.inputs import Source, find_sources, outputs_in, protect, read_hints
from antecede.cli.job import DocumentJob, Done, Record
from antecede.cli.messages import complain
from antecede.cli.outputs import Join, Journal, PartialFile, Position, is_stream, write_stream
from antecede.cli.progress import ProgressBar
from antecede.cli.workers import spread
from antecede.errors import InputError
from antecede.network.cores import available_cores
from antecede.network.progress import listener

if TYPE_CHECKING:
    from antecede.document import Document
    from antecede.formats.chunks import Chunk

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Layout:
    """How rendered documents make a file."""

    ending: str = ".jsonl"  # of each file in an output folder
    join: Join | None = None  # for a format that is more than one document after another


class Batch:
    """A bad record is reported and left out, and then leaving the `with` block sets the exit status to 1."""

    def __init__(
        self,
        inputs: Sequence[Path] | None,
        source_format: str | None = None,
        *,
        resolver: str | None = None,
        threads: int | None = None,
        min_confidence: float = 0.0,
        hints: Path | None = None,
    ) -> None:
        self.sources = find_sources(inputs, source_format)
        self.formats = {source.format for source in self.sources}
        self.failures = 0
        self._settings = (resolver, min_confidence, read_hints(hints) if hints else ())
        self._cores = threads or available_cores()
        self._protected = [*self.sources, Source(hints, "json")] if hints else self.sources
        self._cleanup = ExitStack()
        self._progress = ProgressBar(_total_size(self.sources))
        self._cleanup.callback(self._progress.stop)
        if [source.format for source in self.sources] == ["text"]:
            self._cleanup.callback(listener.reset, listener.set(self._progress.show_share))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._cleanup.close()
        if self.failures and error is None:
            raise typer.Exit(1)

    def results(
        self, step: Callable[[Document], Result], wanted: Callable[[Document], bool] | None = None
    ) -> Iterator[Result]:
        """`step` runs in a worker, so it must be picklable. `wanted` runs on the thread that reads."""
        outcomes = self._run(step, self._records(Position(), wanted))
        return (done.result for _, done in outcomes if done)

    def write(
        self,
        render: Callable[[Document], str],
        output: str | None = None,
        *,
        resume: bool = False,
        layout: Layout | None = None,
    ) -> None:
        layout = layout or Layout()
        path = None if output in (None, "-") else Path(output or ".")
        if path is None or is_stream(path):
            if resume:
                raise InputError("--resume needs an --output file or folder")
            protect(self._protected, [path])
            return self._write_stream(self.results(render), path, layout)
        if resume and any(source.path is None or is_stream(source.path) for source in self.sources):
            raise InputError("--resume needs files as its input, since a pipe can't be read again")
        is_folder = names_folder(output)
        targets = outputs_in(path, self.sources, layout.ending) if is_folder else [path] * len(self.sources)
        protect(self._protected, set(targets))
        with closing(Journal(path, is_folder, self._fingerprint(render, layout))) as journal:
            position = journal.last_position() if resume else Position()
            if position.size and not PartialFile.holds(targets[position.source], position.size):
                position = Position(targets.index(targets[position.source]))
            journal.save(position)
            self._write_files(render, targets, layout, journal, position)
            journal.finish()

    def _write_stream(self, pieces: Iterator[str], path: Path | None, layout: Layout) -> None:
        first = list(islice(pieces, 1))
        if path is None and sys.stdout.isatty():
            self._progress.stop()  # from here on the output itself shows the progress
        if first or not self.failures:
            write_stream(path, layout.join(chain(first, pieces)) if layout.join else chain(first, pieces))

    def _write_files(
        self,
        render: Callable[[Document], str],
        targets: Sequence[Path],
        layout: Layout,
        journal: Journal,
        start: Position,
    ) -> None:
        if start.failures:
            self.failures = start.failures
            complain(f"bad records before the interruption: {start.failures}")
        source, records, size = start.source, start.records, start.size
        outcomes = self._run(render, self._records(start, None))
        for target, group in groupby(outcomes, key=lambda outcome: targets[outcome[0]]):
            with closing(PartialFile(target, layout.join, size)) as file:
                is_sound = bool(size)
                for index, done in group:
                    source, records = index, records + 1 if index == source else 1
                    if done:
                        file.add(done.result)
                    is_sound = is_sound or done is not False
                    if journal.is_due():
                        journal.save(Position(source, records, file.checkpoint(), self.failures))
                # An earlier output is worth more than one in which every record failed.
                file.finish() if is_sound else file.discard()
            size = 0

    def _run(
        self, step: Callable[[Document], Result], records: Iterable[Record]
    ) -> Iterator[tuple[int, Done[Result] | Literal[False] | None]]:
        """Each record's source, with its result: False for a bad record, None for one with nothing to do."""
        tasks = spread(DocumentJob(step, *self._settings), records, _size, self._cores)
        for task in self._cleanup.enter_context(closing(tasks)):
            self._progress.advance(sum(_size(record) for record, _ in task), len(task))
            for record, outcome in task:
                if isinstance(outcome, InputError):
                    complain(outcome)
                    self.failures += 1
                    outcome = False
                yield record.source, outcome

    def _records(self, start: Position, wanted: Callable[[Document], bool] | None) -> Iterator[Record]:
        for index in range(start.source, len(self.sources)):
            seen = start.records if index == start.source else 0
            is_empty = True
            for number, chunk in enumerate(_chunks(self.sources[index])):
                if number >= seen and _is_wanted(chunk, wanted):
                    is_empty = False
                    yield Record(index, chunk)
                else:
                    self._progress.advance(_size(Record(index, chunk)), 1)
            if is_empty:
                yield Record(index, None)

    def _fingerprint(self, render: Callable[[Document], str], layout: Layout) -> str:
        """Changes with whatever would make a resumed run's second part differ from its first."""
        import hashlib
        import pickle

        resolver = self._settings[0]
        model = sorted(Path(resolver).glob("*")) if resolver else []
        files = [
            (file.name, file.status()) for file in (*self.sources, *(Source(path, "") for path in model))
        ]
        stamps = [(name, status and (status.st_size, status.st_mtime_ns)) for name, status in files]
        settings = (__version__, self._settings, sorted(self.formats), layout.ending, stamps)
        return hashlib.sha256(repr(settings).encode() + pickle.dumps(render)).hexdigest()


def names_folder(output: str | None) -> bool:
    return output is not None and (output.endswith(("/", os.sep)) or Path(output).is_dir())


def _chunks(source: Source) -> Iterator[Chunk | InputError]:
    from antecede.formats import read_chunks

    # Python aborts if it closes standard input on exit while this thread waits in it. A reference stops that.
    _held_open = sys.stdin
    try:
        yield from read_chunks(source.name, source.format)
    except InputError as error:
        yield error


def _is_wanted(chunk: Chunk | InputError, wanted: Callable[[Document], bool] | None) -> bool:
    if wanted is None or isinstance(chunk, InputError):
        return True
    from antecede.formats import parse_chunk

    try:
        return wanted(parse_chunk(chunk))
    except InputError:
        return True  # it is reported in its turn


def _size(record: Record) -> int:
    return 0 if record.chunk is None or isinstance(record.chunk, InputError) else len(record.chunk.content)


def _total_size(sources: Sequence[Source]) -> int | None:
    statuses = [None if source.name.endswith(".gz") else source.status() for source in sources]
    return sum(status.st_size for status in statuses if status) if all(statuses) else None
