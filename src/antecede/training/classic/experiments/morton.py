"""Morton's Tables 2, 3, 5 and 6."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from antecede.document import Document
from antecede.resolvers.assembly import assemble
from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.morton.choices import Choice
from antecede.resolvers.morton.model import MortonModel
from antecede.resolvers.morton.published import SINGULAR_PRONOUNS
from antecede.resolvers.morton.resolver import decide_with
from antecede.scoring import Settings, score
from antecede.training.classic.corpus import Key
from antecede.training.classic.experiments.setting import Splits, Table, percent
from antecede.training.classic.maxent import Events
from antecede.training.classic.morton import (
    add_event,
    fit,
    right_options,
    train_morton,
    true_appositives,
    with_true_history,
)

_FOLDS = 10
_HEADER = ("Model", "P", "R", "F", "Paper's P", "R", "F")
_NOT_IN_PAPER = ("", "", "")


@dataclass
class Tally:
    right: int = 0
    made: int = 0
    wanted: int = 0

    def add(self, made: bool, right: bool, wanted: bool) -> None:
        self.made += made
        self.right += right
        self.wanted += wanted

    def figures(self) -> list[float]:
        totals = (self.made, self.wanted, (self.made + self.wanted) / 2)
        return [100 * self.right / max(total, 1) for total in totals]


class Example(NamedTuple):
    fold: int
    phrase: Phrase
    choice: Choice
    right: Sequence[bool]
    wanted: bool  # whether it has an antecedent, among the options or not
    scored: bool


def morton_tables(splits: Splits) -> Iterator[Table]:
    pooled = [*splits.train, *splits.dev]
    published, extended = MortonModel(True), MortonModel(False)
    yield _window(published, pooled)
    yield Table(
        "Table 2: he, she and it, by ten-fold cross-validation",
        _HEADER,
        [
            [
                "Published, without merging",
                *_pronouns(MortonModel(True, merging=False), pooled),
                94.8,
                71.5,
                81.5,
            ],
            ["Published, with merging", *_pronouns(published, pooled), 94.4, 76.0, 84.2],
            ["Default", *_pronouns(extended, pooled), *_NOT_IN_PAPER],
        ],
    )
    yield Table(
        "Table 5: appositives, by ten-fold cross-validation",
        _HEADER,
        [
            ["Published", *_appositives(published, pooled, adjacent=True), 88.1, 79.9, 83.8],
            ["Default, on the paper's pairs", *_appositives(extended, pooled, adjacent=True), *_NOT_IN_PAPER],
            ["Default, on all its pairs", *_appositives(extended, pooled, adjacent=False), *_NOT_IN_PAPER],
        ],
    )

    tables = train_morton(splits.train)
    models = [MortonModel.from_tables(each, tables) for each in (True, False)]
    names, definites = zip(*(_nouns(model, splits.report) for model in models), strict=True)
    whole = [_muc(model, splits.report) for model in models]
    for title, (first, second), paper in (
        ("Table 3: proper nouns", names, (92.1, 88.0, 90.0)),
        ("Table 5: definite nouns", definites, (82.5, 47.4, 60.2)),
        ("Table 6: the MUC score of the whole, by head match", whole, (79.6, 44.5, 57.1)),
    ):
        yield Table(title, _HEADER, [["Published", *first, *paper], ["Default", *second, *_NOT_IN_PAPER]])


def _window(model: MortonModel, documents: Sequence[Document]) -> Table:
    gaps = []
    for document in documents:
        reading = model.read(document).reading
        for phrase, earlier in Key(reading).with_earlier(reading):
            if earlier and phrase.form in SINGULAR_PRONOUNS:
                gaps.append(phrase.sentence - earlier[-1].sentence)
    rows = [[back, percent([gap <= back for gap in gaps]), paper] for back, paper in ((1, 96.9), (2, 98.7))]
    title = f"How often the window holds the antecedent ({len(gaps)} cases of he, she and it)"
    return Table(title, ["Sentences back", "Percent", "Paper"], rows)


def _cross_validate(model: MortonModel, name: str, examples: Sequence[Example]) -> list[float]:
    events, tally = Events(), Tally()
    for example in examples:
        add_event(events, example.choice, example.right, example.fold)
    for fold in range(_FOLDS):
        trained = replace(model, weights={name: fit(model, name, events, fold)})
        for example in examples:
            if example.fold == fold and example.scored:
                verdict = trained.weigh(example.phrase, example.choice)
                made = verdict.option.antecedent is not None
                tally.add(made, made and example.right[verdict.best], example.wanted)
    return tally.figures()


def _pronouns(model: MortonModel, documents: Sequence[Document]) -> list[float]:
    examples = []
    for number, document in enumerate(documents):
        discourse = model.read(document)
        key = Key(discourse.reading)
        referring = {phrase for phrase, earlier in key.with_earlier(discourse.reading) if earlier}
        for phrase, choice in with_true_history(model, discourse, key):
            if choice and phrase.form in SINGULAR_PRONOUNS:
                right = right_options(key, phrase, choice)
                examples.append(Example(number % _FOLDS, phrase, choice, right, phrase in referring, True))
    return _cross_validate(model, "pronoun", examples)


def _appositives(model: MortonModel, documents: Sequence[Document], adjacent: bool) -> list[float]:
    examples = []
    paper = MortonModel(True)
    for number, document in enumerate(documents):
        discourse, bases = model.read(document), paper.read(document)
        key, base_key = Key(discourse.reading), Key(bases.reading)
        pairs = {
            phrase.head: not true_appositives(base_key, phrase, choice)[-1]
            for phrase, choice in paper.appositive_choices(bases)
        }
        for phrase, choice in model.appositive_choices(discourse):
            right = true_appositives(key, phrase, choice)
            example = Example(number % _FOLDS, phrase, choice, right, not right[-1], not adjacent)
            examples.append(example._replace(scored=True) if phrase.head in pairs else example)
    return _cross_validate(model, "appositive", examples)


def _nouns(model: MortonModel, documents: Sequence[Document]) -> tuple[list[float], list[float]]:
    """Names count only as links to entities that have a name, and not as modifiers."""
    names, definites = Tally(), Tally()
    for document in documents:
        discourse = model.read(document)
        key = Key(discourse.reading)
        chosen = {each.phrase: each.option.antecedent for each in model.link_appositives(discourse)}
        named = {phrase: each for phrase, each in chosen.items() if each and each.kind == "name"}
        for verdict in model.link_the_rest(discourse):
            if antecedent := verdict.option.antecedent:
                chosen[verdict.phrase] = antecedent
                if discourse.entity(antecedent).name:
                    named[verdict.phrase] = antecedent
        for phrase, earlier in key.with_earlier(discourse.reading):
            if phrase.form == "name":
                wanted = any(each.kind == "name" for each in earlier)
                names.add(phrase in named, wanted and key.corefer(phrase, named.get(phrase)), wanted)
            elif phrase.form == "definite":
                definites.add(phrase in chosen, key.corefer(phrase, chosen.get(phrase)), bool(earlier))
    return names.figures(), definites.figures()


def _muc(model: MortonModel, documents: Sequence[Document]) -> list[float]:
    responses = [assemble(replace(each, origin=None), decide_with(model, each), 0.0) for each in documents]
    figures = score(documents, responses, Settings(match="head")).total["muc"]
    return [figures.precision, figures.recall, figures.f1]
