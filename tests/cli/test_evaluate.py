import json
import re

import pytest
from marked_text import marked

from antecede.document import Link, Mention
from antecede.formats import dumps
from antecede.resolvers.assembly import Decisions
from antecede.resolvers.base import Resolver

KEYS = [marked("[Ada|1] met [Tom|2]. [She|1] paid [him|2].", id=name) for name in "ab"]


class AdaResolver(Resolver):
    """Joins every "She" to the "Ada" before it, and remembers what it was shown."""

    def decide(self, document):
        self.shown = document
        mentions = [Mention(*match.span(), match[0]) for match in re.finditer("Ada|She", document.text)]
        return Decisions(mentions, [Link(mentions[1].span, mentions[0].span, 0.75)])


@pytest.fixture
def resolver(monkeypatch):
    resolver = AdaResolver()
    monkeypatch.setattr("antecede.resolvers.load", lambda *_, **__: resolver)
    return resolver


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.conll").write_text(dumps(KEYS, "conll"))
    return tmp_path / "gold.conll"


def test_the_report(command, resolver, gold):
    record = json.loads(command("evaluate", gold, "--to", "json").out)
    assert record["conll"] == pytest.approx(200 / 3)
    assert (record["pronouns"]["percent"], record["calibration"]["error"]) == (50, 0.25)
    assert record["given"] == "gold tokens, sentences"
    assert resolver.shown.tokens
    assert (resolver.shown.entities, resolver.shown.origin) == ((), None)
    out = command("evaluate", gold).out
    assert "exact match, without singletons" in out
    assert "Missed mentions: 4\n  a@8: …Ada met [Tom]. She paid him.…" in out


def test_what_the_resolver_is_given(command, resolver, gold, tmp_path):
    (tmp_path / "ids").write_text("a\r\n")
    out = command("evaluate", gold, "--raw", "--gold-mentions", "--ids", tmp_path / "ids").out
    assert "Documents: 1\n" in out
    assert (resolver.shown.id, resolver.shown.tokens, len(resolver.shown.mentions)) == ("a", (), 4)


def test_a_saved_response_is_analysed(command, gold):
    assert json.loads(command("evaluate", gold, "--response", gold, "--to", "json").out)["conll"] == 100


def test_gap_and_winobias_are_known_by_their_names(command, resolver, tmp_path):
    header = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
    (tmp_path / "gap.tsv").write_text(
        header + "1\tAda met Bo. She left.\tShe\t12\tAda\t0\tTRUE\tBo\t8\tFALSE\n"
    )
    (tmp_path / "pro_stereotyped_type2.txt.dev").write_text(
        "1 Ada met [Bo]. [She] left.\n2 [Ada] ran. [She] fell.\n"
    )
    record = json.loads(command("evaluate", tmp_path, "--to", "json").out)
    assert (record["gap"][0]["f1"], record["winobias"][0]["accuracy"]) == (100, 50)
    assert "Feminine" in command("evaluate", tmp_path / "gap.tsv").out
