"""A training recipe, read from TOML. The shipped ones in `recipes/` explain each setting."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from antecede.errors import InputError

RECIPES = Path(__file__).parent / "recipes"


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    passes: dict[str, float]
    encoder_rate: float
    head_rate: float
    batch_words: int = 500
    encoder_dropout: float = 0.0
    head_dropout: float = 0.2
    warm_up: float = 0.06
    subword_rate: float = 0.0
    pronoun_boost: float = 1.0
    keep: float = 1.0
    boost: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Recipe:
    stages: tuple[Stage, ...]
    window: int
    training_windows: tuple[int, int]
    base: str = ""  # not needed to go on from a trained model
    revision: str = "main"
    width: int = 256
    pair_width: int = 128
    rank: int = 0
    frozen_layers: int = 0
    parser: bool = False
    given_names: bool = False
    screening: bool = False
    smoothed: tuple[str, ...] = ()
    seed: int = 0
    unlabelled_words: dict[str, int] = field(default_factory=dict)
    puzzles: dict[str, int] = field(default_factory=dict)


def read_recipe(path: Path) -> Recipe:
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        stages = tuple(Stage(**stage) for stage in settings.pop("stage", ()))
        recipe = Recipe(stages=stages, **settings)
        if unknown := recipe.puzzles.keys() - recipe.unlabelled_words.keys():
            raise ValueError(f"{min(unknown)!r} is under [puzzles] but not under [unlabelled_words]")
        if not all(0 < stage.keep <= 1 and (stage.keep == 1 or not recipe.rank) for stage in stages):
            raise ValueError("`keep` is a share above 0 and up to 1, and can't go with `rank`")
        return recipe
    except (ValueError, TypeError) as error:
        raise InputError(f"not a training recipe: {error}", str(path)) from None
