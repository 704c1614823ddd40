"""The personal pronouns of English."""

from dataclasses import dataclass
from typing import Literal

Case = Literal["subject", "object", "determiner", "possessive", "reflexive"]
Gender = Literal["masculine", "feminine", "neuter"]


@dataclass(frozen=True, slots=True)
class Pronoun:
    lemma: str  # the subject form
    person: int
    gender: Gender | None
    plural: bool | None  # None where either is possible
    cases: tuple[Case, ...]


_CASES: tuple[Case, ...] = ("subject", "object", "determiner", "possessive", "reflexive")
_PARADIGMS: tuple[tuple[str, int, Gender | None, bool | None], ...] = (
    ("i me my mine myself", 1, None, False),
    ("we us our ours ourselves", 1, None, True),
    ("you you your yours yourself/yourselves", 2, None, None),
    ("thou thee thy thine thyself", 2, None, False),
    ("he him his his himself", 3, "masculine", False),
    ("she her her hers herself", 3, "feminine", False),
    ("it it its its itself", 3, "neuter", False),
    ("they them their theirs themselves/themself", 3, None, None),
    ("xe xem xyr xyrs xemself", 3, None, False),
    ("ze hir/zir hir/zir hirs/zirs hirself/zirself", 3, None, False),
)


def _by_form() -> dict[str, Pronoun]:
    table = {}
    for paradigm, person, gender, plural in _PARADIGMS:
        slots = [slot.split("/") for slot in paradigm.split()]
        for form in (form for slot in slots for form in slot):
            cases = tuple(case for case, slot in zip(_CASES, slots, strict=True) if form in slot)
            table[form] = Pronoun(slots[0][0], person, gender, plural, cases)
    return table


PRONOUNS = _by_form()  # keyed by lower-case form
