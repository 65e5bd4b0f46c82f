"""One slip in a helper does not send the learner to rewrite the functions that use it."""

import pytest
from support import run_source, solution, with_a_slip

import tttlib as ttt

pytestmark = pytest.mark.usefixtures("no_line_search")


@pytest.mark.parametrize(
    "helper, old, new, name",
    [
        ("draw_board", "3 * row + col", "3 * col + row", "make_game"),
        ("take_turn", '"O")', '"X")', "make_game"),
        ("safe_moves", "score <= 0", "score < 0", "best_chance"),
        ("rotate", "board[0][col]]", "board[1][col]]", "canonical"),
        ("canonical", "min(texts)", "min(texts)[:5]", "cached_alphabeta"),
        ("all_lines", "last_row < rows", "last_row < rows - 1", "deepening_move"),
        ("has_line", "== k", "> k", "limited_search"),
        ("evaluate", "total -=", "total +=", "limited_search"),
        ("limited_search", "1000 + moves_left", "-1000", "deepening_move"),
    ],
)
def test_the_helper_is_blamed(helper, old, new, name):
    verdict = ttt.check(with_a_slip(helper, old, new)[name])
    assert verdict.mistake == "broken_helper" and f"cause is your `{helper}`" in repr(verdict)


def test_a_function_with_a_slip_of_its_own_is_not_cleared():
    names = with_a_slip("all_lines", "last_row < rows", "last_row < rows - 1")
    run_source(solution("has_line")[1].replace("== k", "== 3"), names=names)
    verdict = ttt.check(names["has_line"])
    assert verdict.mistake is None and "others still do not" in repr(verdict)
