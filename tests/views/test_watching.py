import pytest
from support import SAMPLES, Screen, sample, solved

import tttlib as ttt

BOARD = ttt.parse_board("XOX/OO./.X.")


def stepper(name, board=BOARD):
    return Screen(ttt.step_through(sample(SAMPLES / f"{name}.py")[0], board))


def last_step(screen):
    screen.control("Step").value = screen.control("Step").max
    return screen.text


@pytest.mark.parametrize("minimax", [solved(6)["minimax"], ttt.minimax])
def test_every_call_and_return_is_a_step(minimax):
    screen = Screen(ttt.step_through(minimax, BOARD))
    assert screen.control("Step").max == 2 * 14 - 1
    screen.control("Forward").click()
    assert "X tries (1, 2)" in screen.text
    screen.control("Back").click()
    assert "A call begins" in screen.text
    assert "lowest of 0, +8, +8" in last_step(screen) and "wrong" not in screen.text


def test_the_first_wrong_return_is_marked():
    screen = stepper("wrong/minimax__draw_before_win")
    screen.control("First wrong").click()
    assert screen.control("Step").value == 4 and "right score is <code>-7</code>" in screen.text


def test_sound_pruning_shows_skipped_moves_and_is_not_called_wrong():
    name = "right/minimax__alpha_beta_extra_args"
    assert last_step(stepper(name)).count(">skipped<") == 2
    screen = stepper(name, ttt.parse_board("XO./.X./..O"))
    assert screen.control("Step").max > 50 and not any(
        "wrong" in b.description for b in screen.all("Button")
    )


def test_what_cannot_be_shown_gets_a_message():
    assert "cannot be followed" in stepper("right/minimax__mutual_helpers_floats").text
    assert "too many calls" in stepper("wrong/minimax__depth_sign", ttt.new_board()).text
    assert "too many calls" in Screen(ttt.step_through(ttt.minimax, ttt.new_board())).text
    assert "without end" in last_step(stepper("wrong/minimax__runaway_recursion"))


def test_the_learners_function_and_cache_are_left_alone():
    minimax = sample(SAMPLES / "wrong/minimax__cache_without_side.py")[0]
    ttt.step_through(minimax, BOARD)
    assert minimax.__globals__["minimax"] is minimax and minimax.__globals__["cache"] == {}


def test_explore_goes_down_and_up():
    screen = Screen(ttt.explore(ttt.new_board()))
    assert "255,168" in screen.text and screen.squares[4].description == "draw\n25,872 games"
    assert screen.click(0, 0).squares[1].description.startswith("loss in 6")
    assert "X wins" in screen.click(3, 1, 4, 2, 8).text
    screen.control("Back up").click()
    assert screen.marks == "XX.OO...."
    screen.control("To the top").click()
    assert screen.marks == "." * 9
