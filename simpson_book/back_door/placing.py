"""Where the diagram lab puts each node: where the reader left it, where a pasted text says, or in tidy rows."""

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations

from simpson_lib.causal import DAG
from simpson_lib.drawing.graph_layout import layered
from simpson_lib.drawing.graph_shapes import Pixel, half_size
from simpson_lib.drawing.graphs import place_nodes
from simpson_lib.drawing.shapes import WIDTH

MOST_NODES_DRAWN = 40
MOST_EDGES_DRAWN = 100
_LEAST_HEIGHT, _MOST_HEIGHT = 256, 4000
WIDE = 680
# Names that would fill more than this, laid end to end, leave no room for arrows on a narrow panel.
_MOST_NAMES_NARROW = 640


def drawable(graph: DAG) -> bool:
    return len(graph.nodes) <= MOST_NODES_DRAWN and len(graph.edges) + len(graph.bidirected) <= MOST_EDGES_DRAWN


@lru_cache(maxsize=1)  # One frame asks three times.
def width_of(graph: DAG) -> int:
    """The usual width, or a whole row of the page for a large diagram."""
    many = sum(2 * half_size(node)[0] + 20 for node in graph.nodes) > _MOST_NAMES_NARROW
    spread = _in_pixels(graph) and any(x > WIDTH - 16 for x, _ in graph.positions.values())
    return WIDE if many or spread else WIDTH


def _in_pixels(graph: DAG) -> bool:
    spots = graph.positions.values()
    return bool(spots) and all(16 <= x <= WIDE - 16 and 16 <= y <= _MOST_HEIGHT for x, y in spots)


def places(graph: DAG) -> dict[str, Pixel]:
    """Each node's centre. Positions that all lie on the panel are taken as its pixels, and others are stretched."""
    width = width_of(graph)
    if _in_pixels(graph):
        found = {node: on_panel(node, place, width) for node, place in graph.positions.items()}
        for node in graph.nodes:
            found[node] = found.get(node) or on_panel(node, _emptiest(found, width), width)
        return found
    if len(graph.positions) == len(graph.nodes):
        for height in (round(width * share) for share in (0.71, 1, 1.3)):
            if not _crowded(stretched := place_nodes(graph, height=height, width=width)[0]):
                return stretched
    rows, height = layered(graph, width)
    return {node: (x, y + max(0, _LEAST_HEIGHT - height) / 2) for node, (x, y) in rows.items()}


def pinned(graph: DAG) -> DAG:
    """The graph with every node fixed where it is drawn, so that an edit moves nothing else."""
    width = width_of(graph)
    return graph.replace(positions={node: on_panel(node, place, width) for node, place in places(graph).items()})


def height_of(found: Mapping[str, Pixel]) -> int:
    return round(max([_LEAST_HEIGHT, *(y + half_size(node)[1] + 10 for node, (_, y) in found.items())]))


def on_panel(node: str, place: Pixel, width: int) -> Pixel:
    """The nearest whole pixel at which all of a node shows."""
    across, down = half_size(node)
    x, y = max(across + 2, min(place[0], width - across - 2)), max(down + 2, min(place[1], _MOST_HEIGHT))
    return round(x), round(y)


def _emptiest(taken: Mapping[str, Pixel], width: int) -> Pixel:
    """The spot furthest from every node, or a new row if there is no room."""

    def room(spot: Pixel) -> float:
        return min(math.hypot((spot[0] - x) / 1.6, spot[1] - y) for x, y in taken.values())

    bottom = height_of(taken)
    best = max(((x, y) for y in range(40, bottom - 20, 45) for x in range(60, width - 30, 60)), key=room)
    return best if room(best) >= 55 else (width / 2, bottom + 40)


def _crowded(found: Mapping[str, Pixel]) -> bool:
    """Whether two nodes are too close for an arrow to show between them."""
    return any(
        all(abs(found[a][axis] - found[b][axis]) < half_size(a)[axis] + half_size(b)[axis] + 18 for axis in (0, 1))
        for a, b in combinations(found, 2)
    )
