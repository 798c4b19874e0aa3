"""Graphs from NetworkX, and games from OpenSpiel."""

import functools

import networkx as nx
import pyspiel
import pytest
from support import expected

import strategic


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "rename",
    [lambda n: n, lambda n: (n, "x"), lambda n: [n // 2, str(n // 2)][n % 2], lambda n: f'"{n}-\n'[:4]]
    + [lambda n: object(), lambda n: "-" * (n + 1), lambda n: f"{n}:a, b#1)"],
)
def test_any_nodes_come_back_as_moves(seed, rename):
    graph = nx.relabel_nodes(nx.gnp_random_graph(8, 0.3, seed=seed), {n: rename(n) for n in range(8)})

    @functools.cache
    def nimber(nodes):
        return min(set(range(9)) - {nimber(nodes - {node, *graph[node]}) for node in nodes})

    game, nodes = strategic.node_kayles(graph), frozenset(graph)
    solution = strategic.solve(game, moves=True)
    assert solution.nimber == nimber(nodes)
    assert {it.move: it.nimber for it in solution.moves} == {
        it: nimber(nodes - {it, *graph[it]}) for it in graph
    }
    assert all(it.nimber == nimber(frozenset(it.position)) for it in strategic.positions(game))
    assert strategic.verify(strategic.Proof(str(strategic.prove(game)))).outcome == solution.outcome
    arcs = strategic.arc_kayles(graph)
    for it in strategic.solve(arcs, moves=True).moves:
        rest = graph.subgraph(nodes - set(it.move))
        assert graph.has_edge(*it.move)
        assert strategic.solve(strategic.node_kayles(nx.line_graph(rest))).nimber == it.nimber
        assert strategic.solve(strategic.after(arcs, it.move)).nimber == it.nimber


def test_the_partizan_games_and_odd_graphs():
    assert strategic.value(strategic.snort(nx.path_graph("ab"))) == strategic.Value("{1|-1}")
    assert strategic.value(strategic.col(nx.path_graph("ab"))) == 0
    assert next(strategic.positions(strategic.snort(nx.path_graph("ab")))).outcome == "win"
    assert strategic.solve(strategic.node_kayles(nx.Graph())).outcome == "loss"
    assert strategic.solve(strategic.node_kayles(nx.MultiGraph([(1, 2), (1, 2), (3, 3)]))).nimber == 0
    for graph in [nx.DiGraph([(1, 2)]), nx.path_graph(2000)]:
        with pytest.raises(strategic.InputError):
            strategic.node_kayles(graph)


@pytest.mark.parametrize("row", expected("openspiel.tsv"), ids=lambda row: row["game"])
def test_openspiels_values(row):
    assert strategic.solve(strategic.openspiel(pyspiel.load_game(row["game"]))).value == int(row["value"])


def test_a_state_with_a_key_is_solved_and_proved():
    state = pyspiel.load_game("tic_tac_toe").new_initial_state().child(4).child(1)
    game = strategic.openspiel(state, key=str)
    solution = strategic.solve(game)
    assert solution.outcome == strategic.verify(strategic.prove(game), game).outcome == "win"
    assert strategic.solve(strategic.openspiel(state.child(solution.best_move))).outcome == "loss"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("kuhn_poker", "hidden"), ("backgammon", "chance"), ("matrix_rps", "in turn"), ("catch", "1 player")],
)
def test_other_games_of_openspiel_are_refused(name, cause):
    with pytest.raises(strategic.InputError, match=cause):
        strategic.openspiel(pyspiel.load_game(name))
