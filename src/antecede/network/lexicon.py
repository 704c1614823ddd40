"""What is known of each word form alone: its subwords, its shape, and keys for comparing strings."""

import json
import unicodedata
from array import array
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from tokenizers import Tokenizer

from antecede.english.pronouns import PRONOUNS
from antecede.network.passage import Array

PRONOUN_CLASSES = ("", "i", "we", "you", "he", "she", "it", "they")
LOWER, CAPITALISED, UPPER = range(3)
NAME_GENDERS = (None, "masculine", "feminine")

_TOKENIZER, _GIVEN_NAMES = "tokenizer.json", "given_names.json"
_CLASS_OF_LEMMA = {lemma: index for index, lemma in enumerate(PRONOUN_CLASSES)} | {"thou": 3}
_MOST_SUBWORDS = 6  # more says nothing new about a word, and a word can be a megabyte long
_MOST_CHARACTERS = 48
_SPELLINGS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "«": '"', "»": '"', "\u00ad": ""})
_TREEBANK_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
_ATTACHED = frozenset((*".,;:!?)]%'-", "'s", "'m", "'d", "'re", "'ve", "'ll", "n't", "..."))
_NO_CONTENT = frozenset(("the", "a", "an", "this", "that", "these", "those", "'s", "of"))


@dataclass(frozen=True, slots=True)
class Forms:
    """One value for each word, but for `subwords`. A key is a hash, and 0 means that there is none."""

    subwords: Array
    bounds: Array  # word i has subwords[bounds[i]:bounds[i + 1]]
    case: Array
    gender: Array  # of a given name, as an index into NAME_GENDERS
    pronoun: Array  # an index into PRONOUN_CLASSES
    key: Array  # of the lower-cased word
    initial_key: Array  # of a capitalised word's first letter
    acronym_key: Array  # the sum of the initial keys of what an upper-case word may stand for


class Lexicon:
    def __init__(self, tokenizer: Path, given_names: Mapping[str, str]) -> None:
        """`given_names` has the usual gender of each, for an encoder too small to know."""
        self._encode = _plain_encoder(Tokenizer.from_file(str(tokenizer)))
        self._tokenizer = tokenizer
        self.given_names = given_names
        self.opening, self.closing = self._encode("").ids
        self._entry = lru_cache(maxsize=50_000)(self._describe)

    @classmethod
    def read(cls, folder: Path) -> "Lexicon":
        lists = json.loads((folder / _GIVEN_NAMES).read_bytes())
        genders = {name: gender for gender, listed in lists.items() for name in listed.split()}
        return cls(folder / _TOKENIZER, genders)

    def write(self, folder: Path) -> None:
        # Copied, because tokenizers 1.0 would save it in a form that earlier releases can't read.
        (folder / _TOKENIZER).write_bytes(self._tokenizer.read_bytes())
        names = self.given_names
        lists = {gender: " ".join(n for n in names if names[n] == gender) for gender in NAME_GENDERS[1:]}
        (folder / _GIVEN_NAMES).write_text(json.dumps(lists) + "\n")

    def forms(self, words: list[str]) -> Forms:
        pieces, facts = zip(*map(self._entry, words), strict=True)
        count, *columns = np.frombuffer(b"".join(facts), np.int64).reshape(len(words), -1).T
        subwords = np.fromiter(chain.from_iterable(pieces), np.int64)
        return Forms(subwords, np.concatenate(([0], count.cumsum())), *columns)

    def _describe(self, word: str) -> tuple[list[int], bytes]:
        word = _TREEBANK_ESCAPES.get(word, word)[:_MOST_CHARACTERS].translate(_SPELLINGS)
        word = unicodedata.normalize("NFC", word).encode(errors="replace").decode()
        lower = word.lower()
        spaced = word if lower in _ATTACHED else " " + word
        pieces = self._encode(spaced, add_special_tokens=False).ids[:_MOST_SUBWORDS]
        pieces = pieces or self._encode(" -", add_special_tokens=False).ids
        case = UPPER if len(word) > 1 and word.isupper() else CAPITALISED if word[:1].isupper() else LOWER
        pronoun = PRONOUNS.get(lower) if word not in ("US", "IT") else None
        content = lower not in _NO_CONTENT and any(map(str.isalnum, lower))
        facts = (
            len(pieces),
            case,
            NAME_GENDERS.index(self.given_names.get(word.title() if case == UPPER else word)),
            _CLASS_OF_LEMMA.get(pronoun.lemma, _CLASS_OF_LEMMA["they"]) if pronoun else 0,
            word_key(pronoun.lemma if pronoun else lower) if content else 0,
            word_key(lower[0]) if content and case != LOWER else 0,
            sum(word_key(letter) for letter in lower if letter.isalpha()) if case == UPPER else 0,
        )
        return pieces, array("q", facts).tobytes()


def _plain_encoder(tokenizer: Any) -> Callable[..., Any]:
    """No padding or truncation, and "[SEP]" in a user's text is only text.

    tokenizers 1.0 changed how to ask for that, and transformers holds many users on the series before it.
    """
    if hasattr(tokenizer, "compile"):
        return partial(tokenizer.compile().encode, encode_special_tokens=True, padding=None, truncation=None)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return partial(tokenizer.encode)


def word_key(lower: str) -> int:
    # CRCs are linear, so sums of them would collide; the square breaks that.
    return (crc32(lower.replace(".", "").encode(errors="replace")) + 1) ** 2 % 2_147_483_647
