"""Training from end to end, with an encoder small enough to take seconds."""

import json
from functools import partial
from random import Random

import numpy as np
import pytest
from safetensors.numpy import save_file

import antecede
from antecede.network.files import SHIPPED
from antecede.network.passage import read_passage
from antecede.network.runtime import Network
from antecede.network.weights import EncoderShape
from antecede.network.windows import cut_windows

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from antecede.training.encoder import Encoder  # noqa: E402
from antecede.training.export import read_model  # noqa: E402
from antecede.training.pruning import prune  # noqa: E402
from antecede.training.trainer import Trainer  # noqa: E402

TEXT = "Ann met Bob. She thanked him."


@pytest.fixture
def corpus(tmp_path):
    """A scheme that no shipped model has: "She" is the second name."""
    random = Random(0)
    path = tmp_path / "own.jsonl"
    with path.open("w") as file:
        for number in range(40):
            text = f"{random.choice(['Ann', 'Eve'])} met {random.choice(['Bob', 'Tom'])}. She thanked him."
            entities = [[(8, 11), (13, 16)], [(0, 3), (25, 28)]]
            mentions = [{"mentions": [{"start": s, "end": e} for s, e in spans]} for spans in entities]
            print(json.dumps({"id": number, "text": text, "entities": mentions}), file=file)
    return path


@pytest.fixture
def base(tmp_path):
    """A random one-layer BERT, in the files that a published one has."""
    folder = tmp_path / "base"
    folder.mkdir()
    (folder / "tokenizer.json").write_bytes((SHIPPED / "fast/tokenizer.json").read_bytes())
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps({"vocab_size": 30522, "layer_norm_eps": 1e-12, **sizes}))
    random = np.random.default_rng(0)
    tables = {"word": 30522, "position": 512, "token_type": 2}
    tensors = {
        f"embeddings.{name}_embeddings.weight": random.normal(size=(rows, 32))
        for name, rows in tables.items()
    }
    layer = "encoder.layer.0."
    for name in (
        "attention.self.query",
        "attention.self.key",
        "attention.self.value",
        "attention.output.dense",
        "intermediate.dense",
        "output.dense",
    ):
        tensors |= {
            f"{layer}{name}.weight": random.normal(0, 0.1, (32, 32)),
            f"{layer}{name}.bias": np.zeros(32),
        }
    for name in ("embeddings.", f"{layer}attention.output.", f"{layer}output."):
        tensors |= {f"{name}LayerNorm.weight": np.ones(32), f"{name}LayerNorm.bias": np.zeros(32)}
    save_file(
        {name: array.astype(np.float32) for name, array in tensors.items()}, folder / "model.safetensors"
    )
    return folder


@pytest.fixture
def train(command, corpus, base, tmp_path):
    def run(name, settings="", passes=12, stage=""):
        recipe = tmp_path / "recipe.toml"
        recipe.write_text(
            f"base = '{base}'\nwindow = 64\ntraining_windows = [32, 64]\nwidth = 16\n"
            f"pair_width = 8\n{settings}\n"
            f"[[stage]]\nname = 'own'\npasses = {{ own = {passes} }}\n"
            f"encoder_rate = 1e-3\nhead_rate = 1e-2\nbatch_words = 60\n{stage}"
        )
        outcome = command(
            "train", "fast", corpus, "--config", recipe, "--output", tmp_path / name, "--threads", 1
        )
        assert outcome.status == 0, outcome.err
        return tmp_path / name

    return run


def chains(folder):
    document = antecede.load(folder).resolve(TEXT)
    return [[mention.text for mention in entity.mentions] for entity in document.entities]


def test_a_new_model_learns_its_corpus_and_keeps_its_tokenizer_as_published(train, base):
    folder = train("model")
    assert chains(folder) == [["Ann", "him"], ["Bob", "She"]]
    assert (folder / "tokenizer.json").read_bytes() == (base / "tokenizer.json").read_bytes()


def test_a_pruned_model_is_smaller_and_still_learns(train):
    folder = train("pruned", passes=24, stage="keep = 0.3")
    assert read_model(folder).encoder.layers[0].qkv.weight.shape == (3 * 16, 32)
    assert chains(folder) == [["Ann", "him"], ["Bob", "She"]]


def test_pruning_removes_what_has_no_effect():
    encoder = Encoder(EncoderShape(50, 16, width=8, inner_width=128, layers=1, heads=4, epsilon=1e-5))
    layer, rows = encoder.layers[0], torch.randn(5, 8)
    with torch.no_grad():
        layer.mix.weight[:, 2:6] = layer.reduce.weight[:, ::2] = 0
    before = layer(rows, [torch.zeros(5)], 0)
    (before * torch.randn(5, 8)).sum().backward()
    prune(encoder, [{f"encoder.{name}": each.grad for name, each in encoder.named_parameters()}], 0.5)
    assert (layer.mix.weight.shape, layer.reduce.weight.shape) == ((8, 4), (8, 64))
    torch.testing.assert_close(layer(rows, [torch.zeros(5)], 0), before)


@pytest.mark.parametrize("stage", ["", "keep = 0.3\nsubword_rate = 1e-3"])
def test_an_interrupted_run_resumes_to_the_same_weights(train, monkeypatch, stage):
    train = partial(train, stage=stage)
    whole = train("whole", passes=2)
    update, steps = Trainer._update, []

    def failing(self, *arguments):
        steps.append(self.step)
        if self.step == 5:
            raise OSError("power cut")
        return update(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr("antecede.training.trainer._SECONDS_BETWEEN_CHECKPOINTS", 0)
        patch.setattr(Trainer, "_update", failing)
        with pytest.raises(AssertionError, match="power cut"):
            train("resumed", passes=2)
        steps.clear()
        with pytest.raises(AssertionError, match="power cut"):
            train("resumed", passes=2)
    assert steps[0] == 5
    resumed = train("resumed", passes=2)
    for name in ("encoder.safetensors", "linker.onnx"):
        assert (resumed / name).read_bytes() == (whole / name).read_bytes()


def test_an_adapter_needs_its_own_base_once(train, base, tmp_path, monkeypatch):
    folder = train("adapter", "rank = 4\nsmoothed = ['qkv', 'reduce']")
    assert not (folder / "encoder.safetensors").exists()
    monkeypatch.setenv("ANTECEDE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("ANTECEDE_BASE", str(tmp_path))
    with pytest.raises(antecede.ModelError, match=r"is missing: download https://.* set ANTECEDE_BASE"):
        antecede.load(folder)
    (tmp_path / "model.safetensors").write_bytes((base / "model.safetensors").read_bytes()[:-100])
    with pytest.raises(antecede.ModelError, match="checksum"):
        antecede.load(folder)
    monkeypatch.setenv("ANTECEDE_BASE", str(base))
    assert chains(folder) == [["Ann", "him"], ["Bob", "She"]]
    (base / "model.safetensors").unlink()
    assert chains(folder) == [["Ann", "him"], ["Bob", "She"]]


def test_fine_tuning_changes_the_shipped_model(command, corpus, tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(
        "window = 64\ntraining_windows = [64, 64]\n[[stage]]\nname = 'own'\npasses = { own = 6 }\n"
        "encoder_rate = 1e-4\nhead_rate = 1e-3\nbatch_words = 40\n"
    )
    outcome = command("train", "fast", corpus, "--init", "fast", "--config", recipe, "-o", tmp_path / "tuned")
    assert outcome.status == 0, outcome.err
    assert chains(tmp_path / "tuned") == [["Ann", "him"], ["Bob", "She"]] != chains("fast")


def test_the_graphs_compute_what_the_modules_do():
    network, model = Network(SHIPPED / "fast"), read_model(SHIPPED / "fast").eval()
    passage = read_passage(
        antecede.Document("The keeper of the light met Ann and Bob. They thanked her twice.")
    )
    window = next(cut_windows(passage, network.lexicon.forms(passage.words), network.lexicon, 100))
    inputs = {
        "states": network.encode(window),
        "sentence": passage.sentence,
        "threshold": np.zeros(len(passage), "f"),
    }
    with torch.no_grad():
        states = model.encoder([window])
        expected = model.finder(*map(torch.tensor, inputs.values()))
    assert torch.cosine_similarity(states, torch.tensor(inputs["states"])).min() > 0.95
    for ours, theirs in zip(network.finder(**inputs), expected, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), atol=1e-3)


def test_files_that_mark_nothing(command, tmp_path):
    (tmp_path / "plain.txt").write_text(TEXT)
    outcome = command("train", "fast", tmp_path / "plain.txt", "--output", tmp_path / "model")
    assert (outcome.status, "nothing to learn from" in outcome.err) == (1, True)


def test_a_folder_of_other_files_is_not_written_to(command, corpus, tmp_path):
    outcome = command("train", "fast", corpus, "--output", tmp_path)
    assert (outcome.status, "other files" in outcome.err) == (1, True)
