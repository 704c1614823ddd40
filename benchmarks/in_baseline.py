"""Runs the F-coref baseline's script on several files, in its own environment, importing it once.

Usage: in_baseline.py SCRIPT WEIGHTS_FOLDER FILE...
"""

import io
import json
import runpy
import sys
from contextlib import redirect_stdout

script, weights, *files = sys.argv[1:]
baseline = runpy.run_path(script)
baseline["save_random_model"](weights)
reports = []
for file in files:
    sys.argv = [script, file, "--threads", "1", "--weights", weights]
    with redirect_stdout(io.StringIO()) as printed:
        baseline["main"]()
    reports.append(json.loads(printed.getvalue().splitlines()[-1]))
print(json.dumps(reports))
