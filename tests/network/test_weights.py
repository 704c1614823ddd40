import json

import numpy as np
import pytest

from antecede.errors import ModelError
from antecede.network.files import read_manifest
from antecede.network.weights import adapted, dequantised, quantised


def test_quantised_weights_come_back_close_and_cannot_saturate():
    random = np.random.default_rng(0)
    weights = {
        "subwords.weight": random.normal(size=(9, 8)),
        "layers.0.mix.weight": random.normal(size=(6, 8)),
    }
    small = quantised(weights | {"layers.0.mix.smoothing": random.uniform(0.8, 1.2, 8)})
    assert 2 * 255 * int(np.abs(small["layers.0.mix.weight"]).max()) < 2**15
    restored = dequantised(small)
    assert restored.keys() == weights.keys()
    for name, matrix in weights.items():
        np.testing.assert_allclose(restored[name], matrix, atol=0.03)


def test_an_adapter_adds_its_product_and_replaces_the_rest():
    base = {"a.weight": np.eye(2), "norm": np.zeros(2)}
    merged = adapted(base, {"a.up": np.array([[1], [2]]), "a.down": np.array([[3, 4]]), "norm": np.ones(2)})
    assert {name: array.tolist() for name, array in merged.items()} == {
        "a.weight": [[4, 4], [6, 9]],
        "norm": [1, 1],
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "damaged"),
        ("[]", "damaged"),
        (json.dumps({"format_version": 2, "resolver": "neural"}), "newer version"),
    ],
)
def test_bad_manifests(tmp_path, content, cause):
    (tmp_path / "model.json").write_text(content)
    with pytest.raises(ModelError, match=cause):
        read_manifest(tmp_path)
