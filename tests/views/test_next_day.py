"""A learner reopens a lesson under a new kernel, and does what the lesson says."""

import re

import pytest
from lab import command, output_of, squares
from playwright.sync_api import expect
from support import NOTEBOOKS, SOLVED, cells

from tttlib.cli import main

HELP = " ".join(cell.source for cell in cells(NOTEBOOKS / "help.ipynb"))
MENU_ITEM = "Run All Above Selected Cell"


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.get_by_role("menuitem", name=item).click()


@pytest.mark.parametrize("path", SOLVED, ids=lambda path: path.stem)
def test_the_top_and_each_stopping_point_say_what_to_do(path):
    top, *rest = cells(path)
    assert "(../help.ipynb)" in top.source and f"Run > {MENU_ITEM}" in HELP
    stops = [cell for cell in rest if "good place to stop" in cell.source]
    assert all(f"Run > {MENU_ITEM}" in cell.source for cell in stops)


def test_handed_out_solutions_show_their_boards_before_any_cell_is_run(lab):
    main(["start", str(lab.root / "teacher"), "--no-launch", "--solutions"])
    page = lab.open("teacher/solutions/03_winner.ipynb")
    expect(page.locator(".jp-OutputArea img").first).to_be_visible()
    assert not page.get_by_text("Cannot display an untrusted").count()


def test_the_note_brings_a_lesson_back_and_starts_it_afresh(lab):
    main(["start", str(lab.root / "learner"), "--no-launch"])
    lesson = lab.root / "learner" / "02_moves.ipynb"
    clean = lesson.read_bytes()
    lesson.write_bytes(clean.replace(b"pass  # replace", b"pass  # mine: replace"))
    page = lab.run_all("learner/02_moves.ipynb")
    expect(squares(output_of(page, "ttt.play("))).to_have_count(9)
    command(page, "docmanager:save")
    lab.close_pages()

    page = lab.open("learner/02_moves.ipynb")
    expect(output_of(page, "ttt.play(")).to_contain_text("model not found")
    page.get_by_role("heading", name="Recap").click()
    choose(page, "Run", MENU_ITEM)
    expect(squares(output_of(page, "ttt.play("))).to_have_count(9)
    assert not page.locator(".jp-OutputArea", has_text="NameError").count()

    command(page, "docmanager:save")
    command(page, "notebook:insert-cell-below")
    page.keyboard.press("Enter")
    page.keyboard.insert_text(re.search("`(%run .*?)`", HELP)[1])
    page.keyboard.press("Shift+Enter")
    expect(output_of(page, "%run -m")).to_contain_text("02_moves.ipynb is clean")
    choose(page, "File", "Reload Notebook from Disk")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator(".jp-CodeCell", has_text="# mine")).to_have_count(0)
    assert lesson.read_bytes() == clean
    assert b"# mine" in lesson.with_stem("02_moves_mine_1").read_bytes()
