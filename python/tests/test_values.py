"""The values of partizan games, and knowledge."""

import itertools
from fractions import Fraction

import pytest
from support import expected

import strategic
from strategic import Value
from strategic.knowledge import Agent, Model, Worlds, about, is_true


@pytest.mark.parametrize("row", expected("values.tsv")[::12], ids=lambda row: row["game"][:30])
def test_published_values(row):
    value = Value(row["canonical"])
    assert (value.temperature, value.mean) == (Fraction(row["temperature"]), Fraction(row["mean"]))
    assert value.outcome_class == row["class"]
    assert value == Value(str(value)) == Value.of_options(value.left_options, value.right_options)
    assert value - value == 0


def test_the_order_is_partial_and_numbers_are_pythons():
    star, up = Value("*"), Value("^")
    assert (star <= 0, star >= 0) == (False, False)
    assert 0 < up < Fraction(1, 1024)
    assert strategic.compare(up + up, "nim:1") == ">"
    assert {Value("1/2"): "half"}[Fraction(1, 2)] == "half"
    assert 1 - Value("{1|0}") == Value("{1|0}")
    assert star != Fraction(1, 3)
    with pytest.raises(strategic.InputError):
        Value(Fraction(1, 3))
    with pytest.raises(TypeError):
        star + 0.5


@pytest.mark.parametrize("muddy", [1, 2, 3, 4])
def test_muddy_children_know_in_the_round_of_their_number(muddy):
    worlds = Worlds(itertools.product([False, True], repeat=4))
    own = [worlds.fact(lambda world, child=child: world[child]) for child in range(4)]
    agents = [Agent(about(worlds.list(own[:it] + own[it + 1 :])), about(own[it])) for it in range(4)]
    model, someone = Model(worlds, agents), is_true(worlds.fact(any))
    world = (True,) * muddy + (False,) * (4 - muddy)
    assert not model.common(range(4), someone).at(world)
    model.announce(someone)
    assert model.common(range(4), someone).at(world)
    assert model.rounds(world)[:muddy] == [(False,) * 4] * (muddy - 1) + [world]


def test_facts_about_other_worlds_are_refused():
    one, other = Worlds("ab"), Worlds("abc")
    for call in [
        lambda: one.fact(bool) & other.fact(bool),
        lambda: Model(one, [Agent(about(other.fact(str)), about(one.fact(str)))]),
        lambda: Model(one, []).agent(0),
        lambda: one.fact(str).at("c"),
    ]:
        with pytest.raises(strategic.InputError):
            call()
