"""The `antecede` command."""

import os
import sys


def main() -> None:
    # Set before numpy loads: its idle BLAS threads would spin on the cores that --threads hands out.
    for variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    try:
        from antecede.cli.app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
