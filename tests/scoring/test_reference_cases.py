"""The test files of the reference CoNLL scorer and of the CorefUD scorer."""

import json

import pytest

from antecede.formats import read_documents
from antecede.scoring import Settings, score

NAMES = {"b_cubed": "bcub", "[blancc, blancn]": "blanc"}
MATCHES = {"partial-corefud": "partial"}
# They expect one key mention to match several, which the CorefUD scorer no longer allows either.
SKIPPED_BY_THEIR_AUTHORS = {"test_OLMC5", "test_OLMC6", "test_OLMC7"}


def mismatches(cases, paths_of, format, blanc="corefud"):
    """Mention overlap, which the CorefUD scorer counts in words, is not one of our metrics."""
    for case in cases:
        match = case.get("options", {}).get("matching", "exact")
        key, response = (read_documents(path, format) for path in paths_of(case))
        total = score(key, response, Settings(MATCHES.get(match, match), singletons=True, blanc=blanc)).total
        for metric, expected in case["expected_R_P_F"].items():
            if not metric.startswith("mention"):
                figures = [value / 100 for value in total[NAMES.get(metric, metric)]]
                if figures != pytest.approx(expected, abs=1e-4):
                    yield case["id"], metric, figures, expected


def test_conll_scorer_cases(data_folder):
    folder = data_folder / "scorer-cases/conll"
    cases = json.loads(next(folder.glob("*.json")).read_text())
    assert len(cases) == 36
    assert not list(
        mismatches(
            cases, lambda case: (folder / case["key"], folder / case["response"]), "conll", blanc="conll"
        )
    )


def test_corefud_scorer_cases_in_conll(data_folder):
    folder = data_folder / "scorer-cases/corefud"
    cases = json.loads((folder / "expected-conll.json").read_text())
    assert len(cases) == 34
    assert not list(
        mismatches(cases, lambda case: (folder / "tests-conll" / a for a in case["args"]), "conll")
    )


@pytest.mark.parametrize(("match", "count"), [("exact", 35), ("head", 5), ("partial-corefud", 36)])
def test_corefud_scorer_cases(data_folder, match, count):
    folder = data_folder / "scorer-cases/corefud"
    cases = json.loads((folder / "expected-corefud.json").read_text())
    cases = [case for case in cases if case["options"] == {"matching": match}]
    assert len(cases) == count
    cases = [case for case in cases if case["id"] not in SKIPPED_BY_THEIR_AUTHORS]
    files = folder / "tests-corefud" / f"{match}-match"
    assert not list(mismatches(cases, lambda case: (files / name for name in case["args"]), "conllu"))
