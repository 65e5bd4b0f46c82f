"""The values that the checks of lessons 7 to 11 rest on, and the mistakes they must catch."""

from fractions import Fraction

import pytest
from support import SOLVED, cells, solved

import tttlib as ttt
from tttlib.exercises import lesson08_strategy as strategy
from tttlib.exercises import lesson09_faster_search as faster
from tttlib.exercises import lesson11_project as project
from tttlib.exercises import oracle


def test_positions_up_to_symmetry():
    assert len(set(map(faster.smallest_image, oracle.histories()))) == 765
    plain = solved(9)["plain_minimax"]
    assert ttt.count_calls(plain, ttt.parse_board("X../.O./..."), 0, False) == faster.PLAIN_CALLS


@pytest.mark.parametrize(
    "opening, at_random, at_best",
    [("X        ", 60.7, "191/192"), ("    X    ", 69.3, "95/96"), (" X       ", 53.6, "379/384")],
)
def test_the_odds_of_the_openings(opening, at_random, at_best):
    assert round(100 * strategy.chance(opening, "O", False), 1) == at_random
    assert strategy.chance(opening, "O", True) == pytest.approx(float(Fraction(at_best)))


def test_only_the_centre_saves_x_when_three_in_a_row_loses():
    assert list(project.outcomes(oracle.START, "X").values()) == [-1] * 4 + [0] + [-1] * 4
    assert ttt.check(ttt.best_move, "misere_move").mistake == "usual_rules"


@pytest.mark.parametrize(
    "lesson, name, old, new, mistake",
    [
        (7, "draw_board", "3 * row + col", "3 * col + row", "swapped_row_col"),
        (7, "take_turn", "    if game_result(board) is None:", "    if True:", "plays_on"),
        (7, "make_game", "partial(handle, row, col)", "lambda b: handle(row, col, b)", None),
        (
            7,
            "make_game",
            "board = new_board()",
            "board = globals().setdefault('b', new_board())",
            None,
        ),
        (7, "choose_move", "ai_smart_move(", "best_move(", None),
        (7, "dial_move", "< skill", "< skill * skill", None),
        (8, "find_forks", ">= 2", ">= 1", "one_threat"),
        (8, "find_forks", "not check_winner(child, player) and", "", "win_is_no_fork"),
        (8, "safe_moves", "score <= 0", "score >= 0", "ignores_player"),
        (8, "win_chance", " / len(children)", "", "sum_not_average"),
        (8, "best_chance", "return max(", "return min(", None),
        (9, "cached_minimax", "(board), depth,", "(board),", "keeps_state"),
        (9, "cached_minimax", "append(cached_", "append(plain_", "no_saving"),
        (
            9,
            "rotate",
            "[board[2][col], board[1][col], board[0][col]]",
            "[r[col] for r in board]",
            "mirrors",
        ),
        (9, "canonical", "mirror(board)", "board", "missing_symmetry"),
        (9, "alphabeta", "alpha >= beta", "False", "no_saving"),
        (9, "alphabeta", "alpha >= beta", "alpha + 9 >= beta", "unsound_pruning"),
        (
            9,
            "cached_alphabeta",
            "depth, is_maximizing, alpha, beta)\n    if",
            "depth, is_maximizing)\n    if",
            "unsound_pruning",
        ),
        (10, "all_lines", "0 <= last_col", "last_col", "off_the_board"),
        (10, "has_line", "== k", ">= 3", None),
        (10, "evaluate", " ** 2", "", None),
        (10, "limited_search", "1000 + moves_left", "1000", "base_case"),
        (10, "deepening_move", "if time_is_up()", "if depth > 2 or time_is_up()", "cut_off"),
        (10, "deepening_move", "if time_is_up()", "if time_is_up", "cut_off"),
    ],
)
def test_a_slip_in_a_solution_is_caught(lesson, name, old, new, mistake):
    source = next(
        cell.source for cell in cells(SOLVED[lesson - 1]) if f"def {name}(" in cell.source
    )
    assert old in source
    names = solved(lesson)
    exec(source.replace(old, new), names)
    verdict = ttt.check(names[name])
    assert verdict.attempted and not verdict.passed and verdict.mistake == mistake
