"""Runs each page's Python blocks in order, and each of its commands that reads `examples/`."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(<!-- no-run -->\s*)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXTRAS = {
    "spacy": "spacy",
    "spark": "pyspark",
    "langchain": "langchain_core",
    "llamaindex": "llama_index.core",
}


def blocks(page, *languages):
    found = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [code for skipped, language, code in found if language in languages and not skipped]


def commands(page):
    lines = "".join(blocks(page, "sh", "bash", "console")).replace("\\\n", " ").splitlines()
    lines = [line.removeprefix("$ ") for line in lines]
    return [line for line in lines if re.match(r"antecede .*examples/|(echo|cat) .*\| antecede ", line)]


def run_beside_examples(arguments, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_SUBMIT_ARGS": "--conf spark.ui.enabled=false pyspark-shell",
    }
    done = subprocess.run(
        arguments, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python_examples_run(page, tmp_path):
    code = "\n".join(blocks(page, "python"))
    for extra, module in EXTRAS.items():
        if re.search(rf"^(import|from) (antecede\.integrations\.{extra}|{module})", code, re.MULTILINE):
            pytest.importorskip(module)
    (tmp_path / "page.py").write_text(code, encoding="utf-8")
    run_beside_examples([sys.executable, "page.py"], tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_command_examples_run(page, tmp_path):
    run_beside_examples(["bash", "-eo", "pipefail", "-c", "\n".join(commands(page))], tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"`[^`\n]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []
