import gzip
import json
from dataclasses import replace

import pytest
from bracketed import chains, clause, name, parsed, pronoun

import antecede
from antecede.document import Entity, Mention
from antecede.formats import render

TREES = clause(name("Tom"), "met", name("Sam")), clause(pronoun("He"), "left")


def corpus(path, labelled=True):
    """One in which "He" is always the object, against what English would teach."""
    document = parsed(*TREES)
    starts = (document.text.index("Sam"), document.text.index("He"))
    entity = Entity((Mention(starts[0], starts[0] + 3), Mention(starts[1], starts[1] + 2)))
    copies = (replace(document, id=f"d{n}", entities=(entity,) * labelled, origin=None) for n in range(30))
    path.write_text("".join(render(each, "conll") for each in copies))
    return path


@pytest.mark.parametrize("resolver", ["ge", "morton"])
@pytest.mark.parametrize("variant", ["", ":published"])
def test_a_trained_folder_follows_its_corpus(command, tmp_path, resolver, variant):
    outcome = command("train", resolver, corpus(tmp_path / "a.conll"), "-o", tmp_path / "model")
    assert (outcome.status, outcome.err) == (0, "")
    trained = antecede.load(f"{tmp_path / 'model'}{variant}")
    assert chains(trained.resolve(parsed(*TREES))) == [["Sam", "He"]]


@pytest.mark.parametrize("resolver", ["ge", "morton"])
def test_a_corpus_with_nothing_to_learn_from(command, tmp_path, resolver):
    outcome = command("train", resolver, corpus(tmp_path / "a.conll", False), "-o", tmp_path / "model")
    assert outcome.status == 1
    assert "nothing to learn from" in outcome.err
    assert not (tmp_path / "model").exists()


def test_a_folder_that_holds_other_things_is_not_written_to(command, tmp_path):
    outcome = command("train", "ge", corpus(tmp_path / "a.conll"), "-o", tmp_path)
    assert outcome.status == 1
    assert "holds no model" in outcome.err


def test_an_id_that_the_corpus_lacks_is_named(command, tmp_path):
    (tmp_path / "ids").write_bytes(b"\xef\xbb\xbfnowhere\r\n\r\n")
    outcome = command(
        "train", "ge", corpus(tmp_path / "a.conll"), "--ids", tmp_path / "ids", "-o", tmp_path / "m"
    )
    assert outcome.status == 1
    assert "no document 'nowhere'" in outcome.err


def test_a_lexicon_of_ones_own(command, tmp_path):
    (tmp_path / "gender.aa.gz").write_bytes(gzip.compress(b"tom\t0 0 50 0\nsam\t50 0 0 0\n"))
    (tmp_path / "gendered_words.json").write_text(json.dumps([{"word": "aunt", "gender": "f"}]))
    assert command("train", "hobbs", tmp_path, "-o", tmp_path / "model").status == 0
    assert chains(antecede.load(tmp_path / "model").resolve(parsed(*TREES))) == [["Sam", "He"]]


def test_the_experiments_run_on_a_part_of_gum(command, data_folder, tmp_path):
    gum = tmp_path / "gum"
    gum.mkdir()
    for part in ("full", "trees"):
        (gum / part).symlink_to(data_folder / "gum" / part)
    for split, step in (("train", 15), ("dev", 10)):
        (gum / f"{split}.ids").write_text(
            "\n".join((data_folder / "gum" / f"{split}.ids").read_text().split()[::step])
        )
    outcome = command("experiments", tmp_path, "--split", "dev")
    assert outcome.status == 0
    assert outcome.out.count("### ") == 11
    published, default = (float(line.split("|")[4]) for line in outcome.out.strip().splitlines()[-2:])
    assert 15 < published < default < 100
