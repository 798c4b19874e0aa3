"""The games on graphs, for a graph from NetworkX."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from . import _native
from ._errors import InputError
from ._rules import AnyGame, Guests


class Graph(Protocol):
    """What is needed of a NetworkX graph."""

    @property
    def nodes(self) -> Iterable[Hashable]: ...
    @property
    def edges(self) -> Iterable[tuple[Any, ...]]: ...
    def is_directed(self) -> bool: ...


@dataclass(frozen=True, repr=False)
class _OnGraph(AnyGame):
    """A game on a copy of a graph. Each node has a label, and each edge is a pair of their places."""

    game: str
    nodes: tuple[Hashable, ...]
    labels: tuple[str, ...] = field(compare=False)
    edges: tuple[tuple[int, int], ...]

    @cached_property
    def _nodes(self) -> dict[str, Hashable]:
        return dict(zip(self.labels, self.nodes, strict=True))

    @cached_property
    def _moves(self) -> dict[str, Any]:
        if self.game != "arc-kayles":
            return self._nodes
        return {f"{self.labels[a]}-{self.labels[b]}": (self.nodes[a], self.nodes[b]) for a, b in self.edges}

    def _notation(self, guests: Guests) -> str:
        return f"{self.game}:{_native.graph_name(self.labels, self.edges)}"

    def _move(self, label: str, own: Any) -> Any:
        return self._moves[label]

    def _label(self, move: Any) -> str:
        is_edge = self.game == "arc-kayles" and isinstance(move, tuple)
        wanted = [move, move[::-1]] if is_edge else [move]
        label = next((label for label, own in self._moves.items() if own in wanted), None)
        if label is None:
            raise InputError(f"the graph has no {'edge' if self.game == 'arc-kayles' else 'node'} {move!r}")
        return label

    def _position(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {side: self._position(labels) for side, labels in data.items()}
        return tuple(self._nodes[str(label)] for label in data)

    def __repr__(self) -> str:
        return f"<{self.game} on {len(self.nodes)} nodes and {len(self.edges)} edges>"


def _on_graph(game: str, graph: Graph) -> AnyGame:
    if not hasattr(graph, "is_directed"):
        raise TypeError(f"expected a NetworkX graph, not {type(graph).__name__}")
    if graph.is_directed():
        raise InputError("the game needs an undirected graph: give it `graph.to_undirected()`")
    places = {node: place for place, node in enumerate(graph.nodes)}
    pairs = ((places[edge[0]], places[edge[1]]) for edge in graph.edges)
    edges = tuple(sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}))
    # A node's text is its label, if each move then has a label of its own. Otherwise the nodes are numbered.
    labels = tuple(map(str, places))
    are_plain = all(0 < len(label) < 100 and label.isprintable() for label in labels)
    moves = {f"{labels[a]}-{labels[b]}" for a, b in edges}
    if not (are_plain and len(set(labels)) == len(labels) and len(moves) == len(edges)):
        labels = tuple(map(str, places.values()))
    _native.graph_name(labels, edges)
    return _OnGraph(game, tuple(places), labels, edges)


def node_kayles(graph: Graph) -> AnyGame:
    """Play Node Kayles on a graph: a move removes a node and its neighbours, and is that node.

    The graph is copied, without its loops and parallel edges. It may have 1,024 nodes, of any hashable type.
    """
    return _on_graph("node-kayles", graph)


def arc_kayles(graph: Graph) -> AnyGame:
    """Play Arc Kayles on a graph: a move removes an edge and its ends, and is that pair of nodes."""
    return _on_graph("arc-kayles", graph)


def snort(graph: Graph) -> AnyGame:
    """Play Snort on a graph: a move colours a node that is not next to the opponent's colour."""
    return _on_graph("snort", graph)


def col(graph: Graph) -> AnyGame:
    """Play Col on a graph: a move colours a node that is not next to the mover's own colour."""
    return _on_graph("col", graph)
