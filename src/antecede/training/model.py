"""The whole network, and its losses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from antecede.network.attributes import mention_attributes
from antecede.network.lexicon import PRONOUN_CLASSES, Forms, Lexicon
from antecede.network.passage import Array
from antecede.network.windows import cut_windows
from antecede.training.config import Stage
from antecede.training.encoder import Encoder, drop
from antecede.training.example import LONGEST_CONSTITUENT, UNKNOWN, Example
from antecede.training.heads import IMPOSSIBLE, Linker, MentionFinder, Parser

_MENTION_ODDS = (
    -2.5
)  # a little below what is used to resolve, so that the linker meets every doubtful mention
_MOST_MENTIONS = 0.4  # of the words; it binds only while the finder is untrained
_CANDIDATES = 24


@dataclass(frozen=True, slots=True)
class LossWeights:
    mention: float = 0.5
    edges: float = 0.5
    classes: float = 0.15
    links: float = 1.0
    coarse: float = 0.3
    tags: float = 0.15
    constituents: float = 0.2


class Model(nn.Module):
    def __init__(
        self, encoder: Encoder, lexicon: Lexicon, width: int, pair_width: int, parser: Parser | None
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.lexicon = lexicon
        self.finder = MentionFinder(encoder.shape.width, width)
        self.linker = Linker(width, pair_width)
        self.parser = parser

    def losses(self, examples: Sequence[Example], window: int, stage: Stage) -> dict[str, Tensor]:
        """Each loss summed over the examples, under its name in LossWeights."""
        forms = [self.lexicon.forms(example.passage.words) for example in examples]
        windows = [
            each
            for example, form in zip(examples, forms, strict=True)
            for each in cut_windows(example.passage, form, self.lexicon, window)
        ]
        states = torch.split(drop(self.encoder(windows), stage.head_dropout), list(map(len, examples)))
        totals: dict[str, Tensor] = {}
        for example, form, own in zip(examples, forms, states, strict=True):
            losses = self._coreference(example, form, own, stage.pronoun_boost) | self._syntax(example, own)
            for name, loss in losses.items():
                totals[name] = totals.get(name, 0) + loss
        return totals

    def _coreference(self, example: Example, forms: Forms, states: Tensor, boost: float) -> dict[str, Tensor]:
        def tensor(array: Array) -> Tensor:
            return torch.tensor(array.copy(), device=states.device)

        labels = example.labels
        words, odds = self.finder.words(states)
        target = tensor(labels["mention"])
        losses = {
            "mention": functional.binary_cross_entropy_with_logits(
                odds.float(), target.clamp(min=0), (target >= 0).float(), reduction="sum"
            )
        }
        chosen = (labels["entity"] != UNKNOWN) | (labels["back"] != UNKNOWN)
        if not example.scheme:
            found = odds.detach().float().cpu().numpy()
            chosen |= found > max(_MENTION_ODDS, np.quantile(found, 1 - _MOST_MENTIONS))
        if not chosen.any():
            return losses

        indices = np.flatnonzero(chosen)
        heads, marked, sentence = tensor(indices), labels[indices], tensor(example.passage.sentence)
        back, on = self.finder.first(words, sentence, heads), self.finder.last(words, sentence, heads)
        firsts, lasts = heads - back.argmax(1), heads + on.argmax(1)
        vectors = self.finder.vectors(states, words, heads, firsts, lasts)
        types, kinds = self.finder.classes(vectors)
        losses["edges"] = _choice_loss(back, marked["back"]) + _choice_loss(on, marked["on"])
        losses["classes"] = _choice_loss(types, marked["type"]) + _choice_loss(kinds, marked["kind"])

        attributes = mention_attributes(
            example.passage, forms, indices, firsts.cpu().numpy(), lasts.cpu().numpy()
        )
        everyone = tensor(np.arange(len(indices)))
        coarse, kept, fine = self.linker.scores(
            vectors, tensor(attributes), everyone, min(_CANDIDATES, len(indices)), example.scheme
        )
        entity = tensor(marked["entity"])
        targets = [
            ((tensor(marked[name])[:, None] == entity) & (entity != UNKNOWN), tensor(marked[weight]))
            for name, weight in (("entity", "weight"), ("rival", "rival_weight"))
        ]
        losses["coarse"] = _link_losses(coarse, targets).sum()
        links = _link_losses(fine, [(members.gather(1, kept), weight) for members, weight in targets])
        third_person = forms.pronoun[indices] >= PRONOUN_CLASSES.index("he")
        losses["links"] = (links * tensor(np.where(third_person, boost, 1).astype(np.float32))).sum()
        return losses

    def _syntax(self, example: Example, states: Tensor) -> dict[str, Tensor]:
        if self.parser is None or example.syntax is None:
            return {}
        reach = np.minimum(example.syntax["reach"], np.arange(len(example), 0, -1))
        firsts, lengths = np.nonzero(np.arange(LONGEST_CONSTITUENT) < reach[:, None])
        edges = torch.tensor(np.array((firsts, firsts + lengths)), device=states.device)
        tags, spans = self.parser(states, *edges)
        return {
            "tags": _choice_loss(tags, example.syntax["tag"]),
            "constituents": _choice_loss(spans, example.syntax["constituents"][firsts, lengths]),
        }


def _choice_loss(scores: Tensor, choices: Array) -> Tensor:
    """Cross-entropy, leaving out choices that are unknown or that the scores can't express."""
    target = torch.tensor(choices.astype(np.int64), device=scores.device)
    target = target.masked_fill(target >= scores.shape[1], UNKNOWN)
    impossible = scores.gather(1, target.clamp(min=0)[:, None])[:, 0] < IMPOSSIBLE / 2
    target = target.masked_fill(impossible, UNKNOWN)
    return functional.cross_entropy(scores.float(), target, ignore_index=UNKNOWN, reduction="sum")


def _link_losses(scores: Tensor, targets: Sequence[tuple[Tensor, Tensor]]) -> Tensor:
    """Cross-entropy over entities, each scored by all its candidates. What is left over goes to "none"."""
    scores = scores.float()
    loss = functional.softplus(scores.logsumexp(1))
    for members, weight in targets:
        if weight.any():
            together = scores.masked_fill(~members, IMPOSSIBLE).logsumexp(1)
            loss = loss - weight * together * (together > IMPOSSIBLE / 2)
    return loss
