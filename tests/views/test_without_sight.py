"""The page as a screen reader gets it."""

import re

from lab import output_of
from playwright.sync_api import expect

CELLS = [
    'board = ttt.parse_board("XOX/OO./.X.")\nttt.show(board, captions=["Late"])',
    "ttt.plot_tree(board)",
    "ttt.plot_tree([[3, 12], [2, 4]])",
    'ttt.plot_bars({"calls": 7})',
    'ttt.tournament({"a": "hard", "b": "hard"}, games=2).plot()',
    "ttt.step_through(ttt.minimax, board)",
    "ttt.play(lambda board: ttt.CONNECT_FOUR.moves(board)[0], game=ttt.CONNECT_FOUR)",
]
NAMES = ["row 0: X, O, X;.*Late", "X to move.*score 0", r"\[3, 12\]", "calls: 7", "draws 100%"]


def test_pictures_buttons_and_moves_have_words(lab):
    page = lab.run_cells(*CELLS)
    game, stepper = output_of(page, "ttt.play("), output_of(page, "ttt.step_through(")
    for name in NAMES:
        expect(page.get_by_role("img", name=re.compile(name)).first).to_be_attached()
    expect(stepper.get_by_role("button", name="Play or pause")).to_be_attached()
    assert not re.search(r"- (button|img)(:| *$)", stepper.aria_snapshot(), re.M)

    game.get_by_role("button", name="row 0, column 3: empty").click()
    expect(game.get_by_role("button", name="row 5, column 3: X")).to_be_attached()
    expect(game.locator("[aria-live]")).to_contain_text("O played row 4, column 3.")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(game.get_by_role("button", name="row 5, column 4: X")).to_be_attached()
