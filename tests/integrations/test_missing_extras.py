import importlib
import sys

import pytest

from antecede.errors import MissingExtraError


@pytest.mark.parametrize(
    ("extra", "library"),
    [
        ("spacy", "spacy"),
        ("spark", "pyspark"),
        ("langchain", "langchain_core"),
        ("llamaindex", "llama_index"),
    ],
)
def test_a_missing_extra_gives_its_install_command(extra, library, monkeypatch):
    for name in [library, *(name for name in sys.modules if name.startswith(f"{library}."))]:
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delitem(sys.modules, f"antecede.integrations.{extra}", raising=False)
    with pytest.raises(MissingExtraError, match=rf"pip install .*\[{extra}\]"):
        importlib.import_module(f"antecede.integrations.{extra}")
