"""Lesson 14's `my_rating` is marked by its quality."""

import pytest
from exercises.evaluations import CARELESS, SENSIBLE, my_rating
from support import exercise_file, run_source, solved

import tttlib as ttt

CAN_WIN = "threats_of(board, player) & set(legal_drops(board))"


def rating(body):
    source = f"def my_rating(board, player):\n    return {body}"
    return run_source(source, names=solved(14))["my_rating"]


@pytest.mark.slow
@pytest.mark.parametrize("idea", [*SENSIBLE, *CARELESS])
def test_sensible_ideas_pass_and_careless_ones_do_not(idea):
    verdict = ttt.check(my_rating((SENSIBLE | CARELESS)[idea]))
    assert verdict.passed == (idea in SENSIBLE) and "the score to beat is 75" in repr(verdict)


def test_the_table_alone_is_shown_a_pair_that_it_gets_wrong():
    verdict = ttt.check(rating("rate_board(board)"))
    assert not verdict.passed and "Its score is 74.1" in repr(verdict)
    won, (lost,) = verdict.board, verdict.illustration.boards
    assert solved(14)["rate_board"](won) < solved(14)["rate_board"](lost)


@pytest.mark.parametrize(
    "body, said",
    [
        ("str(1)", "a rating is a number"),
        ("math.nan", "a rating is a number"),
        (f"math.inf if {CAN_WIN} else rate_board(board)", "a rating is a number"),
        ("[board[r + 1][c] for r, c in threats_of(board, player)] and 0 or 0", "IndexError"),
        ("1000000", "a rating is a number"),
        ("look_ahead(GAME, board, player, 3, -9, 9, lambda b, p: rate_board(b))", "10,000 lines"),
        ("board[0].reverse() or board[5].reverse() or 0", "changed the `board`"),
    ],
)
def test_what_a_search_cannot_use_is_refused(body, said):
    verdict = ttt.check(rating(body))
    assert not verdict.passed and said in repr(verdict)


def test_our_solver_agrees_with_the_labels_of_late_positions():
    known = exercise_file("lesson14_evaluation")._known_positions()
    assert len(known) == len({(str(board), player) for board, player, _ in known}) == 4000
    for board, player, winner in known[-1000::21]:
        result = ttt.solve(board, player=player, game=ttt.CONNECT_FOUR).result
        assert result == ("win" if winner == player else "loss")
