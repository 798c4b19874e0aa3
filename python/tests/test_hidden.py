"""Puzzles of hidden information."""

import itertools
import pickle

import pytest
from support import expected

import strategic
from strategic.knowledge import Questions, Worlds, about, is_true


class Fox(strategic.HiddenGame):
    def __init__(self, holes):
        self.holes = range(holes)

    def states(self):
        return self.holes

    def actions(self, known):
        return self.holes

    def step(self, fox, hole):
        return "won" if fox == hole else [("empty", to) for to in (fox - 1, fox + 1) if to in self.holes]


class Coins(strategic.HiddenGame):
    def __init__(self, coins):
        self.coins = range(coins)

    def states(self):
        return itertools.product(self.coins, [1, -1])

    def actions(self, known):
        return (list(it) for it in itertools.product([0, 1, -1], repeat=len(self.coins)) if sum(it) == 0)

    def step(self, state, pans):
        return [(pans[state[0]] * state[1], state)]

    def done(self, known):
        return len(known) == 1


def test_the_published_rounds():
    for row in (row for row in expected("rounds.tsv") if row["checked"] == "yes"):
        assert str(strategic.verify(strategic.prove(row["game"])).rounds).lower() == row["rounds"]


@pytest.mark.parametrize(
    ("game", "rounds"), [(Fox(5), 6), (Fox(7), 10), (Coins(2), None), (Coins(4), 3), (Coins(7), 3)]
)
def test_a_class_is_solved_and_proved(game, rounds):
    found, verified = strategic.solve(game), strategic.verify(strategic.prove(game), game)
    assert (
        (found.sure_win, found.rounds) == (verified.sure_win, verified.rounds) == (rounds is not None, rounds)
    )
    assert found.outcome is verified.outcome is None
    assert pickle.loads(pickle.dumps(found)) == found
    assert strategic.check(game).positions > 0


def test_counting_is_used_only_if_the_rules_read_no_states():
    class Nosy(Coins):
        def done(self, known):
            return len(set(known)) == 1

    assert strategic.verify(strategic.prove(Coins(5))).trusted == ("moves", "counting")
    assert strategic.verify(strategic.prove(Nosy(5))).trusted == ("moves",)


def test_the_tree_finds_every_coin():
    game = Coins(6)
    for state in game.states():
        tree, known = strategic.decision_tree(game), list(game.states())
        while tree.action is not None:
            [(seen, _)] = game.step(state, tree.action)
            known = [it for it in known if game.step(it, tree.action)[0][0] == seen]
            tree = tree.branches[str(seen)]
        assert known == [state]
    assert strategic.decision_tree(Coins(2)) is None


def test_strategies_and_later_positions_use_the_objects_of_the_class():
    # The first two shots must be at one inner hole and then the other, and so must the last two.
    assert (
        strategic.count(strategic.within(Fox(4), 4)).winning
        == strategic.count("within(hunt:1:path:4; 4)").winning
        == 2
    )
    assert strategic.solve(strategic.after(Fox(5), 1, "empty")).best_move == 2
    assert "keep the secret" in strategic.prove(Fox(4)).html()
    assert [row["rounds"] for row in strategic.table(Fox, holes=[3, 4])] == [2, 4]
    assert "no sure win" in strategic.table("hunt:{m}:cycle:{n}", m=[1, 2], n=[3, 4]).svg()


def test_questions():
    numbers = Worlds(range(12))
    facts = {f"below {bound}": numbers.fact(lambda it, bound=bound: it < bound) for bound in numbers}
    goals = [
        about(numbers.fact(lambda it: it)),
        about(numbers.fact(lambda it: it // 4)),
        is_true(facts["below 5"]),
    ]
    assert [strategic.solve(Questions(goal, facts)).rounds for goal in goals] == [4, 2, None]


@pytest.mark.parametrize("result", [None, ("empty", 1), "empty", [("empty", [1])], [1]])
def test_a_result_of_the_wrong_shape_is_a_type_error(result):
    class Wrong(Fox):
        def step(self, fox, hole):
            return result

    with pytest.raises(TypeError, match="`step` must return"):
        strategic.solve(Wrong(3))


def test_an_exception_comes_out_as_itself_and_a_false_hook_is_found():
    class Raising(Fox):
        def actions(self, known):
            yield 0
            raise KeyError("mine")

    class Boastful(Coins):
        def capacity(self, rounds):
            return 2**rounds

    with pytest.raises(KeyError, match="mine"):
        strategic.solve(Raising(3))
    with pytest.raises(strategic.BrokenLaw, match="capacity"):
        strategic.check(Boastful(3))
    with pytest.raises(strategic.InputError, match="within"):
        strategic.count(Fox(3))


def test_a_generator_may_not_return_a_result():
    class Losing(Fox):
        def step(self, fox, hole):
            if fox != hole:
                return "lost"
            yield "won"

    class Idle(Fox):
        def actions(self, known):
            yield 0
            return [1, 2]

    for game in Losing(3), Idle(3):
        with pytest.raises(TypeError, match="must yield"):
            strategic.solve(game)


class Telling(Fox):
    def __init__(self, tell):
        self.holes, self.tell = range(2), tell

    def step(self, fox, hole):
        return [(self.tell(fox), fox)]

    def done(self, known):
        return known in ({0}, {1})


@pytest.mark.parametrize(
    ("tell", "flaw"),
    [
        (lambda fox: object(), "address"),
        (lambda fox: {0, 8} if fox else {8, 0}, "sort it"),
        (lambda fox: (1.0,) if fox else (1,), "reads otherwise"),
    ],
)
def test_an_observation_whose_text_says_more_or_less_than_it_is_refused(tell, flaw):
    with pytest.raises(TypeError, match=flaw):
        strategic.solve(Telling(tell))


def test_what_is_known_equals_a_set_and_an_observation_may_be_a_list():
    assert [strategic.solve(Telling(tell)).rounds for tell in (lambda fox: [fox], lambda fox: (0,))] == [
        1,
        None,
    ]
