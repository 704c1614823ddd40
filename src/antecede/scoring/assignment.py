"""The assignment problem on a sparse table, as CEAF and the matching of mentions pose it.

SciPy solves it too, but would add half again to the size of the base install.
"""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush

Pair = tuple[int, int]


def best_pairing(weights: Mapping[Pair, float]) -> list[Pair]:
    """The one-to-one choice among the given pairs that has the greatest total weight."""
    costs: dict[int, dict[int, float]] = {}
    for (row, column), weight in weights.items():
        # Each row has a spare, negative column of its own that stands for "unpaired".
        costs.setdefault(row, {~row: 0.0})[column] = -weight
    prices: dict[int, float] = defaultdict(float)
    row_of: dict[int, int] = {}
    column_of: dict[int, int] = {}
    for start in costs:
        column, reached_from = _cheapest_path(start, costs, prices, row_of)
        while (row := reached_from[column]) != start:
            row_of[column], column_of[row], column = row, column, column_of[row]
        row_of[column], column_of[start] = start, column
    return [(row, column) for row, column in column_of.items() if column >= 0]


def _cheapest_path(
    row: int, costs: Mapping[int, Mapping[int, float]], prices: dict[int, float], row_of: Mapping[int, int]
) -> tuple[int, dict[int, int]]:
    """Dijkstra's search for a free column, which updates the prices (Jonker and Volgenant, 1987)."""
    # Among equals, free columns come first, and then the search is breadth first.
    frontier: list[tuple[float, bool, int, int, int]] = []
    distances: dict[int, float] = {}
    reached_from: dict[int, int] = {}
    so_far = 0.0
    while True:
        for column, cost in costs[row].items():
            if column not in distances:
                distance = so_far + cost - prices[column]
                heappush(frontier, (distance, column in row_of, len(distances), column, row))
        distance, is_taken, _, column, row = heappop(frontier)
        while column in distances:
            distance, is_taken, _, column, row = heappop(frontier)
        distances[column], reached_from[column] = distance, row
        if not is_taken:
            break
        row = row_of[column]
        so_far = distance - (costs[row][column] - prices[column])
    for passed, nearer in distances.items():
        prices[passed] += nearer - distance
    return column, reached_from
