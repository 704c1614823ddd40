"""Which pronouns a noun or a name is likely to take."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from antecede.network.files import SHIPPED
from antecede.resolvers.classic.storage import read_model

Gender = Literal["masculine", "feminine", "person", "neuter", "unknown"]

_MALE_TITLES = (
    "mr mister sir lord king prince duke earl baron count father brother uncle pope emperor monsieur"
)
_FEMALE_TITLES = (
    "mrs ms miss dame lady queen princess duchess countess mother sister aunt empress madam madame"
)
_OTHER_TITLES = (
    "mx dr doctor prof professor president senator sen governor gov judge justice general gen captain capt "
    "colonel col minister secretary rev reverend mayor officer chancellor"
)
TITLES: dict[str, Gender] = {
    **dict.fromkeys(_OTHER_TITLES.split(), "person"),
    **dict.fromkeys(_MALE_TITLES.split(), "masculine"),
    **dict.fromkeys(_FEMALE_TITLES.split(), "feminine"),
}


class Shares(NamedTuple):
    """How often, in ninths, each kind of pronoun stands for a word."""

    he: int
    she: int
    it: int
    they: int


class Guess(NamedTuple):
    gender: Gender
    shares: Shares | None


_SURE: dict[Gender, Guess] = {
    "masculine": Guess("masculine", Shares(9, 0, 0, 0)),
    "feminine": Guess("feminine", Shares(0, 9, 0, 0)),
    "person": Guess("person", Shares(5, 3, 0, 1)),
    "neuter": Guess("neuter", Shares(0, 0, 9, 0)),
    "unknown": Guess("unknown", None),
}


def certainly(gender: Gender) -> Guess:
    return _SURE[gender]


class GenderLexicon:
    """`heads` and `given_names` list words under the four digits of their shares; `nouns` under a gender.

    `kinds` lists the words that name a place or an organisation.
    """

    def __init__(
        self,
        heads: Mapping[str, str],
        given_names: Mapping[str, str],
        nouns: Mapping[Gender, str],
        kinds: Mapping[str, str],
    ) -> None:
        self.kinds = {word: kind for kind, words in kinds.items() for word in words.split()}
        self._heads = _by_word(heads)
        self._given_names = _by_word(given_names)
        self._nouns = {word: gender for gender, words in nouns.items() for word in words.split()}

    def of_noun(self, word: str) -> Guess:
        shares = self._heads.get(word)
        listed = self._nouns.get(word)
        if listed in ("masculine", "feminine") and (shares is None or shares.it < 4):
            return _SURE[listed]
        if shares is None:
            return _SURE[listed or "unknown"]
        if shares.he + shares.she > shares.it:
            return Guess("person" if listed else "unknown", shares)
        return Guess("unknown" if listed and shares.it < 6 else "neuter", shares)

    def of_name(self, words: Sequence[str]) -> Guess:
        """The words are those of the name in lower case, up to its head."""
        last = self._heads.get(words[-1])
        thing = last is not None and last.it > 2 * (last.he + last.she)
        titles: list[Gender] = [TITLES[title] for word in words if (title := word.rstrip(".")) in TITLES]
        if titles and titles[0] != "person" and (not thing or len(words) == 2):
            return _SURE[titles[0]]
        bare = [word for word in words if word.rstrip(".") not in TITLES]
        given = self._given_names.get(bare[0]) if bare else None
        if given and given.he + given.she > given.it + given.they and not thing:
            if given.she >= 7 or (given.he >= 7 and not given.she and (len(bare) > 1 or not titles)):
                return Guess("feminine" if given.she >= 7 else "masculine", given)
            return Guess("person", given if len(bare) > 1 else last or given)
        if titles and (not thing or len(words) == 2):
            return _SURE["person"]
        if last is None:
            return _SURE["unknown"]
        return Guess("neuter" if thing else "person" if last.he + last.she >= 6 else "unknown", last)


def _by_word(groups: Mapping[str, str]) -> dict[str, Shares]:
    table: dict[str, Shares] = {}
    for digits, words in groups.items():
        table.update(dict.fromkeys(words.split(), Shares(*map(int, digits))))
    return table


def read_genders(folder: Path) -> GenderLexicon:
    return read_model(folder, "hobbs", GenderLexicon)


@cache
def shipped_genders() -> GenderLexicon:
    return read_genders(SHIPPED / "hobbs")
