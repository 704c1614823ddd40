"""The assignment problem on a sparse table, as CEAF and the matching of mentions pose it."""

from collections.abc import Mapping

Pair = tuple[int, int]


def best_pairing(weights: Mapping[Pair, float]) -> list[Pair]:
    """The one-to-one choice among the given pairs that has the greatest total weight."""
    chosen = _dominant(weights)
    rows, columns = {row for row, _ in chosen}, {column for _, column in chosen}
    rest = {
        pair: weight for pair, weight in weights.items() if pair[0] not in rows and pair[1] not in columns
    }
    for group in _connected(rest):
        chosen += _solve({pair: rest[pair] for pair in group})
    return chosen


def _dominant(weights: Mapping[Pair, float]) -> list[Pair]:
    """A pair that outweighs its best two rivals together is in every best choice. Most pairs are such."""
    tops: tuple[dict[int, list[float]], ...] = ({}, {})
    for pair, weight in weights.items():
        for side, node in zip(tops, pair, strict=True):
            top = side.setdefault(node, [0.0, 0.0])
            if weight > top[1]:
                top[:] = (weight, top[0]) if weight > top[0] else (top[0], weight)
    # The second best of a row or column is at least the pair's own weight, unless the pair is its best.
    return [pair for pair, weight in weights.items() if weight > tops[0][pair[0]][1] + tops[1][pair[1]][1]]


def _connected(weights: Mapping[Pair, float]) -> list[list[Pair]]:
    touching: dict[Pair, list[Pair]] = {}
    for pair in weights:
        for node in enumerate(pair):
            touching.setdefault(node, []).append(pair)
    groups = []
    while touching:
        pending, group = touching.popitem()[1], set()
        while pending:
            group.add(pair := pending.pop())
            for node in enumerate(pair):
                pending += touching.pop(node, ())
        groups.append(sorted(group))
    return groups


def _solve(weights: Mapping[Pair, float]) -> list[Pair]:
    if any(len(set(side)) == 1 for side in zip(*weights, strict=True)):
        return [max(weights, key=weights.__getitem__)]

    import numpy as np
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    pairs = np.array(list(weights), dtype=np.int32)
    row_ids, rows = np.unique(pairs[:, 0], return_inverse=True)
    column_ids, columns = np.unique(pairs[:, 1], return_inverse=True)
    # The solver matches every row, so each gets a spare column of its own that stands for "unpaired".
    spare = np.arange(len(row_ids))
    values = 1 + np.concatenate([list(weights.values()), np.zeros(len(spare))])
    graph = csr_matrix((values, (np.r_[rows, spare], np.r_[columns, spare + len(column_ids)])))
    rows, columns = min_weight_full_bipartite_matching(graph, maximize=True)
    real = columns < len(column_ids)
    return list(zip(row_ids[rows[real]].tolist(), column_ids[columns[real]].tolist(), strict=True))
