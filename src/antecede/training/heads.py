"""The networks on top of the encoder. Each is exported to ONNX as it stands here."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from antecede.network.attributes import ENTITY_TYPES, KINDS, Column
from antecede.network.lexicon import PRONOUN_CLASSES

REACH_BACK, REACH_ON = 16, 64  # how far a mention may run from its head, in words
IMPOSSIBLE = -1e4
SCHEMES = 5  # 0 is OntoNotes, which the exported model follows

_POINTER_WIDTH = 48
_COARSE_WIDTH = 64
_FEATURE_WIDTH = 8
_FEATURE_VALUES = 64
_FEATURES = 9


class Pointer(nn.Module):
    """Scores the words on one side of each head as the edge of its mention."""

    offsets: Tensor

    def __init__(self, width: int, offsets: Tensor) -> None:
        super().__init__()
        self.register_buffer("offsets", offsets, persistent=False)
        self.query = nn.Linear(width, _POINTER_WIDTH + len(offsets))
        self.key = nn.Linear(width, _POINTER_WIDTH)
        # Whether a word ends a phrase shows as much in the word beyond it.
        self.key_beyond = nn.Linear(width, _POINTER_WIDTH, bias=False)
        self.step = int(offsets[1])

    def forward(self, words: Tensor, sentence: Tensor, heads: Tensor) -> Tensor:
        """[heads, offsets]"""
        beyond = self.key_beyond(words)
        edge = torch.zeros_like(beyond[:1])
        keys = self.key(words) + torch.cat((beyond[1:], edge) if self.step > 0 else (edge, beyond[:-1]))
        wanted = heads[:, None] + self.offsets
        reached = wanted.clamp(min=0).minimum(torch.ones_like(sentence).sum() - 1)
        query, by_offset = self.query(words[heads]).split([_POINTER_WIDTH, len(self.offsets)], 1)
        scores = (keys[reached] @ query[:, :, None])[:, :, 0] * _POINTER_WIDTH**-0.5 + by_offset
        allowed = (reached == wanted) & (sentence[reached] == sentence[heads][:, None])
        result: Tensor = scores.masked_fill(~allowed, IMPOSSIBLE)
        return result


class MentionFinder(nn.Module):
    """Finds the heads of mentions, their edges and their classes, and gives each a vector."""

    def __init__(self, encoder_width: int, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(encoder_width, width)
        self.detect = nn.Linear(width, 1)
        self.first = Pointer(width, -torch.arange(REACH_BACK))
        self.last = Pointer(width, torch.arange(REACH_ON))
        self.from_head = nn.Linear(encoder_width, width)
        self.from_edges = nn.Linear(2 * width, width, bias=False)
        self.length = nn.Embedding.from_pretrained(torch.zeros(8, width), freeze=False)  # type: ignore[no-untyped-call]
        self.classify = nn.Linear(width, len(ENTITY_TYPES) + len(KINDS))

    def words(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's features, and the log odds that it heads a mention."""
        words = functional.gelu(self.project(states))
        return words, self.detect(words)[:, 0]

    def vectors(self, states: Tensor, words: Tensor, heads: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:
        edges = self.from_edges(torch.cat((words[firsts], words[lasts]), 1))
        vectors: Tensor = self.from_head(states[heads]) + edges + self.length((lasts - firsts).clamp(max=7))
        return vectors

    def classes(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        types, kinds = self.classify(functional.gelu(vectors)).split([len(ENTITY_TYPES), len(KINDS)], 1)
        return types, kinds

    def forward(self, states: Tensor, sentence: Tensor, threshold: Tensor) -> tuple[Tensor, ...]:
        words, odds = self.words(states)
        heads = torch.nonzero(odds > threshold)[:, 0]
        firsts = heads - self.first(words, sentence, heads).argmax(1)
        lasts = heads + self.last(words, sentence, heads).argmax(1)
        vectors = self.vectors(states, words, heads, firsts, lasts)
        types, kinds = self.classes(vectors)
        return odds, heads, firsts, lasts, types.argmax(1), kinds.argmax(1), vectors


def _bucket(distance: Tensor, per_doubling: float, most: int) -> Tensor:
    return (torch.log(distance.abs().float() + 1) * (per_doubling / 0.693)).long().clamp(max=most)


def pair_features(anaphor: Tensor, antecedent: Tensor) -> Tensor:
    """_FEATURES integers a pair, from attributes [columns, mentions, 1 or candidates]."""
    ours, theirs = anaphor.unbind(), antecedent.unbind()

    def gap(column: Column) -> Tensor:
        return ours[column] - theirs[column]

    def shared(our: Column, their: Column) -> Tensor:
        return (ours[our] == theirs[their]) & (ours[our] != 0)

    def either_way(one: Column, other: Column) -> Tensor:
        return (shared(one, other) | shared(other, one)).long()

    def relation(column: Column) -> Tensor:
        """Neither has a value, only one has (two ways), they differ, or they agree."""
        return (ours[column] != 0).long() + 2 * (theirs[column] != 0).long() + shared(column, column).long()

    our_words, their_words = anaphor[Column.HEAD_KEY :], antecedent[Column.HEAD_KEY :]
    equal = ((our_words[:, None] == their_words[None]) & (our_words[:, None] != 0)).float()
    ours_found, theirs_found = (
        equal.sum(1).clamp(max=1),
        equal.sum(0).clamp(max=1),
    )  # [4, mentions, candidates]
    ours_new = ((our_words != 0).float() - ours_found).sum(0).clamp(max=1)
    theirs_new = ((their_words != 0).float() - theirs_found).sum(0).clamp(max=1)
    any_found = ours_found.sum(0).clamp(max=1)
    overlap = (ours_found[0] + 2 * theirs_found[0] + 4 * ours_new + 8 * theirs_new + 16 * any_found).long()

    inside = (ours[Column.HEAD] <= theirs[Column.LAST]).long()
    around = (theirs[Column.HEAD] >= ours[Column.FIRST]).long()
    paragraphs = gap(Column.PARAGRAPH).clamp(min=0)
    features = (
        _bucket(gap(Column.NUMBER), 1.5, 12),
        _bucket(gap(Column.HEAD), 1.5, 15),
        _bucket(gap(Column.SENTENCE), 2, 11) + 12 * inside + 24 * around,
        paragraphs.clamp(max=4) + 5 * relation(Column.QUOTATION),
        relation(Column.SPEAKER) + 5 * either_way(Column.SPEAKER_KEY, Column.HEAD_KEY),
        ours[Column.PRONOUN] * len(PRONOUN_CLASSES) + theirs[Column.PRONOUN],
        overlap + 32 * shared(Column.HEAD_KEY, Column.HEAD_KEY).long(),
        shared(Column.PHRASE_KEY, Column.PHRASE_KEY).long()
        + 2 * either_way(Column.ACRONYM_KEY, Column.INITIALS_KEY),
        # Who "I" and "you" are turns on both pronouns and on whose turn it is.
        ours[Column.PRONOUN].clamp(max=3) * (ours[Column.PRONOUN] < 4).long()
        + 4 * theirs[Column.PRONOUN].clamp(max=3) * (theirs[Column.PRONOUN] < 4).long()
        + 16 * paragraphs.clamp(max=3),
    )
    return torch.stack(features, 2) + torch.arange(_FEATURES, device=anaphor.device) * _FEATURE_VALUES


class Linker(nn.Module):
    """Keeps a few earlier mentions for each anaphor by a cheap score, and ranks those by a careful one."""

    def __init__(self, width: int, pair_width: int) -> None:
        super().__init__()
        self.scheme = nn.Embedding.from_pretrained(torch.zeros(SCHEMES, width), freeze=False)  # type: ignore[no-untyped-call]
        self.refine = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, width))
        self.norm = nn.LayerNorm(width)
        self.parts = [_COARSE_WIDTH, pair_width, pair_width, 4]
        self.as_anaphor = nn.Linear(width, sum(self.parts))
        self.as_antecedent = nn.Linear(width, sum(self.parts))
        self.features = nn.Embedding(_FEATURES * _FEATURE_VALUES, _FEATURE_WIDTH)
        self.pair = nn.Linear(pair_width + _FEATURES * _FEATURE_WIDTH, pair_width, bias=False)
        self.score = nn.Linear(pair_width, 1)
        with torch.no_grad():
            self.as_anaphor.bias[-4:] = torch.tensor([-1.0, -1.0, 3.0, 2.0])
            self.as_anaphor.weight[-4:] *= 0.1

    def scores(
        self, vectors: Tensor, attributes: Tensor, anaphors: Tensor, candidates: Tensor | int, scheme: int = 0
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Coarse scores against all mentions, the best candidates, and their scores. "None" scores 0."""
        vectors = vectors + self.scheme.weight[scheme]
        vectors = self.norm(vectors + self.refine(vectors))
        query, our_factor, our_term, weights = self.as_anaphor(vectors[anaphors]).split(self.parts, 1)
        key, their_factor, their_term, priors = self.as_antecedent(vectors).split(self.parts, 1)
        theirs = attributes.T  # [columns, mentions]
        ours = attributes[anaphors].T[:, :, None]  # [columns, anaphors, 1]

        distance = ours[Column.NUMBER].float() - theirs[Column.NUMBER].float()
        same_head = (ours[Column.HEAD_KEY] == theirs[Column.HEAD_KEY]).float()
        same_initials = (ours[Column.ACRONYM_KEY] == theirs[Column.INITIALS_KEY]).float()
        coarse = (
            (query * _COARSE_WIDTH**-0.5 @ key.T).float()
            + (weights[:, :1] + priors[:, 0])
            + weights[:, 1:2] * distance.clamp(1, 256).log()
            + weights[:, 2:3] * (ours[Column.HEAD_KEY] != 0).float() * same_head
            + weights[:, 3:] * (ours[Column.ACRONYM_KEY] != 0).float() * same_initials
            + (distance < 1).float() * IMPOSSIBLE
        )
        kept_coarse, kept = coarse.topk(candidates, 1)

        features = self.features(pair_features(ours, attributes[kept].permute(2, 0, 1))).flatten(2)
        product = our_factor[:, None] * their_factor[kept]
        hidden = self.pair(torch.cat((product, features), 2)) + our_term[:, None] + their_term[kept]
        return coarse, kept, kept_coarse + self.score(hidden.relu())[:, :, 0]

    def forward(
        self, vectors: Tensor, attributes: Tensor, anaphors: Tensor, candidates: Tensor
    ) -> tuple[Tensor, ...]:
        return self.scores(vectors, attributes, anaphors, candidates)[1:]


class Parser(nn.Module):
    """Tags each word and labels each span, for a chart parser (after Stern, Andreas and Klein, 2017)."""

    def __init__(self, encoder_width: int, tags: int, labels: int, width: int = 192) -> None:
        super().__init__()
        self.context = nn.LSTM(encoder_width, width, bidirectional=True)
        self.tag = nn.Linear(encoder_width + 2 * width, tags)
        self.opening = nn.Linear(encoder_width + 4 * width, width)
        self.closing = nn.Linear(encoder_width + 4 * width, width, bias=False)
        self.length = nn.Embedding.from_pretrained(torch.zeros(12, width), freeze=False)  # type: ignore[no-untyped-call]
        self.span = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, labels))

    def forward(self, states: Tensor, firsts: Tensor, lasts: Tensor) -> tuple[Tensor, Tensor]:
        """[words, tags] and [spans, labels]"""
        with torch.autocast(states.device.type, enabled=False):
            context = self.context(states.float()[:, None])[0][:, 0]
        edge = torch.zeros_like(context[:1])
        own = torch.cat((states, context), 1)
        opening = self.opening(torch.cat((own, torch.cat((edge, context[:-1]))), 1))
        closing = self.closing(torch.cat((own, torch.cat((context[1:], edge))), 1))
        spans = opening[firsts] + closing[lasts] + self.length((lasts - firsts).clamp(max=11))
        return self.tag(own), self.span(spans)
