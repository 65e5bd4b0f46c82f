"""The shortcut remembers a steady search, and never a call that may use chance."""

import random

import numpy.random  # noqa: F401  (loaded, as it is in a notebook that uses it)
import pytest
from support import run_source

import tttlib as ttt
from tttlib.learner_code.guard import seeded
from tttlib.learner_code.shortcut import Shortcut

# What stands above the function, and the lines with which it picks a `move`.
ROUTES = {
    "module": ("import random", "move = random.choice(free)"),
    "renamed": ("import random as luck", "move = luck.choice(free)"),
    "from": ("from random import choice", "move = choice(free)"),
    "from, built in": ("from random import random", "move = free[int(random() * 9)]"),
    "inner import": ("", "import random; move = random.choice(free)"),
    "inner from": ("", "from random import choice; move = choice(free)"),
    "inner player": ("", "from tttlib import ai_move; move = ai_move(board)"),
    "inner numpy": ("", "import numpy; move = free[numpy.random.randint(9)]"),
    "__import__": ("", "move = __import__('random').choice(free)"),
    "numpy": ("import numpy as np", "move = free[np.random.randint(9)]"),
    "from numpy": ("from numpy.random import randint", "move = free[randint(9)]"),
    "generator": (
        "import numpy; rng = numpy.random.default_rng(1)",
        "move = free[rng.integers(9)]",
    ),
    "Random": ("import random; rng = random.Random(1)", "move = rng.choice(free)"),
    "SystemRandom": ("from random import SystemRandom", "move = SystemRandom().choice(free)"),
    "secrets": ("import secrets", "move = secrets.choice(free)"),
    "os": ("", "import os; move = free[os.urandom(1)[0] % 9]"),
    "ai_move": ("", "move = ttt.ai_move(board)"),
    "ai_smart_move": ("from tttlib import ai_smart_move", "move = ai_smart_move(board)"),
    "opponent": ("", "move = ttt.opponent('hard')(board)"),
    "made opponent": ("rival = ttt.opponent('easy')", "move = rival(board)"),
    "getattr": ("", "move = getattr(ttt, 'ai_move')(board)"),
    "list": ("PLAYERS = [ttt.ai_move]", "move = PLAYERS[0](board)"),
    "tuple": ("PLAYERS = (ttt.ai_move,)", "move = PLAYERS[0](board)"),
    "frozenset": ("PLAYERS = frozenset([ttt.ai_move])", "move = list(PLAYERS)[0](board)"),
    "dict": ("PLAYERS = {'a': [lambda b: ttt.ai_move(b)]}", "move = PLAYERS['a'][0](board)"),
    "helper": ("def pick(b): return ttt.ai_move(b)", "move = pick(board)"),
    "default": ("def pick(b, how=ttt.ai_move): return how(b)", "move = pick(board)"),
    "module handed on": ("def pick(m, b): return m.ai_move(b)", "move = pick(ttt, board)"),
    "partial": ("import functools; pick = functools.partial(ttt.ai_move)", "move = pick(board)"),
    "method of a tuple": (
        "class P(tuple):\n    def pick(self, b): return ttt.ai_move(b)\nP0 = P()",
        "move = P0.pick(board)",
    ),
    "passed in": ("", "move = player(board)"),
}
PLAYOUT = """
import tttlib as ttt
{top}
def playout(board, depth, player=None):
    if depth:
        return playout(board, depth - 1, player)
    free = ttt.empty_cells(board)
    {pick}
    return move
"""
SEARCH = """
import random
import numpy as np
import tttlib as ttt
from tttlib.game.rules import after
{top}
def score(board, mark):
    print("call")
    if result := ttt.game_result(board):
        return dict(X=-1, draw=0, O=1)[result]
    rival = "X" if mark == "O" else "O"
    scores = [score(after(board, move, mark), rival) for move in ttt.empty_cells(board)]
    return int(np.max(scores)) if mark == "O" else min(scores)

def player(board):
    scores = dict((m, score(after(board, m, "O"), "X")) for m in ttt.empty_cells(board))
    best = [move for move in scores if scores[move] == max(scores.values())]
    {pick}
"""


@pytest.mark.parametrize("route", ROUTES)
def test_chance_is_never_frozen(route):
    top, pick = ROUTES[route]
    playout = run_source(PLAYOUT.format(top=top, pick=pick))["playout"]
    quick = Shortcut(playout).function or playout
    passed = ttt.ai_move if route == "passed in" else None
    assert len({quick(ttt.new_board(), 2, passed) for _ in range(40)}) > 1


@pytest.mark.parametrize(
    "top, pick",
    [
        ("", "return random.choice(best)"),
        ("", "from random import choice; return choice(best)"),
        ("", "return best[np.random.randint(len(best))]"),
        ("rng = random.Random(1)", "return rng.choice(best)"),
        ("rng = np.random.default_rng(1)", "return best[rng.integers(len(best))]"),
        ("", "return ttt.ai_move(board) if random.random() < 0.5 else best[0]"),
        ("", "return player(board) if random.random() < 0.2 else random.choice(best)"),
    ],
)
def test_a_steady_search_under_a_caller_with_chance_is_sped_up(top, pick, capsys):
    def moves_and_calls(speed_up):
        player = speed_up(run_source(SEARCH.format(top=top, pick=pick))["player"])
        with seeded(0):
            moves = [player(ttt.parse_board("XO./.X./..O")) for _ in range(10)]
        return moves, capsys.readouterr().out.count("call")

    plain_moves, plain_calls = moves_and_calls(lambda player: player)
    moves, calls = moves_and_calls(lambda player: Shortcut(player).function)
    assert moves == plain_moves and calls < plain_calls / 10


def test_a_generator_in_a_container_still_follows_the_seed():
    source = SEARCH.format(top="PICKS = [('any', random.choice)]", pick="return PICKS[0][1](best)")
    player = run_source(source)["player"]
    quick, board = Shortcut(player).function or player, ttt.parse_board("XO./.X./..O")
    with seeded(0):
        before = random.getstate()
        quick(board)
        assert random.getstate() != before


def test_a_named_tuple_does_not_cost_the_shortcut():
    top = "from collections import namedtuple; Move = namedtuple('Move', 'row col')"
    player = run_source(SEARCH.format(top=top, pick="return Move(*best[0])"))["player"]
    assert Shortcut(player).function
