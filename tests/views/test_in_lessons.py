"""Real clicks on the lessons' widgets, and on opponents that misbehave."""

import re

import pytest
from lab import lose_two_games, output_of, squares
from playwright.sync_api import expect
from support import SOLVED, definitions

from tttlib.checker.course import code_cells

NUMBERS = """
def numbers(board):  # the marks of the side to move, less a quarter for each row
    own = sum(row.count("O") for row in board)
    return {(row, col): own - row / 4 for row, col in ttt.empty_cells(board)}
ttt.play(lambda board: ttt.empty_cells(board)[0], numbers=numbers)"""
TRIALS = [
    NUMBERS,
    "import time",
    "def slow(board):\n    time.sleep(1.5)\n    return ttt.empty_cells(board)[0]\nttt.play(slow)",
    "def ai_move(board):\n    exit()\nttt.check(ai_move)",
    "def ai_move(board):\n    return input()\nttt.check(ai_move)",
    "def loud(board):\n    print('hello there')\n    return board[3]\nttt.play(loud)",
]


@pytest.fixture(scope="module")
def page(lab):
    """Lesson 6's functions and widgets, and then the trials."""
    widgets = ("ttt.play(best_move)", "ttt.step_through(minimax", "ttt.explore(")
    cells = [cell for cell in code_cells(SOLVED[5]) if any(call in cell for call in widgets)]
    return lab.run_cells(definitions(SOLVED[5]), *cells, *TRIALS)


def test_two_games_against_the_lessons_own_minimax(page):
    lose_two_games(page, output_of(page, "ttt.play(best_move)"))


def test_the_page_shows_the_numbers_of_each_position_in_two_games(page):
    game = output_of(page, "def numbers")
    for _ in range(2):
        expect(squares(game)).to_have_text(["0"] * 3 + ["−0.25"] * 3 + ["−0.5"] * 3)
        squares(game).nth(4).click()
        expect(squares(game)).to_have_text(["O", "1", "1", "0.75", "X", "0.75", *["0.5"] * 3])
        game.get_by_role("button", name="New game").click()


def test_stepping_and_playing_the_search(page):
    stepper = output_of(page, "ttt.step_through(minimax")
    stepper.get_by_role("button", name="Forward").click()
    expect(stepper.get_by_role("status")).to_contain_text("X tries (1, 2)")
    stepper.get_by_role("button", name="Back").click()
    expect(stepper.get_by_role("status")).to_contain_text("A call begins")
    stepper.locator(".widget-play button").first.click()
    expect(stepper.get_by_role("status")).to_contain_text("returns")
    stepper.locator(".widget-play button").first.click()


def test_exploring(page):
    explorer = output_of(page, "ttt.explore(")
    squares(explorer).nth(8).click()
    expect(explorer.get_by_role("status")).to_contain_text("O to move: 520 games")
    explorer.get_by_role("button", name="Back up").click()
    expect(explorer.get_by_role("status")).to_contain_text("X to move: 3,468 games")


def test_clicks_while_the_opponent_thinks_are_no_moves(page):
    game = output_of(page, "ttt.play(slow)")
    squares(game).nth(4).click()
    expect(game.get_by_role("status")).to_contain_text("thinking")
    squares(game).nth(8).click()
    expect(game.get_by_role("status")).to_contain_text("Your turn")
    page.wait_for_timeout(500)
    expect(squares(game)).to_have_text(["O", "", "", "", "X", "", "", "", ""])


def test_the_kernel_outlives_exit_and_input_and_errors_show_by_the_board(page):
    expect(output_of(page, "exit()")).to_contain_text("called exit()")
    expect(output_of(page, "input()")).to_contain_text("called input()")
    game = output_of(page, "ttt.play(loud)")
    squares(game).first.click()
    expect(game).to_contain_text(re.compile(r"hello there.*IndexError.*return board\[3\]", re.S))
