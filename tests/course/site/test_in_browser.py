"""The built site in Chromium, served from a subfolder by a plain server on an untrusted host."""

import copy
import csv
import shutil

import pytest
from course.site.visitor import Visitor, serving
from lab import SCHOOL, lose_two_games, squares
from playwright.sync_api import expect

from tttlib.cli import main

LESSON = "03_winner.ipynb"
RIGHT = 'def is_full(board):\n    return not any(" " in row for row in board)'
ENDLESS = """def is_full(board):
    while True:
        try:
            ttt.empty_cells(board)
        except:
            pass"""
RUNAWAY = "import functools\n@functools.cache\ndef deep(n):\n    return deep(n + 1)\n"
IS_SAVED = "() => !jupyterapp.shell.currentWidget.context.model.dirty"


@pytest.fixture
def own_site(site, tmp_path):
    return shutil.copytree(site, tmp_path / "class 7" / "course")


@pytest.fixture
def arrive(browser, own_site):
    """Each call is a learner at another computer."""
    visitors = []
    with serving(own_site, SCHOOL) as (url, _):

        def visit(with_python=True):
            visitors.append(Visitor(browser, url, with_python))
            visitors[-1].context.add_init_script("delete AbortSignal.any")  # as on an old tablet
            visitors[-1].arrive()
            return visitors[-1]

        yield visit
        for visitor in visitors:
            visitor.context.close()
            assert visitor.hosts_asked == {SCHOOL}


def choose(page, item):
    page.get_by_role("menuitem", name="File", exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def write(learner, source):
    """Type over the exercise, and leave the saving to the site."""
    learner.run("def is_full", source)
    learner.page.wait_for_function(IS_SAVED, timeout=10_000)


def test_two_games_and_the_other_tools(arrive):
    learner = arrive()
    lose_two_games(learner.page, learner.run("import tttlib"))

    def run(source):
        return learner.run("import tttlib", f"import tttlib as ttt\n{source}")

    run('board = ttt.parse_board("XOX/OO./.X.")')
    guess = run('ttt.predict("Where?", ttt.find_winning_move, board, "O")')
    squares(guess).nth(5).click()
    guess.get_by_role("button", name="Commit").click()
    expect(guess).to_contain_text("returned")
    expect(run("ttt.score_tree(board)").locator("input").first).to_be_visible()
    expect(run("ttt.plot_tree(board)").locator("img")).to_be_visible()
    chart = run('ttt.tournament({"a": "easy", "b": "hard"}).plot()')
    expect(chart.locator("img")).to_be_visible()
    search = "def search(board, is_maximizing):\n    if board[2][2] == ' ':\n"
    search += "        search(ttt.parse_board('XOX/OO./.XX'), True)\n    return 0\n"
    stepper = run(f"{search}ttt.step_through(search, board)")
    stepper.get_by_role("button", name="Forward").click()
    expect(stepper.get_by_role("status")).to_contain_text("X tries (2, 2)")
    expect(run("import numpy")).to_contain_text("ModuleNotFoundError")


def test_endless_code_is_stopped_and_right_code_then_passes(arrive):
    learner = arrive()
    learner.open(LESSON)
    learner.run("import tttlib")
    for source, words in {
        ENDLESS: "was still running after",
        f"def is_full(board):\n    return deep(0)\n{RUNAWAY}": "kept calling itself without end",
        RIGHT: "Passed.",
    }.items():
        learner.run("def is_full", source)
        expect(learner.run("ttt.check(is_full)")).to_contain_text(words)
    expect(learner.run("ttt.status()")).to_contain_text("1 of 3 exercises")


def test_work_survives_a_reload_a_rebuild_and_two_fresh_starts(arrive, own_site):
    learner = arrive(with_python=False)
    learner.open(LESSON)
    write(learner, RIGHT)
    assert main(["site", str(own_site), "--lessons", "3-4"]) == 0
    learner.arrive()
    learner.open(LESSON)
    assert RIGHT in learner.sources()

    for number in (1, 2):
        choose(learner.page, "Start Lesson Afresh")
        expect(learner.page.get_by_text(f"kept in 03_winner_mine_{number}")).to_be_visible()
        learner.open(LESSON)
        assert not any(source.startswith("def is_full(board):") for source in learner.sources())
        write(learner, f"{RIGHT}  # try {number}")
    learner.open("03_winner_mine_1.ipynb")
    assert RIGHT in learner.sources()
    learner.open("03_winner_mine_2.ipynb")
    assert f"{RIGHT}  # try 1" in learner.sources()


def test_a_download_is_graded_and_opens_on_another_computer(arrive, tmp_path):
    at_school = arrive(with_python=False)
    at_school.open(LESSON)
    write(at_school, RIGHT)
    with at_school.page.expect_download() as download:
        choose(at_school.page, "Download")
    file = tmp_path / "in" / "Ana" / download.value.suggested_filename
    download.value.save_as(file)
    assert main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as table:
        [row] = csv.DictReader(table)
    assert (row["learner"], row["is_full"], row["total"]) == ("Ana", "passed", "1")

    at_home = arrive(with_python=False)
    with at_home.page.expect_file_chooser() as chooser:
        at_home.page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(file)
    at_home.page.get_by_role("button", name="Overwrite").click()
    at_home.page.wait_for_timeout(1000)
    at_home.open(LESSON)
    assert RIGHT in at_home.sources()


def test_a_lesson_in_two_tabs_keeps_both_versions_and_asks_nothing(arrive):
    first = arrive(with_python=False)
    first.open(LESSON)
    write(first, RIGHT)
    second = copy.copy(first)
    second.page = first.context.new_page()
    second.arrive()
    second.open(LESSON)
    write(second, f"{RIGHT}  # second tab")
    first.run("def is_full", f"{RIGHT}  # first tab")
    expect(first.page.get_by_text("is in 03_winner_mine_1.ipynb")).to_be_visible()
    first.page.wait_for_timeout(4500)  # two more autosaves
    expect(first.page.locator(".jp-Dialog")).to_have_count(0)
    assert f"{RIGHT}  # second tab" in first.sources()
    first.open("03_winner_mine_1.ipynb")
    assert f"{RIGHT}  # first tab" in first.sources()
