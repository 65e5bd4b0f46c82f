import pytest
from support import run_source, solved, with_a_slip

import tttlib as ttt


@pytest.mark.parametrize(
    "old, new, said",
    [
        ("+ seconds", "+ 0.2", "within the `seconds`"),
        ("depth, deadline)", "depth, math.inf)", "within the `seconds`"),
        ("time.monotonic() + seconds", "seconds", "less than half"),
        ("return move", "return drop_at_depth(board, 1, math.inf)", "X threatens to win"),
        ("return move", "return 0, move[1]", "no piece can land"),
    ],
)
def test_a_slip_is_named(old, new, said, impatient):
    assert said in repr(ttt.check(with_a_slip("league_move", old, new)["league_move"]))


def test_one_of_our_players_is_not_the_learners():
    source = "def league_move(board, seconds):\n    return ttt.LADDER['planner'](board, seconds)"
    assert ttt.check(run_source(source, names=solved(14))["league_move"]).mistake == "borrowed"
