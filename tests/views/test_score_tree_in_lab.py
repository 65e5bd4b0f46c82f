"""`score_tree` in JupyterLab: the screen equals the state, by keyboard alone."""

import itertools
import re
import string

import pytest
from lab import command, output_of
from playwright.sync_api import expect
from support import boards_in
from views.score_tree_model import Position, alpha_beta_steps, minimax_steps

ROOT = Position("XOXOO..X.", "X")
PLAIN = f'ttt.score_tree(ttt.parse_board("{ROOT.text}"))'
PRUNED = f'ttt.score_tree(ttt.parse_board("{ROOT.text}"), prune=True)'
WIDEST = 'ttt.score_tree(ttt.parse_board("XXO/.XO/..."))'
CELLS = """() => jupyterapp.shell.currentWidget.model.toJSON().cells
    .map(cell => [cell.id, cell.cell_type, cell.source, cell.execution_count])"""


@pytest.fixture(scope="module")
def page(lab):
    page = lab.run_cells(PLAIN, PRUNED, WIDEST, size=(1280, 720))
    expect(page.locator(".ttt-score-tree[tabindex] .ttt-sheet")).to_have_count(3)
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def start(tool, button):
    """Press a button by keyboard, and wait until the focus is in the first new box."""
    tool.get_by_role("button", name=button).press("Enter")
    expect(tool.locator("input").first).to_be_focused()
    expect(tool.get_by_role("alert")).to_have_text("")
    expect(scores_on(tool)).to_have_count(0)


def scores_on(tool):
    return tool.locator("svg text", has_text=re.compile(r"^[≤≥]?([+−]\d|0)$"))


def root_on(tool):
    """The position at the top of the picture."""
    description = tool.locator(".ttt-sheet svg").get_attribute("aria-label")
    player = tool.locator("svg text", has_text="to move").first.text_content()[0]
    return Position(boards_in(description)[0].replace("/", ""), player)


def take(page, tool, step, slips):
    """Answer, perhaps wrongly at first, without moving the focus by any means but keys."""
    expect(tool.locator(".ttt-blank:focus")).to_have_attribute("aria-label", step.label)
    control = page.evaluate_handle("document.activeElement")
    if step.kind == "branch":
        press(page, "Enter", "Tab")  # one Enter too many must not choose
        press(page, *["Tab"] * (step.answer == "Search"), "Space")
    elif slips:
        page.keyboard.type("55\n")
    if step.kind == "branch" or slips:
        expect(tool.get_by_role("alert")).to_contain_text("Not yet.")
        expect(tool.locator("[aria-invalid=true]")).to_be_focused()
    if step.kind == "branch":
        press(page, "Tab" if step.answer == "Cut" else "Shift+Tab", "Enter")
    else:
        page.keyboard.type(f"{step.answer}\n")
    expect(tool.get_by_role("alert")).to_contain_text("Right.")
    page.wait_for_function("control => !control.isConnected", arg=control)


@pytest.mark.parametrize(("code", "steps_of"), [(PLAIN, minimax_steps), (PRUNED, alpha_beta_steps)])
def test_two_trees_by_keyboard_alone(page, code, steps_of):
    tool, roots = output_of(page, code), []
    for button in ["Start again", "Another tree"]:
        start(tool, button)
        roots.append(root_on(tool))
        steps = steps_of(roots[-1])
        for step in steps:
            take(page, tool, step, slips=step in steps[:3])
        expect(tool.get_by_role("status")).to_contain_text("Done")
        expect(tool.locator(".ttt-blank")).to_have_count(0)
        shown = [text.strip("≤≥").replace("−", "-") for text in scores_on(tool).all_text_contents()]
        assert sorted(map(int, shown)) == sorted(s.answer for s in steps if s.kind == "score")
        cuts = sum(step.answer == "Cut" for step in steps)
        expect(tool.locator("svg text", has_text="cut")).to_have_count(cuts)
        press(page, "Tab")
        expect(tool.get_by_role("button", name="Start again")).to_be_focused()
    start(tool, "Start again")
    assert ROOT == roots[0] != roots[1] == root_on(tool)


def test_clicking_on_to_another_box_answers_and_keeps_the_focus_there(page):
    tool = output_of(page, WIDEST)
    start(tool, "Start again")
    steps = minimax_steps(root_on(tool))
    page.keyboard.type(str(steps[0].answer))
    top = tool.get_by_label(steps[-1].label)
    top.click()
    page.keyboard.type("9")
    expect(tool.get_by_role("status")).to_contain_text(f"1 of {len(steps)}")
    expect(top).to_be_focused()
    expect(top).to_have_value("9")
    press(page, "Enter")
    expect(tool.get_by_role("alert")).to_contain_text("below it first")


@pytest.mark.parametrize("code", [PLAIN, PRUNED])
def test_no_key_edits_the_notebook(page, code):
    before, tool = page.evaluate(CELLS), output_of(page, code)
    for part in ["input", ".ttt-sheet", ".ttt-side button"]:
        tool.locator(part).first.focus()
        press(page, *string.ascii_lowercase, *"dd12", "Shift+M", "ArrowUp", "ArrowDown")
    page.wait_for_timeout(1200)  # JupyterLab waits a second for the rest of a chord
    assert page.evaluate(CELLS) == before


@pytest.mark.parametrize("width", [1280, 800])
def test_the_widest_tree_fits_and_each_box_stands_under_its_board(page, width):
    tool = output_of(page, WIDEST)
    page.set_viewport_size({"width": width, "height": 720})
    try:
        start(tool, "Start again")
        frame, picture = tool.bounding_box(), tool.locator(".ttt-sheet svg").bounding_box()
        assert picture["x"] + picture["width"] <= frame["x"] + frame["width"] <= width
        boxes = [box.bounding_box() for box in tool.locator("input").all()]
        for one, other in itertools.combinations(boxes, 2):
            assert any(
                abs(one[a] - other[a]) > one[b] for a, b in [("x", "width"), ("y", "height")]
            )
        page.keyboard.type(f"{minimax_steps(root_on(tool))[0].answer}")
        box = tool.locator("input").first.bounding_box()
        press(page, "Enter")
        expect(scores_on(tool)).to_have_count(1)
        score = scores_on(tool).bounding_box()
        assert box["x"] < score["x"] < score["x"] + score["width"] < box["x"] + box["width"]
    finally:
        page.set_viewport_size({"width": 1280, "height": 720})


def test_in_the_dark_the_words_are_light_and_the_boxes_stay_dark_on_white(page):
    tool = output_of(page, PLAIN)
    start(tool, "Start again")
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(tool.get_by_role("status")).to_have_css("color", "rgb(255, 255, 255)")
        expect(tool.locator("input").first).to_have_css("color", "rgb(36, 41, 47)")
        expect(tool.locator("input").first).to_have_css("background-color", "rgb(255, 255, 255)")
    finally:
        command(page, "apputils:change-theme", theme="JupyterLab Light")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "true")
