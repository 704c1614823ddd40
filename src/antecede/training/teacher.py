"""Model-labelled examples: a teacher's mentions, entities and probabilities on plain text."""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from antecede.network.adapter import checksum
from antecede.network.passage import Array, Passage
from antecede.network.runtime import Network
from antecede.resolvers.neural.appositions import fuse_appositions
from antecede.resolvers.neural.candidates import rank_antecedents
from antecede.resolvers.neural.decoding import Decoder
from antecede.resolvers.neural.mentions import find_mentions
from antecede.training.example import Example, blank_labels


def model_labelled(
    teacher: Path, passages: Sequence[Passage], cache: Path, threads: int, report: Callable[[str], None]
) -> list[Example]:
    """Each passage's labels are kept in `cache`, so an interrupted run labels nothing twice."""
    network = Network(teacher)
    cache = cache / checksum(teacher / "linker.onnx")[:16]
    cache.mkdir(parents=True, exist_ok=True)

    def example(passage: Passage) -> Example:
        path = cache / f"{hashlib.sha256(' '.join(passage.words).encode()).hexdigest()[:24]}.npy"
        if not path.exists():
            with path.with_suffix(".partial").open("wb") as file:
                np.save(file, label(network, passage))
            path.with_suffix(".partial").replace(path)
        report("")
        return Example(passage, np.load(path))

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(example, passages))


def label(network: Network, passage: Passage) -> Array:
    labels = blank_labels(len(passage))
    if not len(passage):
        return labels
    found = find_mentions(network, passage, network.lexicon.forms(passage.words), (), threads=1)
    found, choices = fuse_appositions(passage, found, list(rank_antecedents(network, found)))
    decoder = Decoder(passage, found, choices)
    labels["mention"] = 1 / (1 + np.exp(-found.word_odds))
    columns = {"back": found.heads - found.firsts, "on": found.lasts - found.heads, "type": found.types}
    for field, values in (columns | {"kind": found.kinds}).items():
        labels[field][found.heads] = values
    for head, each in zip(found.heads.tolist(), choices, strict=True):
        entity, totals = decoder.entity_of(each.mention), decoder.entity_probabilities(each)
        row = labels[head]
        row["entity"], row["weight"] = entity, totals.pop(entity, 0)
        if totals:
            row["rival"], row["rival_weight"] = max(totals.items(), key=lambda pair: pair[1])
        # Only two entities are kept, so share out what the others had.
        kept = max(row["weight"] + row["rival_weight"] + each.none, 1e-6)
        row["weight"] /= kept
        row["rival_weight"] /= kept
    return labels
