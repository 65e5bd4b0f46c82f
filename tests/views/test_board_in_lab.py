"""The page to play on, as a person meets it: by mouse, by keyboard, and after a restart."""

import re

import pytest
from lab import command, output_of, squares
from playwright.sync_api import expect
from support import NOTEBOOKS, cells

HELP = " ".join(cell.source for cell in cells(NOTEBOOKS / "help.ipynb"))
SOURCES = "() => jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.source)"
STOPPED = "This has stopped"


@pytest.fixture(scope="module")
def page(lab):
    page = lab.run_cells(
        'ttt.play("easy", game=ttt.CONNECT_FOUR)',
        "ttt.play(None, game=ttt.CONNECT_FOUR)",
        "ttt.score_tree([[5, 7], [4, 9]])",
    )
    expect(page.locator(".ttt-board button[tabindex='0']")).to_have_count(2)
    return page


def notice(output):
    return output.locator(".ttt").evaluate("panel => getComputedStyle(panel, '::before').content")


def test_a_double_click_or_a_held_key_is_one_move(page):
    game = output_of(page, '"easy"')
    discs, square = game.locator("button.ttt-X"), squares(game).nth(3)
    # In the page, because a busy computer would stretch the gap between two real clicks.
    square.evaluate("""square => {
        const clicks = [1, 2].map(detail => new MouseEvent('click', {detail, bubbles: true}));
        square.dispatchEvent(clicks[0]);
        return new Promise(done => setTimeout(() => done(square.dispatchEvent(clicks[1])), 120));
    }""")
    expect(game.locator("button.ttt-O")).not_to_have_count(0)
    page.wait_for_timeout(1000)
    assert discs.count() == 1
    square.click()
    expect(game.locator("button.ttt-O")).to_have_count(2)
    for _ in range(3):
        page.wait_for_timeout(400)
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(game.locator("button.ttt-O")).not_to_have_count(2)
    page.wait_for_timeout(1000)
    assert discs.count() == 3


def test_winning_discs_keep_their_colour_and_stand_out(page):
    game = output_of(page, "ttt.play(None")
    for moves, column in enumerate([0, 0, 1, 1, 2, 2, 6, 6, 3], 1):
        squares(game).nth(column).press("Enter")
        expect(game.locator("button.ttt-X, button.ttt-O")).to_have_count(moves)
    expect(game.locator(".ttt-won")).to_have_count(4)
    look = "disc => ['backgroundColor', 'opacity'].map(name => getComputedStyle(disc)[name])"
    winner, other = (squares(game).nth(at).evaluate(look) for at in (35, 41))
    assert winner[0] == other[0] and float(winner[1]) > float(other[1])


def test_after_a_restart_every_tool_says_what_to_do(page):
    game, tree = output_of(page, '"easy"'), output_of(page, "score_tree")
    assert STOPPED not in notice(game)
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    for output in (game, tree):
        expect(output.locator(".ttt-status")).to_be_hidden()
        assert STOPPED in notice(output)
    assert STOPPED in HELP
    assert squares(game).nth(0).bounding_box()["y"] == squares(game).nth(6).bounding_box()["y"]
    command(page, "notebook:run-all-cells")
    expect(game.get_by_role("status")).to_have_text("Your turn. You are X.")
    assert STOPPED not in notice(game)


@pytest.mark.parametrize("code", ["CONNECT_FOUR", "choose_size"])
def test_any_cell_can_run_first_and_the_keys_in_help_reach_its_board(lab, code):
    lab.close_pages()
    page = lab.open("play.ipynb")
    page.locator(".jp-CodeCell .cm-content", has_text=code).click()
    page.keyboard.press("Shift+Enter")
    game = output_of(page, code)
    expect(game.locator("button[tabindex='0']")).to_have_count(1)
    before = page.evaluate(SOURCES)
    keys = re.search(r"To reach its board, press (.*?)\.", HELP)[1]
    for key in [*re.findall(r"\*\*(\w+)\*\*", keys), "Tab"]:
        page.keyboard.press({"Up": "ArrowUp"}.get(key, key))
        page.wait_for_timeout(200)
    if not game.locator(".ttt-board :focus-visible").count():  # the cell's toolbar came first
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(game.locator("button.ttt-X")).to_have_attribute("title", re.compile("column 1"))
    assert page.evaluate(SOURCES) == before


def test_each_lost_game_opens_a_replay_that_can_be_seen(lab):
    source = 'ttt.play("hard", game=ttt.load_game("nim"), board=((1, 1, 0), "X"))'
    game = output_of(lab.run_cells(source), "nim")
    for square, move in [(0, "(0, 0)"), (5, "(1, 0)")]:
        squares(game).nth(square).click()
        game.get_by_role("button", name="Replay this game").click()
        for name in ("First", "Next"):
            game.get_by_role("button", name=name).click()
        expect(game.locator(".ttt-replay")).to_contain_text(f"X played {move}")
        assert game.locator(".ttt-replay").bounding_box()["width"] > 500
        game.get_by_role("button", name="New game").click()
        expect(game.locator(".ttt-replay")).to_have_count(0)
