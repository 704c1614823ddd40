"""Splitting text into words, in the manner of the Penn Treebank."""

import re

from antecede.document import Span

TITLES = frozenset(
    "mr mrs ms mx dr prof st rev fr hon gen col lt sgt capt cmdr adm maj gov sen rep pres messrs mme "
    "mlle mt ft".split()
)
_OTHER_ABBREVIATIONS = (
    "jr sr esq inc corp co ltd bros dept univ ave blvd etc vs cf al approx vol pp "
    "jan feb apr aug sep sept oct nov dec ph\\.d"
)
_ABBREVIATION = "|".join([*sorted(TITLES), *_OTHER_ABBREVIATIONS.split()])
_PREFIX = "anti|co|counter|cross|e|ex|inter|mid|mini|multi|neo|non|pan|post|pre|pro|re|semi|sub|un|vice"
# Combining accents and soft hyphens belong to their word; underscores are markup.
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u00ad])"
_CLITIC = rf"['’](?:s|m|d|re|ve|ll)(?!{_LETTER})"
_NEGATION = rf"n['’]t(?!{_LETTER})"
_WORD = re.compile(
    rf"""
      [a-z]++(?=[\s,])                                        # most words, without trying the rest
    | (?:https?://|www\.)[^\s<>"()\[\]]*[^\s<>"()\[\].,;:!?]
    | [a-z0-9][\w.+-]{{0,63}}+@[\w-]++(?:\.[\w-]++)+
    | (?:{_ABBREVIATION})\.
    | [a-z](?:\.[a-z])+(?!{_LETTER})\.?                       # U.S., e.g.
    | (?-i:[A-HJ-Z])\.(?=\s)                                  # an initial
    | \d++(?:[.,:/]\d++)+{_LETTER}*
    | [a-z]{{1,6}}(?={_NEGATION}) | {_NEGATION} | {_CLITIC}
    | (?:(?:{_PREFIX})-)?{_LETTER}++(?:(?!{_CLITIC})['’&]{_LETTER}++)*
    | ``(?!`) | ''                                            # quotation marks as TeX has them
    | \.{{2,}} | -{{2,}} | [!?]+ | [*_`\#=~]+
    | [^\s\x00-\x1f\ufeff\u200b]
    """,
    re.IGNORECASE | re.VERBOSE,
)


def word_offsets(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _WORD.finditer(text)]


def split_words(text: str) -> list[Span]:
    return list(map(Span._make, word_offsets(text)))
