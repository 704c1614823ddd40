"""Spreading a stream of records over the cores, in order and in bounded memory."""

from __future__ import annotations

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from antecede.errors import AntecedeError

if TYPE_CHECKING:
    from concurrent.futures import Future

# Sizes are in characters of input, and a second of one core's work is about 80,000.
_TASK_SIZE = 12_000
_WORTH_WORKERS = 100_000
_LEAST_SIZE = 50  # what even an empty record counts for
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


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    job: Job[Record, Result], records: Iterable[Record], size: Callable[[Record], int], cores: int
) -> Generator[list[tuple[Record, Result]], None, None]:
    """Work in this process until enough input is waiting to pay for starting others."""
    backlog = _Backlog(records, size)
    try:
        work = None
        while cores == 1 or not backlog.is_worth_workers(0 if work else _PATIENCE):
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
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    job.prepare()
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _become_worker, (job,))
    running: deque[tuple[list[Record], Future[list[Result]]]] = deque()
    try:
        while True:
            if len(running) < cores * _TASKS_AHEAD and (task := backlog.take(wait=not running)):
                with _interrupts_held():
                    running.append((task, pool.submit(_work, task)))
            elif running:
                task, future = running.popleft()
                yield list(zip(task, future.result(), strict=True))
            else:
                return
    except BrokenProcessPool:
        raise AntecedeError("a worker process was killed: if memory ran out, lower --threads") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts now inherits the mask, so Ctrl-C can't break it before it ignores Ctrl-C."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


_started: Callable[[], Callable[[Sequence[object]], list[object]]]


def _become_worker(job: Job[Any, Any]) -> None:
    global _started
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Loading waits for the first task, whose future can carry a failure back to the user.
    _started = cache(partial(job.start, 1))


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(task: Sequence[Any]) -> list[Any]:
    return _started()(task)
