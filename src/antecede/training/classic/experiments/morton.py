"""Morton's Tables 2, 3, 5 and 6."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from antecede.document import Document
from antecede.resolvers.assembly import assemble
from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.morton.choices import Choice
from antecede.resolvers.morton.discourse import Discourse, Entity
from antecede.resolvers.morton.entity_types import TypeModel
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
    learn_types,
    right_options,
    train_morton,
    true_appositives,
    with_true_history,
)

_FOLDS = 10
_HEADER = ("Model", "P", "R", "F", "Paper's P", "R", "F")
_NOT_IN_PAPER = ("", "", "")


class Tally(NamedTuple):
    """One decision: whether a link was made, whether it was right, and whether one was wanted."""

    made: bool
    right: bool
    wanted: bool


class Example(NamedTuple):
    document: int
    phrase: Phrase
    choice: Choice
    right: Sequence[bool]
    wanted: bool  # whether it has an antecedent, among the options or not

    @property
    def fold(self) -> int:
        return self.document % _FOLDS


def morton_tables(splits: Splits) -> Iterator[Table]:
    pooled = [*splits.train, *splits.dev]
    published, unmerged, extended = MortonModel(True), MortonModel(True, merging=False), MortonModel(False)
    yield _window(published, pooled)
    yield Table(
        "Table 2: he, she and it, by ten-fold cross-validation",
        _HEADER,
        [
            ["Published, without merging", *_pronouns(unmerged, pooled), 94.8, 71.5, 81.5],
            ["Published, with merging", *_pronouns(published, pooled), 94.4, 76.0, 84.2],
            ["Default", *_pronouns(extended, pooled), *_NOT_IN_PAPER],
        ],
    )
    adjacent, wider = _appositives(published, pooled), _appositives(extended, pooled)
    same = (wider.get(place, Tally(False, False, tally.wanted)) for place, tally in adjacent.items())
    yield Table(
        "Table 5: appositives, by ten-fold cross-validation",
        _HEADER,
        [
            ["Published", *_figures(adjacent.values()), 88.1, 79.9, 83.8],
            ["Default, on the same phrases", *_figures(same), *_NOT_IN_PAPER],
            ["Default, on all that it weighs", *_figures(wider.values()), *_NOT_IN_PAPER],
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


def _figures(tallies: Iterable[Tally]) -> list[float]:
    """Precision, recall and F."""
    made, right, wanted = map(sum, zip(Tally(False, False, False), *tallies, strict=True))
    return [100 * right / max(total, 1) for total in (made, wanted, (made + wanted) / 2)]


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


def _cross_validate(
    model: MortonModel, name: str, examples: Sequence[Example]
) -> list[tuple[Example, Tally]]:
    events = Events()
    for example in examples:
        add_event(events, example.choice, example.right, example.fold)
    models = [replace(model, weights={name: fit(model, name, events, fold)}) for fold in range(_FOLDS)]
    outcomes = []
    for example in examples:
        verdict = models[example.fold].weigh(example.phrase, example.choice)
        made = verdict.option.antecedent is not None
        outcomes.append((example, Tally(made, made and example.right[verdict.best], example.wanted)))
    return outcomes


def _read_unseen(model: MortonModel, documents: Sequence[Document]) -> Iterator[Discourse]:
    """Each document's entity types are guessed by a model of the other half of the folds."""
    halves = [model, model]
    if not model.published:
        halves = [replace(model, types=TypeModel(**learn_types(documents[half::2]))) for half in (1, 0)]
    return (halves[number % 2].read(document) for number, document in enumerate(documents))


def _pronouns(model: MortonModel, documents: Sequence[Document]) -> list[float]:
    examples = []
    for number, discourse in enumerate(_read_unseen(model, documents)):
        key = Key(discourse.reading)
        referring = {phrase for phrase, earlier in key.with_earlier(discourse.reading) if earlier}
        for phrase, choice in with_true_history(model, discourse, key):
            if choice and phrase.form in SINGULAR_PRONOUNS:
                right = right_options(key, phrase, choice)
                examples.append(Example(number, phrase, choice, right, phrase in referring))
    return _figures(tally for _, tally in _cross_validate(model, "pronoun", examples))


def _appositives(model: MortonModel, documents: Sequence[Document]) -> dict[tuple[int, int], Tally]:
    """By the number of the document, and of the head of the right-hand phrase."""
    examples = []
    for number, discourse in enumerate(_read_unseen(model, documents)):
        key = Key(discourse.reading)
        for phrase, choice in model.appositive_choices(discourse):
            right = true_appositives(key, phrase, choice)
            examples.append(Example(number, phrase, choice, right, not right[-1]))
    outcomes = _cross_validate(model, "appositive", examples)
    return {(example.document, example.phrase.head): tally for example, tally in outcomes}


def _nouns(model: MortonModel, documents: Sequence[Document]) -> tuple[list[float], list[float]]:
    """A phrase's antecedent is the latest before it in its entity, and a name's is the latest name."""
    names, definites = [], []
    for document in documents:
        discourse = model.read(document)
        key = Key(discourse.reading)
        model.link_appositives(discourse)
        deque(model.link_the_rest(discourse), maxlen=0)
        latest: dict[Entity, Phrase] = {}
        latest_name: dict[Entity, Phrase] = {}
        for phrase, earlier in key.with_earlier(discourse.reading):
            entity = discourse.entity(phrase)
            if phrase.form == "name":
                wanted = any(each.kind == "name" for each in earlier)
                names.append(
                    Tally(entity in latest_name, key.corefer(phrase, latest_name.get(entity)), wanted)
                )
            elif phrase.form == "definite":
                definites.append(
                    Tally(entity in latest, key.corefer(phrase, latest.get(entity)), bool(earlier))
                )
            latest[entity] = phrase
            if phrase.kind == "name":
                latest_name[entity] = phrase
    return _figures(names), _figures(definites)


def _muc(model: MortonModel, documents: Sequence[Document]) -> list[float]:
    responses = [assemble(replace(each, origin=None), decide_with(model, each), 0.0) for each in documents]
    figures = score(documents, responses, Settings(match="head")).total["muc"]
    return [figures.precision, figures.recall, figures.f1]
