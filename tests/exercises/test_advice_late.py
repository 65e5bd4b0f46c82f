"""Lessons 10 to 13: a wrong program is told a true cause, and no false one."""

import pytest
from support import SAMPLES, sample, with_a_slip

import tttlib as ttt
from tttlib.game.rules import after

CAUSES = {
    "back_up__skips_root": "leaves out the root. It gives nodes the points of the last node's",
    "evaluate__not_squared": "does not square",
    "has_line__range_one_short": "misses lines that run down and touch the bottom row",
    "has_line__wraps_round": "column -1",
    "playout__finished_game": "A finished game has no moves",
    "ucb__only_the_weight": "`bonus = 1.4 *",
    "update_value__jumps_at_the_end": "In a finished game it goes all the way",
}
# An exercise, a piece of its solution, the slip that replaces it, and words of the advice.
TOLD = [
    ("evaluate", '"X" not in marks:', 'True:\n            total -= marks.count("X") ** 2', "both"),
    ("evaluate", "return total", "return -total", "high when X does well"),
    ("deepening_move", " + 1)", ")", "had not told it to stop"),
    ("deepening_move", "move = move_at_depth(board, d", "move_at_depth(board, d", "of depth 1"),
    ("playout", "game_result(board) is None", "empty_cells(board)", "finished game has no moves"),
    ("back_up", "in path", "in path[:-1]", "leaves out the last node"),
    ("explore_or_exploit", "max(scores", "max(reversed(scores)", "it takes the last"),
    ("train", "board = swap_sides", "swap_sides", "with the sides exchanged"),
    ("train", "(board, values)\n", "(swap_sides(board), values)\n", "with the sides exchanged"),
]
# Each once got advice that is false of it.
TOLD_NOTHING = [
    ("explore_or_exploit", "    if", "    scores[min(scores)] -= 1e-9\n    if"),
    ("explore_or_exploit", "< explore", "< explore / 2"),
    ("train", "move_values(board, values)", "values"),
]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("late/*.py")), ids=lambda path: path.stem)
def test_a_sample_is_told_its_cause(path, no_line_search):
    verdict = ttt.check(*sample(path))
    assert CAUSES[path.stem] in " ".join(verdict.details) and "Only the" not in repr(verdict)


@pytest.mark.parametrize("name, old, new, words", TOLD)
def test_a_likely_slip_is_told_its_cause(name, old, new, words, no_line_search):
    assert words in " ".join(ttt.check(with_a_slip(name, old, new)[name]).details)


def test_the_worst_move_by_the_usual_rules_is_named(no_line_search):
    def misere_move(board):
        return min(
            ttt.empty_cells(board), key=lambda m: ttt.minimax(after(board, m, "O"), 1, False)
        )

    assert "worst move" in ttt.check(misere_move).advice


@pytest.mark.parametrize("name, old, new", TOLD_NOTHING)
def test_no_cause_is_guessed(name, old, new, no_line_search):
    verdict = ttt.check(with_a_slip(name, old, new)[name])
    assert not verdict.passed and not verdict.details
