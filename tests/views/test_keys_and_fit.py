"""Keys inside a widget are safe and useful, and the largest board fits a small window."""

import string

import pytest
from lab import command, output_of, squares
from playwright.sync_api import expect

CELLS = """() => jupyterapp.shell.currentWidget.model.toJSON().cells
    .map(cell => [cell.id, cell.cell_type, cell.source, cell.execution_count])"""
FOCUSED_SQUARE = """() => [...document.activeElement.closest('.ttt-board')?.children ?? []]
    .indexOf(document.activeElement)"""
EDITING_KEYS = [*string.ascii_lowercase, *"dd123456", "Shift+M", "Shift+Z", "Control+Shift+ArrowUp"]
TOOLS = [
    'ttt.play("easy", choose_size=True)',
    "ttt.explore()",
    'ttt.step_through(ttt.minimax, ttt.parse_board("XOX/OO./.X."))',
]


@pytest.fixture(scope="module")
def page(lab):
    page = lab.run_cells(*TOOLS, "ttt.play(None, rows=4, cols=5)", "ttt.play(None, k=2)", "'end'")
    expect(page.locator(".ttt-board button[tabindex='0']")).to_have_count(4)
    return page


@pytest.mark.parametrize("tool", TOOLS)
def test_no_key_edits_the_notebook(page, tool):
    before, output = page.evaluate(CELLS), output_of(page, tool)
    controls = output.locator("button, select, input, [role=slider]").filter(visible=True).all()
    assert len(controls) > 4
    for control in controls[-7:]:
        control.focus()
        for key in EDITING_KEYS:
            page.keyboard.press(key)
    output.get_by_role("status").click()  # a click that misses every control
    for key in EDITING_KEYS:
        page.keyboard.press(key)
    page.wait_for_timeout(1200)  # JupyterLab waits a second for the rest of a chord
    assert page.evaluate(CELLS) == before


def test_arrows_walk_the_board_which_is_one_tab_stop(page):
    game = output_of(page, "rows=4")
    squares(game).first.focus()
    walk = {"ArrowLeft": 0, "ArrowUp": 0, "ArrowDown": 5, "End": 9, "ArrowRight": 9, "Home": 5}
    for key, square in walk.items():
        page.keyboard.press(key)
        assert page.evaluate(FOCUSED_SQUARE) == square
    for key in ["Enter", "ArrowRight", "ArrowDown", "Space"]:
        page.keyboard.press(key)
    expect(squares(game)).to_have_text([{5: "X", 11: "O"}.get(i, "") for i in range(20)])
    page.keyboard.press("Tab")
    expect(game.get_by_role("button", name="New game")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    assert page.evaluate(FOCUSED_SQUARE) == 11


def test_a_new_size_is_one_tab_stop_too(page):
    game = output_of(page, TOOLS[0])
    for size, count in [("15x15, 5 in a row", 225), ("3x3, 3 in a row", 9)]:
        game.get_by_label("Board", exact=True).select_option(label=size)
        expect(squares(game)).to_have_count(count)
        expect(game.locator(".ttt-board button:not([tabindex='-1'])")).to_have_count(1)
        squares(game).last.focus()


def test_escape_leaves_and_shift_enter_runs_the_cell(page):
    game = output_of(page, "k=2")
    squares(game).first.click()
    expect(squares(game).first).to_have_text("X")
    runs = page.evaluate(CELLS)[-2][3]
    page.keyboard.press("Shift+Enter")
    expect(squares(game)).to_have_text([""] * 9)
    expect(game.locator("button[tabindex='0']")).to_have_count(1)
    assert page.evaluate(CELLS)[-2][3] > runs

    squares(game).first.click()
    cells = len(page.evaluate(CELLS))
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    expect(page.locator(".jp-Cell")).to_have_count(cells + 1)


def test_the_mouse_plays_where_the_script_cannot_load(lab):
    page = lab.run_cells("ttt.play(None)", blocked="**/anywidget/**")
    game = output_of(page, "ttt.play(")
    squares(game).nth(4).click()
    expect(squares(game).nth(4)).to_have_text("X")
    assert "rror" not in game.inner_text() and not game.locator("button[tabindex]").count()


def test_the_largest_board_fits_with_its_controls(lab):
    page = lab.run_cells("ttt.play(rows=15, cols=15, k=5, choose_size=True)", size=(1366, 657))
    game = output_of(page, "ttt.play(")
    expect(squares(game)).to_have_count(225)
    for width, height in [(1366, 657), (768, 1024)]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(500)
        for part in [squares(game).first, squares(game).last, *game.locator("select").all()]:
            expect(part).to_be_in_viewport(ratio=0.99)
        assert squares(game).first.bounding_box()["width"] >= 20


def test_menus_have_an_arrow_in_the_dark(page):
    menu = output_of(page, TOOLS[0]).locator("select").first
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(menu).to_have_css("color-scheme", "dark")
        expect(menu).to_have_css("appearance", "auto")  # the browser's arrow, in the text's colour
    finally:
        command(page, "apputils:change-theme", theme="JupyterLab Light")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "true")
