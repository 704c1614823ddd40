"""The head word of a phrase that comes without a parse."""

from collections.abc import Sequence

_STARTS_POSTMODIFIER = frozenset(
    "of in on at to for from with without by about under over near between among behind like than as who "
    "whom whose which that where when named called known i you he she we they , ( ; : -- —".split()
)
_NEVER_HEAD = frozenset(("'s", "’s", "himself", "herself", "itself", "themselves", "there", "here", "all"))


def guess_head(words: Sequence[str]) -> int:
    """The index of the last word before any postmodifier, or of a coordination's "and"."""
    lowered = [word.lower() for word in words]
    end = next(
        (
            index
            for index in range(1, len(words))
            if lowered[index] in _STARTS_POSTMODIFIER and "-" not in words[index - 1 : index + 2]
        ),
        len(words),
    )
    if "and" in lowered[1:end] and lowered[end - 1] != "and":
        return lowered.index("and", 1)
    while end > 1 and (lowered[end - 1] in _NEVER_HEAD or not any(map(str.isalnum, words[end - 1]))):
        end -= 1
    return end - 1
