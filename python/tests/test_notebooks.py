"""Pictures, pickles and the tour."""

import html
import pickle
import xml.etree.ElementTree as ET

import nbclient
import nbformat
import networkx as nx
import pyspiel
import pytest
from support import ROOT, Domineering, Squares

import strategic

MARKUP = '</text><script>alert("x")</script>'


class Marked(Squares):
    def name(self):
        return MARKUP

    def show(self, n):
        return MARKUP


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize(
    "make",
    [
        lambda: strategic.parse("chomp:3x4") + Marked(3),
        lambda: strategic.node_kayles(nx.path_graph([MARKUP, 1, 2])),
        lambda: next(strategic.positions(Marked(3))),
        lambda: next(strategic.positions("cram:2x3")),
        lambda: strategic.strategies(Marked(11))[0],
        lambda: strategic.strategies("kayles-prime:13")[0],
        lambda: strategic.table("kayles:{n}", n=range(20)),
        lambda: strategic.table("wythoff:{a},{b}", a=range(5), b=range(5), outcome_only=True),
        lambda: strategic.table(lambda n: Marked(n), n=range(5)),
        lambda: strategic.value("domineering:2x3").thermograph,
    ],
)
def test_a_picture_is_svg_in_which_text_stays_text(make):
    tags = [it.tag.rpartition("}")[2] for it in ET.fromstring(make()._repr_svg_()).iter()]
    assert tags[0] == "svg"
    assert len(tags) > 1
    assert "script" not in tags


def test_a_proof_is_a_page_that_cannot_reach_the_notebook():
    proof = strategic.prove(Marked(4))
    before, page, after = proof._repr_html_().partition(html.escape(proof.html()))
    assert before.startswith('<iframe sandbox="allow-scripts" ')
    assert (before[-8:], after) == ('srcdoc="', '"></iframe>')
    assert MARKUP not in html.unescape(page)


@pytest.mark.parametrize(
    "make",
    [
        lambda: strategic.misere(strategic.parse("nim:2") + strategic.node_kayles(nx.petersen_graph())),
        lambda: strategic.solve(Domineering(2, 2), moves=True),
        lambda: strategic.count("kayles-prime:22"),
        lambda: next(strategic.positions("nim:1,2")),
        lambda: strategic.verify(strategic.prove("domineering:2x3", "values")),
        lambda: strategic.value("amazons:X.../...O"),
        lambda: strategic.value("domineering:4x5").thermograph,
        lambda: strategic.check("nim:2"),
    ],
)
def test_results_pickle(make):
    assert pickled(make()) == make()


def test_games_proofs_tables_strategies_and_errors_pickle():
    spiel = strategic.openspiel(pyspiel.load_game("nim(pile_sizes=1;2)"))
    assert strategic.solve(pickled(spiel)) == strategic.solve(spiel)
    assert strategic.verify(pickled(strategic.prove(Squares(7)))).outcome == "loss"
    table, strategy = strategic.table(lambda n: Squares(n), n=range(9)), strategic.strategies("nim:2,3,3")[2]
    assert list(pickled(table)) == list(table)
    assert list(pickled(strategy).plays()) == list(strategy.plays())
    with pytest.raises(strategic.InputError) as raised:
        strategic.solve("nmi:3")
    assert (str(pickled(raised.value)), vars(pickled(raised.value))) == (
        str(raised.value),
        vars(raised.value),
    )


def test_the_tour_runs(tmp_path):
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {kind for output in outputs for kind in output.get("data", {})} >= {"image/svg+xml", "text/html"}
