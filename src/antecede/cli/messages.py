"""What the command says on standard error."""

import sys
import warnings

from antecede.display.terminal import printable
from antecede.errors import InputWarning

__all__ = ["complain", "printable", "show_warnings_as_lines"]


def complain(problem: object) -> None:
    if isinstance(problem, OSError) and problem.strerror:
        problem = f"{problem.filename}: {problem.strerror}" if problem.filename else problem.strerror
    print("antecede:", printable(" ".join(str(problem).splitlines())), file=sys.stderr, flush=True)


def show_warnings_as_lines() -> None:
    warnings.simplefilter("always", InputWarning)
    warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
