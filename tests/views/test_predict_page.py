"""A prediction on the page: as saved text, and in a real JupyterLab."""

import re
import string

import pytest
from lab import command, output_of, squares
from playwright.sync_api import expect

import tttlib as ttt

CELLS = """() => jupyterapp.shell.currentWidget.model.toJSON().cells
    .map(cell => [cell.id, cell.cell_type, cell.source])"""
SETUP = """
import pathlib, time
from tttlib.drawing import progress
progress.QUIET_SECONDS = 0  # as in a long tournament
board = ttt.parse_board("XX./OO./X..")
def marks(board) -> int:
    return 1000 + str(board).count("X")
def waiting(board) -> int:
    while not pathlib.Path("go_on").exists():
        time.sleep(0.05)
    return len(ttt.tournament({"first": "easy", "second": "easy"}, games=2).totals)
"""
PREDICTIONS = [
    'ttt.predict("Where <i>now</i>?", ttt.find_winning_move, board, "O")',
    'ttt.predict("How many?", marks, board)',
    'ttt.predict("Which mark?", lambda b: b[0][2], board, options=["X", " "])',
    'ttt.predict("Slow?", waiting, board)',
    'ttt.predict("Keys?", lambda b: 1, board)',
    'ttt.predict("Large?", ttt.ai_move, ttt.new_board(15, 15))',
]


def test_the_saved_text_is_the_whole_question():
    question = "Is this a question that runs on for long enough to be cut short? " * 2
    board = ttt.parse_board("XO./...")
    widget = ttt.predict(question, lambda b: "secret", board, options=["X", " "])
    text = widget._repr_mimebundle_()["text/plain"]
    assert question in " ".join(text.split()) and "secret" not in text
    assert '    X O .\n    . . .\n\n( ) "X"\n( ) " "' in text


@pytest.mark.parametrize(
    ("args", "options", "message"),
    [
        (["Where?", (0, 0)], None, "Do not call it"),
        ([len, []], None, "a question first"),
        (["Where?", ttt.best_move], None, "`best_move` cannot be called with"),
        (["Where?", ttt.best_move, "XO./.../..."], None, "no board to click"),
        (["Who?", ttt.game_result, ttt.new_board()], None, "give options"),
        (["Which?", len, []], [], "two or more"),
        (["Which?", len, []], "XO", "two or more"),
        (["Which?", len, []], [1, 2, 1], "1 twice"),
    ],
)
def test_bad_arguments_are_named(args, options, message):
    with pytest.raises(ValueError, match=message):
        ttt.predict(*args, options=options)


@pytest.fixture(scope="module")
def page(lab):
    page = lab.run_cells(SETUP, *PREDICTIONS, "board[1][2] = 'X'; 'the' + 'end'")
    expect(output_of(page, "'the'")).to_contain_text("theend")
    expect(page.locator(".ttt-board button[tabindex='0']")).to_have_count(len(PREDICTIONS))
    return page


def commit(output):
    output.get_by_role("button", name="Commit").click()


def test_a_square_is_chosen_changed_and_locked(page):
    output = output_of(page, "Where")
    expect(output).to_contain_text("Where <i>now</i>?")
    for square, name in [(2, "row 0, column 2: empty"), (5, "row 1, column 2: empty")]:
        squares(output).nth(square).click()
        expect(output.locator(".ttt-chosen")).to_have_attribute("title", name)
    expect(output.locator(".ttt-answer")).to_have_count(0)
    commit(output)
    expect(output.get_by_role("status")).to_contain_text("Your guess matches.")
    squares(output).nth(8).click()
    page.wait_for_timeout(500)
    expect(output.locator(".ttt-chosen.ttt-answer")).to_have_attribute("title", name)


def test_enter_commits_all_that_was_typed(page):
    output = output_of(page, "How many")
    box = output.get_by_role("textbox")
    box.press_sequentially("lots\n")
    expect(output.get_by_role("status")).to_contain_text("does not read as one number")
    assert "1,003" not in page.content()
    box.clear()
    box.press_sequentially("1,003\n")
    expect(output.locator(".ttt-value")).to_have_text(["1,003", "1,003"])
    expect(box).to_be_disabled()
    expect(output.get_by_role("button", name="Committed")).to_be_focused()


def test_a_slow_call_says_so_and_leaves_no_line_of_progress(page, lab):
    output = output_of(page, "Slow")
    output.get_by_role("textbox").fill("2")
    commit(output)
    expect(output.get_by_text("Working it out")).to_have_css("opacity", "1")
    (lab.root / "go_on").touch()
    expect(output).to_contain_text("Your guess matches.")
    assert not re.search("Working|Playing games|a picture", output.inner_text())


def test_no_key_edits_the_notebook(page):
    before, output = page.evaluate(CELLS), output_of(page, "Keys")
    box, keys = output.get_by_role("textbox"), [*string.ascii_lowercase, *"dd123"]
    for control in [squares(output).first, output.get_by_role("button", name="Commit"), box]:
        control.focus()
        for key in keys:
            page.keyboard.press(key)
    expect(box).to_have_value("".join(keys))
    page.keyboard.press("Escape")
    expect(box).not_to_be_focused()
    box.fill("1")
    box.press("Enter")
    expect(output).to_contain_text("matches")
    for key in keys:
        page.keyboard.press(key)
    page.wait_for_timeout(1200)  # JupyterLab waits a second for the rest of a chord
    assert page.evaluate(CELLS) == before


def test_the_largest_board_fits(page):
    output = output_of(page, "Large")
    squares(output).last.click()
    expect(output).to_contain_text("(14, 14)")
    assert squares(output).last.bounding_box()["width"] >= 20
    assert output.bounding_box()["height"] < 600


def test_options_follow_the_dark_theme(page):
    output = output_of(page, "Which mark")
    blank = output.get_by_role("button", name='" "')
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(blank).to_have_css("color", "rgb(255, 255, 255)")
        expect(blank).not_to_have_css("background-color", "rgb(255, 255, 255)")
        blank.click()
        commit(output)
        expect(output).to_contain_text("Your guess matches.")
    finally:
        command(page, "apputils:change-theme", theme="JupyterLab Light")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "true")
