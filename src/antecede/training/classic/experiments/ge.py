"""Baker-Malone and Christie's tables, and those of Ge, Hale and Charniak."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from itertools import islice
from pathlib import Path

from antecede.errors import MissingExtraError
from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.ge.model import PUBLISHED, GeModel, WordCounts, bucket_of, telling_words
from antecede.resolvers.ge.resolver import GeResolver
from antecede.resolvers.hobbs import HobbsResolver
from antecede.training.classic.experiments.setting import Splits, Table, percent
from antecede.training.classic.ge import Case, Labelled, choose_factors, quoted_we, train_ge

_LADDER: tuple[tuple[str, str, float | str], ...] = (
    ("distance", "Hobbs distance", 65.3),
    ("gender", "+ gender, number and animacy", 75.7),
    ("governor", "+ governing head", 77.9),
    ("count", "+ mention count", 82.9),
    ("unlabelled", "+ gender from unlabelled text", 84.2),
    ("lexicon", "+ gender lexicon", ""),
    ("second-look", "+ second look", ""),
    ("learn", "+ learn as you go", ""),
)
_SAMPLES = 8

Outcome = tuple[Labelled, Case, Phrase | None]


def in_the_reports_test(case: Case) -> bool:
    return case.last_noun is not None and case.pronoun.sentence - case.previous.sentence <= 1


def in_ges_test(case: Case) -> bool:
    return case.pronoun.form in ("he", "she", "it")


class GeExperiments:
    def __init__(self, splits: Splits) -> None:
        self._train, self._dev, self._report = ([*map(Labelled, documents)] for documents in splits)
        self.model = train_ge(self._train, GeResolver().model.unlabelled)

    def tables(self) -> Iterator[Table]:
        yield self._the_report()
        yield self._ladder()
        yield self._dunning_words()
        yield self._nested_errors()
        shares = [100 * share for share in self.model.distances]
        yield Table("P(Hobbs distance), in percent", [str(rank + 1) for rank in range(len(shares))], [shares])

    def plot(self, path: Path) -> None:
        try:
            from matplotlib.figure import Figure
        except ImportError:
            raise MissingExtraError("plot") from None
        figure = Figure(figsize=(6, 3), layout="constrained")
        axes = figure.subplots()
        ranks = range(1, len(self.model.distances) + 1)
        axes.bar(ranks, self.model.distances, color="#3b6ea5")
        axes.set(xlabel="Hobbs distance", ylabel="Share of antecedents", xticks=ranks)
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(path, dpi=120)

    def _outcomes(
        self,
        factors: Collection[str],
        test: Callable[[Case], bool],
        true_counts: bool = True,
        model: GeModel | None = None,
    ) -> list[Outcome]:
        return [
            (document, case, chosen.get(case.pronoun))
            for document in self._report
            for chosen in [document.run(model or self.model, factors, true_counts)]
            for case in filter(test, document.cases.values())
        ]

    def _the_report(self) -> Table:
        first = self._outcomes(["distance"], in_the_reports_test)
        hobbs, smoothed = HobbsResolver(), copy(self.model)
        smoothed.gender_counts = WordCounts(self.model.genders, smoothed_test=True)

        def walked(agreement: bool) -> float:
            hobbs.agreement = agreement
            return _accuracy(
                [(each, case, hobbs.choose(each.reading, case.pronoun)[0]) for each, case, _ in first]
            )

        return Table(
            f"The report's Table 3 ({len(first)} pronouns)",
            ["Model", "Accuracy", "Report"],
            [
                ["Hobbs's first candidate (`hobbs:naive`)", walked(False), 47],
                ["Hobbs's first candidate that agrees (`hobbs`)", walked(True), ""],
                [
                    "Hobbs and gender, Dunning's test on counts (`ge:published`)",
                    _accuracy(self._outcomes(PUBLISHED, in_the_reports_test)),
                    "",
                ],
                [
                    "Hobbs and gender, Dunning's test on smoothed proportions",
                    _accuracy(self._outcomes(PUBLISHED, in_the_reports_test, model=smoothed)),
                    57,
                ],
            ],
        )

    def _ladder(self) -> Table:
        best = choose_factors(self.model, self._train, self._dev)
        names = [name for name, _, _ in _LADDER]
        steps = [(names[:size], title, theirs) for size, (_, title, theirs) in enumerate(_LADDER, 1)]
        steps.append((best, f"Best on dev: {', '.join(best)}", ""))
        rows: list[list[str | float]] = [
            [
                title,
                *(_accuracy(self._outcomes(factors, in_ges_test, true)) for true in (True, False)),
                theirs,
            ]
            for factors, title, theirs in steps
        ]
        right, made = quoted_we(self.model, [*self._train, *self._dev])
        rows.append([f'Quoted "we", on train and dev: {right} of {made} links right', "", "", ""])
        title = f"Ge's factors ({len(self._outcomes((), in_ges_test))} cases of he, she and it)"
        return Table(title, ["Factors", "True mention counts", "Own counts", "Ge et al."], rows)

    def _dunning_words(self) -> Table:
        def sample(document: Labelled) -> Iterator[list[str]]:
            parse = document.reading.parse
            for case in document.cases.values():
                words = telling_words(parse, case.previous)
                if len(words) > 1 and all(word in self.model.genders for word in words):
                    phrase = " ".join(parse.words[case.previous.base.start : case.previous.base.stop])
                    chosen = self.model.gender_counts.choose(words, bucket_of(case.pronoun))
                    yield [phrase, case.pronoun.word, chosen]

        rows = [row for document in self._report for row in islice(sample(document), 1)]
        return Table("Words that Dunning's test picks", ["Antecedent", "Pronoun", "Word"], rows[:_SAMPLES])

    def _nested_errors(self) -> Table:
        around, inside = [], []
        for document, case, chosen in self._outcomes(PUBLISHED, in_the_reports_test):
            if not document.key.corefer(case.pronoun, chosen):
                right = (case.previous, case.last_noun or case.previous)
                around.append(chosen is not None and any(map(chosen.contains, right)))
                inside.append(chosen is not None and any(each.contains(chosen) for each in right))
        rows: list[list[str | float]] = [
            ["A supertree", percent(around), 7.3],
            ["A subtree", percent(inside), 3.9],
        ]
        title = f"Errors of `ge:published` next to the right antecedent ({len(around)} errors)"
        return Table(title, ["The chosen phrase is", "Percent", "Report"], rows)


def _accuracy(outcomes: Sequence[Outcome]) -> float:
    return percent([document.key.corefer(case.pronoun, chosen) for document, case, chosen in outcomes])
