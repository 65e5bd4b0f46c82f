"""What a check says and leaves behind, as a notebook's cells are run again and again."""

import pytest
from support import Screen, run_source, solution, solved, with_a_slip

import tttlib as ttt

RIGHT = "def is_full(board):\n    return all(square != ' ' for row in board for square in row)"


def test_after_a_cell_that_failed_the_earlier_code_does_not_pass(kernel):
    check, broken = "ttt.check(is_full)", RIGHT.replace("!=", "=")
    cells = ["import tttlib as ttt", RIGHT, check, broken, check, "ttt.status()", RIGHT, check]
    ran = kernel.run(cells, allow_errors=True)
    first, stale, status, mended = (ran[i].outputs[-1].data["text/plain"] for i in (2, 4, 5, 7))
    assert first.startswith("Passed") and mended.startswith("Passed")
    assert stale.startswith("Not yet") and "earlier code" in stale and "earlier code" in status


def test_a_check_leaves_the_notebooks_board_alone():
    source = solution("play_game")[1].replace("board = new_board()", "board[:] = new_board()")
    names = run_source(f"board = ttt.parse_board('X../.O./...')\n{source}", names=solved(4))
    for function in (source, source.replace("board[:] =", "global board; board =")):
        ttt.check(run_source(function, names=names)["play_game"])
        assert names["board"] == ttt.parse_board("X../.O./...")


@pytest.mark.parametrize(
    "body", ["' ' not in board", "all(board[r, c] != ' ' for r in range(3) for c in range(3))"]
)
def test_the_commonest_slips_are_not_praised(body, no_line_search):
    said = repr(ttt.check(run_source(f"def is_full(board):\n    return {body}")["is_full"]))
    assert said.startswith("Not yet") and "right only if" not in said


def test_a_cache_that_earlier_code_filled_does_not_fail_the_mended_code():
    names = with_a_slip("rotate", "board[0][col]]", "board[1][col]]")
    names["cached_alphabeta"](ttt.new_board(), 0, False)
    run_source(solution("rotate")[1], names=names)
    verdict = ttt.check(names["cached_alphabeta"])
    assert verdict.passed and "Empty it" in repr(verdict)


def test_a_game_inside_a_box_passes_and_gets_its_news():
    source = solution("make_game")[1].replace(
        "return grid", "return widgets.VBox([widgets.Label(), grid])"
    )
    names = run_source(source, names=solved(7))
    assert ttt.check(names["make_game"]).passed
    screen = Screen(names["finished_game"](lambda board: ttt.empty_cells(board)[0]))
    for square in (6, 7, 8):
        screen.all("GridBox")[0].children[square].click()
    assert screen.all("Label")[0].value == "X wins."
