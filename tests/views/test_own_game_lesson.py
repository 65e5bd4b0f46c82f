"""The game that lesson 7 builds from plain buttons, played in a real browser."""

import re

import pytest
from lab import output_of
from playwright.sync_api import expect
from support import SOLVED, cells

import tttlib as ttt

NOT_ON_THE_PAGE = r"ttt\.(check|status|tournament|predict)|games_survived|counter|Label\(\""
YOUR_TURN = "Your turn. You are X."


@pytest.fixture(scope="module")
def lesson(lab):
    """The solved lesson, without the checks and tournaments that nbval runs."""
    code = [cell.source for cell in cells(SOLVED[6]) if cell.cell_type == "code"]
    return lab.run_cells(*(cell for cell in code if not re.search(NOT_ON_THE_PAGE, cell)))


def marks_in(game):
    texts = game.locator(".widget-gridbox button").all_text_contents()
    return "".join(text.strip() or "." for text in texts)


def play_first_empty_squares(game):
    """Play to the end, and return the line that the game has to show for the marks it shows."""
    squares = game.locator(".widget-gridbox button")
    while not (result := ttt.game_result(ttt.parse_board(marks := marks_in(game)))):
        squares.nth(marks.index(".")).click()
        expect(squares.filter(has_text="X")).to_have_count(marks.count("X") + 1)
        if not ttt.game_result(ttt.parse_board(marks.replace(".", "X", 1))):
            expect(squares.filter(has_text="O")).to_have_count(marks.count("O") + 1)
    return "It is a draw." if result == "draw" else f"{result} wins."


@pytest.mark.parametrize("opponent", ["ai_smart_move", 'levels["easy"]'])
def test_two_games_each_show_their_result_and_are_cleared(lesson, opponent):
    game = output_of(lesson, f"finished_game({opponent})")
    label = game.locator(".widget-label")
    for _ in range(2):
        expect(label).to_have_text(YOUR_TURN, timeout=120_000)
        expect(game.locator(".widget-gridbox button")).to_have_text([""] * 9)
        expect(label).to_have_text(play_first_empty_squares(game))
        game.get_by_role("button", name="New game").click()
