"""Measure antecede's speed and memory, and print the tables of docs/benchmarks.md. Use an idle machine."""

import argparse
import os
import re
import sys
import tempfile
import time
from pathlib import Path

from sections import SECTIONS, USUAL, Bench, Rows
from workloads import Workloads

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"


def as_table(rows: Rows) -> str:
    heading, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *body))


def update_page(section: str, table: str) -> None:
    place = re.compile(rf"(?<=<!-- {section} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    page, count = place.subn(lambda _: f"\n{table}\n", PAGE.read_text(encoding="utf-8"))
    if count != 1:
        sys.exit(f"{PAGE} has no one place for {section}")
    PAGE.write_text(page, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=[each.__name__ for each in USUAL])
    parser.add_argument("--baseline", nargs=2, type=Path, metavar=("PYTHON", "SCRIPT"), help="F-coref's")
    parser.add_argument("--resolvers", nargs="+", default=["fast", "accurate", "morton", "ge", "hobbs"])
    parser.add_argument("--full", action="store_true", help="whole workloads everywhere: about half an hour")
    parser.add_argument("--scale", type=float, default=1.0, help="shrink the workloads, for a trial")
    parser.add_argument("--update", action="store_true", help="write the tables into docs/benchmarks.md")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package starts from compiled files
    with tempfile.TemporaryDirectory() as name:
        workloads = Workloads(options.data, Path(name), options.scale)
        bench = Bench(workloads, Path(name), options.baseline, options.resolvers, options.full)
        for section in options.sections:
            start = time.perf_counter()
            table = as_table(SECTIONS[section](bench))
            print(f"## {section} ({time.perf_counter() - start:.0f} s)\n\n{table}", flush=True)
            if options.update:
                update_page(section, table)


if __name__ == "__main__":
    main()
