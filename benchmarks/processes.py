"""Running a program and measuring it from outside. Memory figures assume Linux."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ANTECEDE = Path(sys.executable).with_name("antecede")
HERE = Path(__file__).parent


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float  # the peak of the largest process


def measure(*arguments: object, output: Path = Path(os.devnull)) -> Usage:
    with output.open("wb") as file:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, arguments)), stdout=file, stdin=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Usage(seconds, usage.ru_maxrss / 1024)


def report_of(script: str, *arguments: object, python: object = sys.executable) -> Any:
    """What a script in this folder prints last, as JSON."""
    done = subprocess.run(list(map(str, (python, HERE / script, *arguments))), capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{script} failed:\n{done.stderr[-3000:]}")
    return json.loads(done.stdout.splitlines()[-1])


def family_megabytes(pid: int) -> float:
    """The resident memory of a process and its descendants, now."""
    folder = Path("/proc") / str(pid)
    own = int((folder / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    children = (child for path in folder.glob("task/*/children") for child in path.read_text().split())
    return own + sum(family_megabytes(int(child)) for child in children)
