"""A bar on standard error, for work that turns out to be long."""

from __future__ import annotations

import sys
import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 1.0


class ProgressBar:
    """Without a total, the bar only pulses. Off a terminal it does nothing."""

    def __init__(self, total: int | None) -> None:
        self._total = total
        self._done = self._documents = 0
        self._display: Progress | None = None
        self._timer = threading.Timer(_DELAY_SECONDS, self._show)
        self._timer.daemon = True
        if sys.stderr.isatty():
            self._timer.start()

    def _show(self) -> None:
        from rich import console, progress

        display = progress.Progress(
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.description}"),
            progress.TimeElapsedColumn(),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
            refresh_per_second=4,
            redirect_stdout=False,
            transient=True,
        )
        display.add_task("", total=self._total, completed=self._done)
        display.start()
        self._display = display

    def advance(self, size: int, documents: int) -> None:
        self._done += size
        self._documents += documents
        if display := self._display:
            description = f"{self._documents:,} documents" if self._documents > 1 else ""
            display.update(display.task_ids[0], completed=self._done, description=description)

    def show_share(self, share: float) -> None:
        """Of a run's only document."""
        if display := self._display:
            display.update(display.task_ids[0], completed=share, total=1)

    def stop(self) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        if self._display:
            self._display.stop()
            self._display = None
