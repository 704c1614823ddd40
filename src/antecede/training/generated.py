"""Short texts generated from `grammar.toml`, labelled by construction."""

import re
import tomllib
from pathlib import Path
from random import Random

from antecede.document import Document, Entity, Mention
from antecede.training.example import Example, from_spans

_TEXTS = 8000
_LIST = re.compile(r"<(\w+)>")
_SLOT = re.compile(r"\{(\w)=|\{(\w)(?:\.(\w+))?\}|\}|[^{}]+")
_SENTENCE_START = re.compile(r"""(?:^|[.?!]\s|\n|: )["“]?[a-z]""")
_PRONOUNS = {"masculine": ("he", "him", "his", "himself"), "feminine": ("she", "her", "her", "herself")}


def generated_examples(seed: int) -> list[Example]:
    grammar = Grammar(Random(seed))
    return [from_spans(grammar.document(), scheme=0) for _ in range(_TEXTS)]


class Grammar:
    def __init__(self, random: Random) -> None:
        lists = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text(encoding="utf-8"))
        words = {name: re.split(r",\s+", items) for name, items in lists.pop("words").items()}
        self._lists: dict[str, list[str]] = lists | words
        self._random = random

    def document(self) -> Document:
        template, cast = self._expand("<texts>"), self._cast()
        text = ""
        spans: dict[str, list[tuple[int, int]]] = {}
        opened: list[tuple[str, int]] = []
        for part in _SLOT.finditer(template):
            if part[1]:
                opened.append((part[1], len(text)))
            elif part[2]:
                words = cast[part[2]][part[3] or "full"]
                spans.setdefault(part[2], []).append((len(text), len(text) + len(words)))
                text += words
            elif part[0] == "}":
                role, start = opened.pop()
                spans.setdefault(role, []).append((start, len(text)))
            else:
                text += part[0]
        text = _SENTENCE_START.sub(lambda start: start[0].upper(), text)
        entities = tuple(Entity(tuple(Mention(*span) for span in each)) for each in spans.values())
        return Document(text.lower() if self._random.random() < 0.08 else text, entities=entities)

    def _expand(self, template: str) -> str:
        return _LIST.sub(lambda name: self._expand(self._random.choice(self._lists[name[1]])), template)

    def _cast(self) -> dict[str, dict[str, str]]:
        """Drawn again until no two of its members share a telling word."""
        while True:
            thing = self._expand("<thing>")
            cast = {role: self._person() for role in "ABC"} | {role: self._organisation() for role in "OP"}
            cast["T"] = {"full": f"a {thing}", "noun": f"the {thing}"}
            words = [
                word
                for role in "ABC"
                for word in {*cast[role]["full"].split(), cast[role]["name"]} - {"the", "a", "an"}
            ]
            if len(set(words)) == len(words) and cast["O"]["acronym"] != cast["P"]["acronym"]:
                return cast

    def _person(self) -> dict[str, str]:
        # A role gets either gender equally often, so that no job is learnt as a man's or a woman's.
        gender = self._random.choice(list(_PRONOUNS))
        name, surname = (
            self._expand(f"<{self._random.choice((gender, gender, 'either'))}>"),
            self._expand("<surname>"),
        )
        role = self._expand("the <role>")
        full, short = self._random.choice(
            [(role, role)] * 3
            + [(re.sub(r"the (?=[aeio])", "an ", role).replace("the ", "a "), role)]
            + [(name, name)] * 2
            + [(f"{name} {surname}", name), (f"{name} {surname}", surname)]
        )
        pronouns = dict(zip(_PRONOUNS["masculine"], _PRONOUNS[gender], strict=True))
        return {"full": full, "short": short, "name": name, **pronouns}

    def _organisation(self) -> dict[str, str]:
        name = self._expand(
            self._random.choice(("<scope> <field> <body>", "<scope> <field> <activity> <body>"))
        )
        acronym = self._random.choice(("", "the ")) + "".join(word[0] for word in name.split())
        return {"full": f"the {name}", "acronym": acronym, "noun": f"the {name.split()[-1].lower()}"}
