"""What holds for all three classic resolvers."""

import gzip
import json
import shutil
from dataclasses import replace

import pytest
from bracketed import chains, clause, name, parsed, pronoun, the
from hypothesis import given, settings
from hypothesis import strategies as st

import antecede
from antecede.document import Mention
from antecede.errors import InputError, ModelError
from antecede.network.files import SHIPPED

NAMES = ["hobbs", "ge", "morton"]
VARIANTS = [*NAMES, "hobbs:naive", "ge:published", "ge:all", "morton:published", "morton:unmerged"]
MEETING = (
    clause(name("Mary Hill"), "met", name("John Ward")),
    clause(pronoun("He"), "thanked", pronoun("her")),
)


@pytest.fixture(scope="module")
def resolvers():
    return {each: antecede.load(each, threads=1) for each in VARIANTS}


@pytest.mark.parametrize("which", NAMES)
def test_pronouns_agree_and_links_give_reasons(resolvers, which):
    document = resolvers[which].resolve(parsed(*MEETING))
    assert chains(document) == [["Mary Hill", "her"], ["John Ward", "He"]]
    assert [entity.name for entity in document.entities] == ["Mary Hill", "John Ward"]
    assert len(document.sentences) == 2
    for link in document.links:
        assert link.rule
        assert link.candidates[0].span == link.antecedent
        assert link.candidates[0].factors


@pytest.mark.parametrize("which", NAMES)
def test_an_it_that_refers_to_nothing_is_left_alone(resolvers, which):
    rest = "(ADJP (JJ hard)) (S (VP (TO to) (VP (VB sleep))))"
    document = parsed(clause(the("engine"), "roared"), clause(pronoun("It"), "was", rest))
    assert chains(resolvers[which].resolve(document)) == []


@pytest.mark.parametrize("which", NAMES)
def test_only_the_callers_mentions_are_linked(resolvers, which):
    document = parsed(*MEETING)
    ward, he = document.text.index("Ward"), document.text.index("He")
    own = replace(document, mentions=(Mention(ward, ward + 4), Mention(he, he + 2)))
    assert chains(resolvers[which].resolve(own)) == [["Ward", "He"]]


@pytest.mark.parametrize("which", NAMES)
@pytest.mark.parametrize("text", ["", " \n", "?"])
def test_text_without_phrases(resolvers, which, text):
    assert resolvers[which].resolve(text).entities == ()


@pytest.mark.parametrize("which", NAMES)
def test_raw_text_is_parsed(resolvers, which):
    document = resolvers[which].resolve("The old man came home. He was tired.")
    assert chains(document) == [["The old man", "He"]]


LEAVES = st.sampled_from(
    "(PRP he)|(PRP it)|(PRP$ her)|(PRP I)|(PRP we)|(PRP himself)|(NNP Tom)|(NNP IBM)|(NN dog)|"
    "(NNS dogs)|(DT the)|(DT this)|(CC and)|(, ,)|(POS 's)|(`` \")|('' \")|"
    "(VBD said)|(IN of)|(-LRB- -LRB-)|(CD 2)|(: :)".split("|")
)
LABELS = st.sampled_from(["NP", "NP", "NP", "S", "VP", "PP", "SBAR", "NX", "PRN"])
TREES = st.recursive(
    LEAVES,
    lambda parts: st.builds(
        lambda label, kids: f"({label} {' '.join(kids)})", LABELS, st.lists(parts, min_size=1, max_size=5)
    ),
    max_leaves=25,
)


@settings(max_examples=150)
@given(st.lists(TREES, min_size=1, max_size=4))
def test_any_tree_however_wrong_gives_sound_mentions(resolvers, trees):
    source = parsed(*(f"(ROOT {tree})" for tree in trees))
    for resolver in resolvers.values():
        document = resolver.resolve(source)
        mentions = [mention for entity in document.entities for mention in entity.mentions]
        spans = {mention.span for mention in mentions}
        assert len(spans) == len(mentions)
        assert all(len(entity.mentions) > 1 for entity in document.entities)
        assert all(source.text[each.start : each.end] == each.text != "" for each in mentions)
        assert all(
            {link.anaphor, link.antecedent} <= spans and 0 <= link.confidence <= 1 for link in document.links
        )


@pytest.mark.parametrize("variant", ["morton:best", "hobbs:published", "ge:distance,luck"])
def test_an_unknown_variant_is_named(variant):
    with pytest.raises(InputError, match=r"has no (variant|factor) '"):
        antecede.load(variant)


@pytest.mark.parametrize("which", NAMES)
def test_a_damaged_or_newer_folder_says_so(tmp_path, which):
    folder = shutil.copytree(SHIPPED / which, tmp_path / "model")
    tables = folder / "tables.json.gz"
    for content in (
        tables.read_bytes()[:500],
        b"plain",
        gzip.compress(b"[1]"),
        gzip.compress(b'{"types": 1}'),
    ):
        tables.write_bytes(content)
        with pytest.raises(ModelError, match="damaged"):
            antecede.load(folder)
    (folder / "model.json").write_text(json.dumps({"format_version": 99, "resolver": which}))
    with pytest.raises(ModelError, match="newer version"):
        antecede.load(folder)
