"""Training Morton's models, as published and as extended."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from antecede.document import Document
from antecede.errors import InputError
from antecede.network.files import SHIPPED
from antecede.resolvers.classic.genders import shipped_genders
from antecede.resolvers.classic.phrases import Phrase
from antecede.resolvers.classic.reading import Reading
from antecede.resolvers.classic.storage import read_model
from antecede.resolvers.morton.choices import Choice, Weights
from antecede.resolvers.morton.discourse import Discourse
from antecede.resolvers.morton.entity_types import TypeModel, type_features
from antecede.resolvers.morton.model import MortonModel
from antecede.training.classic.corpus import Key
from antecede.training.classic.maxent import CUT_OFF, Events, fit_ranking, for_each_class

PENALTIES = {"pronoun": 6.0, "participant": 4.0, "name": 2.0, "noun": 3.0, "appositive": 6.0}

_FEWEST_DOCUMENTS_FOR_TYPE_FEATURE = 3  # so that the other models don't learn to trust memorised types
_TYPE_PENALTY = 1.0
_FEWEST_APPOSITIVES = 100


def right_options(key: Key, phrase: Phrase, choice: Choice) -> list[bool]:
    """The last option, "no link", is right when no other is."""
    right = [key.corefer(phrase, option.antecedent) for option in choice.options[:-1]]
    return [*right, not any(right)]


def with_true_history(
    model: MortonModel, discourse: Discourse, key: Key
) -> Iterator[tuple[Phrase, Choice | None]]:
    """Each phrase's choice, given all the true links before it."""
    choices = model.choices(discourse)
    latest: dict[int, Phrase] = {}
    for phrase in choices.order():
        yield phrase, choices.choice(phrase)
        if phrase in key.entity_of:
            discourse.merge(phrase, latest.setdefault(key.entity_of[phrase], phrase))
        choices.remember(phrase)


def true_appositives(key: Key, right: Phrase, choice: Choice) -> list[bool]:
    """Where a corpus gives no link types, any coreferent pair that ends in a noun counts."""
    flags = right_options(key, right, choice)
    if right.pronoun or not key.may_be_appositive(right):
        return [False] * (len(flags) - 1) + [True]
    return flags


def fit(model: MortonModel, name: str, events: Events, without_fold: int | None = None) -> Weights:
    return events.fit(None if model.published else PENALTIES[name], without_fold=without_fold)


def add_event(events: Events, choice: Choice, right: Sequence[bool], fold: int = 0) -> None:
    events.add((option.features for option in choice.options), right, fold)


def learn_types(documents: Sequence[Document]) -> dict[str, Any]:
    examples = []
    spread: Counter[str] = Counter()
    for document in documents:
        if any(entity.type for entity in document.entities):
            reading = Reading(document, shipped_genders(), modifiers=True)
            found = [
                (type_features(reading.parse, phrase), kind)
                for phrase, number in Key(reading).entity_of.items()
                if not phrase.pronoun and (kind := document.entities[number].type)
            ]
            spread.update({feature for features, _ in found for feature in features})
            examples += found
    events = Events()
    for features, _ in examples:
        events.add(
            [[each for each in features if spread[each] >= _FEWEST_DOCUMENTS_FOR_TYPE_FEATURE]], [True]
        )
    if not events.columns:
        return {"types": [], "weights": {}}
    types, labels = np.unique([kind for _, kind in examples], return_inverse=True)
    right = (labels[:, None] == np.arange(len(types))).ravel()
    features = for_each_class(events.matrix(), len(types))
    weights = fit_ranking(features, right, np.arange(0, len(right), len(types)), _TYPE_PENALTY)
    rows = weights.reshape(-1, len(types)).round(2).tolist()
    return {"types": types.tolist(), "weights": dict(zip(events.columns, rows, strict=True))}


def appositive_events(model: MortonModel, documents: Iterable[Document]) -> tuple[Events, int]:
    """Also how many appositives the documents mark as mentions of their own."""
    events, marked = Events(), 0
    for document in documents:
        discourse = model.read(document)
        key = Key(discourse.reading)
        for right, choice in model.appositive_choices(discourse):
            flags = true_appositives(key, right, choice)
            add_event(events, choice, flags)
            marked += not flags[-1]
    return events, marked


def train_morton(documents: Sequence[Document], extra: Sequence[Document] = ()) -> dict[str, Any]:
    """The tables of both configurations. Types and appositives come from `extra` where it is given.

    Where the corpus marks too few of either to learn from, the shipped model's are kept.
    """
    if not any(len(entity.mentions) > 1 for document in documents for entity in document.entities):
        raise InputError("the corpus has nothing to learn from: no entity has two mentions")
    types = learn_types(extra or documents)
    if not types["types"]:
        types = _shipped()["types"]
    published, extended = MortonModel(True), MortonModel(False, types=TypeModel(**types))
    for model, name in ((published, "published"), (extended, "extended")):
        events, marked = appositive_events(model, extra or documents)
        enough = marked >= _FEWEST_APPOSITIVES
        model.weights["appositive"] = (
            fit(model, "appositive", events) if enough else _shipped()[name]["appositive"]
        )
    extended.joins_appositives = _joins_appositives(extended, documents)
    for model in (published, extended):
        train_links(model, documents)
    if not any(weights for name, weights in extended.weights.items() if name != "appositive"):
        raise InputError(f"the corpus has too little to learn from: no feature occurs {CUT_OFF} times")
    return {
        "published": published.weights,
        "extended": extended.weights,
        "types": types,
        "joins_appositives": extended.joins_appositives,
    }


def _shipped() -> dict[str, Any]:
    return read_model(SHIPPED / "morton", "morton", dict)


def _joins_appositives(model: MortonModel, documents: Sequence[Document]) -> bool:
    """Whether the corpus more often marks "X, Y" as one mention than "X" by itself."""
    votes = 0
    for document in documents:
        spans = {mention.span for entity in document.entities for mention in entity.mentions}
        for verdict in model.link_appositives(model.read(document)):
            if left := verdict.option.antecedent:
                votes += ((left.span.start, verdict.phrase.span.end) in spans) - (left.span in spans)
    return votes >= 0


def train_links(model: MortonModel, documents: Sequence[Document]) -> None:
    """The extended models learn twice: after the true links, and then after their own mistakes."""
    events: defaultdict[str, Events] = defaultdict(Events)
    for own_history in (False,) if model.published else (False, True):
        for document in documents:
            discourse = model.read(replace(document, speakers=()) if own_history else document)
            if not model.published:
                model.link_appositives(discourse)
            key = Key(discourse.reading)
            decisions: Iterable[tuple[Phrase, Choice | None]]
            if own_history:
                decisions = ((verdict.phrase, verdict.choice) for verdict in model.link_the_rest(discourse))
            else:
                decisions = with_true_history(model, discourse, key)
            for phrase, choice in decisions:
                if choice and choice.model:
                    add_event(events[choice.model], choice, right_options(key, phrase, choice))
        for name, each in events.items():
            model.weights[name] = fit(model, name, each)
