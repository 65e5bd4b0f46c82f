import random
import re

import pytest
from lab import command
from playwright.sync_api import expect
from support import solved

import tttlib as ttt

TITLE = '</title><img src=x onerror="alert(1)"> $answers'


def test_the_largest_page_is_small_and_only_our_own_file_is_replaced(tmp_path):
    path = tmp_path / "game.html"
    for player in (ttt.best_move, ttt.ai_move):
        ttt.export_game(player, path)
    assert 20_000 < path.stat().st_size < 60_000
    path.write_text("my essay")
    with pytest.raises(ValueError, match="not an exported game"):
        ttt.export_game(ttt.best_move, path)
    assert path.read_text() == "my essay"


@pytest.mark.parametrize(
    "player, said", [(lambda _: (0, 0), "taken"), (lambda _: 1 / 0, "ZeroDiv")]
)
def test_a_broken_player_gets_its_board_and_no_file(player, said, tmp_path):
    verdict = ttt.export_game(player, tmp_path / "game.html")
    assert said in repr(verdict) and verdict.board and not list(tmp_path.iterdir())


def test_a_player_for_connect_four_is_told_that_the_page_is_3x3(tmp_path):
    for player in (solved(14)["league_move"], ttt.LADDER["champion"]):
        said = repr(ttt.export_game(player, tmp_path / "game.html"))
        assert "No file was written. The page is for 3x3 only" in said
    assert not list(tmp_path.iterdir())


def test_from_the_list_of_files_it_says_how_to_start(lab):
    ttt.export_game(ttt.best_move, lab.root / "game.html")
    page = lab.run_cells()
    command(page, "docmanager:open", path="game.html")
    game = page.frame_locator(".jp-HTMLViewer iframe")
    expect(game.get_by_text("click Trust HTML")).to_be_visible()
    expect(game.locator("#board")).to_be_hidden()
    page.get_by_role("button", name="Trust HTML").click()
    game.locator("#board button").first.click()
    expect(game.locator("#board .last")).to_have_text("O")
    expect(game.get_by_text("Trust HTML")).to_have_count(0)


@pytest.mark.slow
def test_no_weight_is_read_as_part_of_a_number(tmp_path, browser):
    path = tmp_path / "game.html"
    ttt.export_game(ttt.ai_move, path)
    written, page = path.read_text(), browser.new_page()
    for letter in "boxe":  # 0b, 0o, 0x and 0e can all start a number
        path.write_text(re.sub(r'(?<=Map\(")0[a-z]{9}', f"0{letter}baaaaaaa", written))
        page.goto(path.as_uri())
        page.get_by_role("button", name="New game as O").click()
        assert page.locator("#board .X.last").count() == 1
        expect(page.locator("#news")).to_have_text("You are O. Your turn.")


@pytest.mark.slow
def test_on_a_phone_it_plays_the_players_moves_on_both_sides(tmp_path, browser):
    ttt.export_game(ttt.best_move, tmp_path / "game.html", title=TITLE)
    page, chance = browser.new_page(viewport={"width": 360, "height": 640}), random.Random(0)
    page.goto((tmp_path / "game.html").as_uri())
    expect(page.get_by_role("heading")).to_have_text(TITLE)
    squares = page.locator("#board button")
    for you, rival in ["XO", "OX"] * 2:
        page.get_by_role("button", name=f"New game as {you}").click()
        board, shown = ttt.new_board(), {"X": you, "O": rival, " ": ""}
        if you == "O":
            ttt.make_move(board, *ttt.best_move(board), "O")
        while not ttt.game_result(board):
            row, col = chance.choice(ttt.empty_cells(board))
            squares.nth(3 * row + col).click()
            board[row][col] = "X"
            if not ttt.game_result(board):
                ttt.make_move(board, *ttt.best_move(board), "O")
            expect(squares).to_have_text([shown[mark] for row in board for mark in row])
        expect(page.get_by_role("status")).to_contain_text(
            "lost" if ttt.check_winner(board, "O") else "draw"
        )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    ttt.export_game("hard", tmp_path / "game.html")
    page.reload()
    assert (
        page.evaluate(
            "new Set(Array.from({length: 200}, () => (start('O'), board.indexOf('X')))).size"
        )
        == 9
    )
