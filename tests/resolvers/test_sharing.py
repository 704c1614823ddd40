"""What every resolver promises to a program that embeds it."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import antecede

NAMES = ["fast", "hobbs", "ge", "morton"]
STORY = (Path(__file__).parents[2] / "examples" / "lighthouse.txt").read_text(encoding="utf-8")
TEXTS = [STORY * 4, "", *(STORY[start:] for start in range(0, 600, 100))]


@pytest.mark.parametrize("name", NAMES)
def test_the_result_is_the_same_alone_in_a_batch_on_threads_and_after_pickling(name):
    alone = list(map(antecede.load(name, threads=1).resolve, TEXTS))
    assert alone[0].entities
    shared = antecede.load(name, threads=3)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared.resolve, TEXTS)) == alone
    assert list(shared.resolve_many(reversed(TEXTS))) == alone[::-1]
    assert pickle.loads(pickle.dumps(shared)).resolve(TEXTS[0]) == alone[0]


def test_the_library_is_silent_and_needs_neither_torch_nor_a_network():
    code = f"""
import sys
def refuse(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event
sys.addaudithook(refuse)
import antecede
for name in {NAMES}:
    antecede.load(name).resolve("Ada met Tom. She lent him her notes.").rewrite()
assert not {{"torch", "transformers"}} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
