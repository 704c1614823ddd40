"""Spreading a stream of records over the cores, in order and in bounded memory."""

from __future__ import annotations

import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from antecede.errors import AntecedeError

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

# Sizes are in characters of input, and a second of one core's work is about 80,000.
_TASK_SIZE = 12_000
_WORTH_WORKERS = 100_000
_LEAST_SIZE = 50  # what even an empty record counts for
_FIRST_PATIENCE = 0.25  # seconds to wait for the input to show its size
_PATIENCE = 0.05  # seconds to wait for more input before making do with what has come
_TASKS_AHEAD = 4  # for each worker, so that one long document doesn't leave the others idle

Record = TypeVar("Record")
Result = TypeVar("Result")
Record_contra = TypeVar("Record_contra", contravariant=True)


class Job(Protocol[Record_contra, Result]):
    """Picklable work on records."""

    def prepare(self) -> None:
        """Do what several workers should not do at once."""

    def start(self, threads: int) -> Callable[[Sequence[Record_contra]], list[Result]]:
        """Load what the work needs. The function that this gives has one result for each record."""


def spread(
    job: Job[Record, Result], records: Iterable[Record], size: Callable[[Record], int], cores: int
) -> Generator[list[tuple[Record, Result]], None, None]:
    """Work in this process until enough input is waiting to pay for starting others."""
    backlog = _Backlog(records, size)
    try:
        work = None
        while cores == 1 or not backlog.is_worth_workers(0 if work else _FIRST_PATIENCE):
            work = work or job.start(cores)
            if not (task := backlog.take()):
                return
            yield list(zip(task, work(task), strict=True))
        yield from _in_workers(job, backlog, cores)
    finally:
        backlog.close()


class _Backlog(Generic[Record]):
    """Reads ahead on a thread, so that a quiet pipe never holds back the results that are ready."""

    def __init__(self, records: Iterable[Record], size: Callable[[Record], int]) -> None:
        self._waiting: deque[tuple[Record, int]] = deque()
        self._size = 0
        self._ended = False
        self._failure: BaseException | None = None
        self._changed = threading.Condition()
        threading.Thread(target=self._fill, args=(records, size), daemon=True).start()

    def _fill(self, records: Iterable[Record], size: Callable[[Record], int]) -> None:
        try:
            for record in records:
                weight = max(size(record), _LEAST_SIZE)
                with self._changed:
                    self._waiting.append((record, weight))
                    self._size += weight
                    self._changed.notify_all()
                    self._changed.wait_for(lambda: self._ended or not self._is_full())
                    if self._ended:
                        return
        except BaseException as failure:
            self._failure = failure
        finally:
            self.close()

    def _is_full(self) -> bool:
        return len(self._waiting) > 1 and self._size >= _WORTH_WORKERS

    def close(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def is_worth_workers(self, patience: float) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._ended or self._is_full(), patience)
            return self._is_full()

    def take(self, wait: bool = True) -> list[Record]:
        """One task's worth. With `wait`, none means that the input has ended."""
        with self._changed:
            self._changed.wait_for(lambda: self._ended or self._waiting, None if wait else _PATIENCE)
            task: list[Record] = []
            goal = self._size - _TASK_SIZE
            while self._waiting and self._size > goal:
                record, weight = self._waiting.popleft()
                self._size -= weight
                task.append(record)
            self._changed.notify_all()
            if wait and not task and self._failure:
                raise self._failure
            return task


def _in_workers(
    job: Job[Record, Result], backlog: _Backlog[Record], cores: int
) -> Iterator[list[tuple[Record, Result]]]:
    job.prepare()
    running: deque[tuple[list[Record], Future[list[Result]]]] = deque()
    with closing(_Pool(job, cores)) as pool:
        while True:
            if len(running) < cores * _TASKS_AHEAD and (task := backlog.take(wait=not running)):
                running.append((task, pool.submit(task)))
            elif running:
                task, future = running.popleft()
                yield list(zip(task, future.result(), strict=True))
            else:
                return


class _Pool(Generic[Record, Result]):
    """Each worker has a pipe of its own, so either side can be killed at any moment and the other knows.

    The standard pools share one pipe: they hang on a worker killed in mid-write, and outlive a killed parent.
    """

    def __init__(self, job: Job[Record, Result], most: int) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._job, self._most = job, most
        self._workers: list[tuple[BaseProcess, Connection]] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._couriers = ThreadPoolExecutor(most)

    def submit(self, task: list[Record]) -> Future[list[Result]]:
        if len(self._workers) < self._most:
            self._add_worker()
        return self._couriers.submit(self._deliver, task)

    def _add_worker(self) -> None:
        import multiprocessing

        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("spawn").Process(target=_serve, args=(theirs, self._job))
        # The worker inherits this, so Ctrl-C can't break it even while it starts.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            process.start()
            self._workers.append((process, ours))
            self._idle.put(ours)
        finally:
            signal.signal(signal.SIGINT, handler)
            theirs.close()

    def _deliver(self, task: list[Record]) -> list[Result]:
        connection = self._idle.get()
        try:
            connection.send(task)
            reply: list[Result] | Exception = connection.recv()
        except (EOFError, OSError):
            raise AntecedeError("a worker process was killed: if memory ran out, lower --threads") from None
        finally:
            self._idle.put(connection)
        if isinstance(reply, Exception):
            raise reply
        return reply

    def close(self) -> None:
        for process, _ in self._workers:
            process.kill()
        self._couriers.shutdown(cancel_futures=True)
        for process, connection in self._workers:
            process.join()
            connection.close()


def _serve(connection: Connection, job: Job[Record, Result]) -> None:
    work = None
    with suppress(EOFError, OSError, KeyboardInterrupt):  # the parent has gone
        while True:
            task = connection.recv()
            reply: list[Result] | Exception
            try:
                work = work or job.start(1)
                reply = work(task)
            except Exception as error:
                reply = error
            connection.send(reply)
