import os
import subprocess
import sys
from itertools import islice

import antecede
from antecede.formats import read_documents
from antecede.scoring import conll_f1


def test_offline_and_uncached_it_says_what_to_download(tmp_path):
    empty = {name: str(tmp_path) for name in ("HF_HOME", "HF_HUB_CACHE", "ANTECEDE_CACHE")}
    done = subprocess.run(
        [sys.executable, "-m", "antecede", "resolve", "--resolver", "accurate"],
        input="Ada left. She ran.",
        env=os.environ | empty | {"HF_HUB_OFFLINE": "1", "ANTECEDE_BASE": ""},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "download https://huggingface.co/FacebookAI/roberta-base/" in done.stderr
    assert "ANTECEDE_BASE" in done.stderr


def test_it_is_accurate_on_any_number_of_threads(data_folder):
    """Downloads the base model, so it runs only where the data has been set up too."""
    keys = list(islice(read_documents(data_folder / "gum/raw/dev.jsonl"), 0, None, 5))
    responses = list(antecede.load("accurate", threads=2).resolve_many(keys))
    assert conll_f1(keys, responses) > 60
    assert antecede.load("accurate", threads=1).resolve(keys[0]) == responses[0]
