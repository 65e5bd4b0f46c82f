"""The built site in Chromium, served from a subfolder by a plain server on an untrusted host."""

from lab import lose_two_games, squares
from playwright.sync_api import expect

LESSON = "03_winner.ipynb"
RIGHT = 'def is_full(board):\n    return not any(" " in row for row in board)'
ENDLESS = """def is_full(board):
    while True:
        try:
            ttt.empty_cells(board)
        except:
            pass"""
RUNAWAY = "import functools\n@functools.cache\ndef deep(n):\n    return deep(n + 1)\n"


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
    expect(run("import scipy")).to_contain_text("ModuleNotFoundError")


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


def test_numpy_is_fetched_only_for_a_cell_that_imports_it(arrive):
    learner, asked = arrive(python="starting"), []
    learner.context.on("request", lambda request: asked.append(request.url))
    learner.with_python = True
    learner.wait_for("00_welcome.ipynb")
    learner.run("import tttlib")
    expect(learner.run("def never_full")).to_contain_text("Not yet")
    assert not [url for url in asked if "numpy" in url]
    expect(learner.run("def never_full", "import numpy\nnumpy.ones(7).sum()")).to_contain_text(
        "7.0"
    )
    assert [url for url in asked if "numpy" in url]
