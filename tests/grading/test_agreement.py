"""Notebooks built from learners' habits get the verdict that a real kernel shows."""

import random

import nbformat
import pytest
from nbclient import NotebookClient

from tttlib.grading.grade import grade_learners
from tttlib.grading.results import Learner
from tttlib.grading.submissions import File

SEED, NOTEBOOKS = 11, 24
SQUARES = "[divmod(i, 3) for i in range(9)]"
BESIDE = {
    "squares.json": str([[row, col] for row in range(3) for col in range(3)]),
    "kit/__init__.py": "",
    "kit/squares.py": f"SQUARES = {SQUARES}",
    "set_up.py": f"SQUARES = {SQUARES}",
}
ADD = "SQUARES = []\ndef add(i):\n    SQUARES.append(divmod(i, 3))"
WAYS_TO_MAKE_THE_TABLE = [
    [ADD, "for i in range(9):\n    add(i)"],
    [ADD, *(f"add({i})" for i in range(9))],
    [f"SQUARES = []\ndef fill(table):\n    table += {SQUARES}", "fill(SQUARES)"],
    [ADD, "if __name__ == '__main__':\n    list(map(add, range(9)))"],
    [f"%time SQUARES = {SQUARES}"],
    [f"%%capture\nSQUARES = {SQUARES}"],
    [f"%%writefile mine.py\nSQUARES = {SQUARES}", "from mine import SQUARES"],
    ["%run set_up.py"],
    ["from kit.squares import *"],
    ["import json\nSQUARES = json.load(open('squares.json'))"],
    [f"SQUARES = {SQUARES}\nprint(undefined)\nSQUARES = []"],
    [f"print(undefined)\nSQUARES = {SQUARES}"],
]
RIGHT = "def is_full(board):\n    return sum(board[r][c] == ' ' for r, c in SQUARES) == 0"
WRONG = "def is_full(board):\n    return ' ' not in board"
ANSWERS = [
    RIGHT,
    "%%time\n" + RIGHT,
    RIGHT.replace("    return", "    display(board[0][0])\n    return"),
    RIGHT.replace("return", "mine =") + "\n    assert mine == ttt.is_full(board)\n    return mine",
    RIGHT + "\nprint('unclosed'",
    WRONG,
]
ASIDES = [
    "sum = 0",
    "del SQUARES",
    "SQUARES.pop()",
    f"SQUARES = {SQUARES}",
    "def is_full(board, size):\n    return size == 0",
    "1 / 0",
    "def broken(:",
    "ttt.play('easy')",
    "!echo hello",
    "%timeit -n1 -r1 SQUARES = []",
    "%reset -f",
    RIGHT,
]
IMPORT, CHECK = "import tttlib as ttt", "ttt.check(is_full)"
CHECK_AT_THE_END = "import tttlib\ntttlib.check(is_full)"
# One kernel runs them all, because starting one takes longer than a notebook does.
FORGET = (
    "import sys\nfor name in ('mine', 'kit', 'kit.squares'): sys.modules.pop(name, 0)\n%reset -f"
)


def habitual_notebook(chance, number):
    """Each way and each aside comes round in turn; the rest is chance."""
    table = WAYS_TO_MAKE_THE_TABLE[number % len(WAYS_TO_MAKE_THE_TABLE)]
    answer = [chance.choice(ANSWERS)]
    if chance.random() < 0.7:
        answer.append(CHECK)
    cells = [*table, *answer] if chance.random() < 0.8 else [*answer, *table]
    cells.insert(chance.randint(0, len(cells)), chance.choice(ASIDES))
    return [IMPORT, *cells, ASIDES[number // 2 % len(ASIDES)]]


def as_notebook(cells):
    return nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])


def shows_passed(cell):
    shown = [output.get("data", {}).get("text/plain", "") for output in cell.outputs]
    return any(text.startswith("Passed.") for text in shown)


def verdicts_of_a_kernel(notebooks, folder):
    for name, text in BESIDE.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    joined = as_notebook(cell for cells in notebooks for cell in [FORGET, *cells, CHECK_AT_THE_END])
    NotebookClient(joined, allow_errors=True).execute(cwd=str(folder))
    verdicts = []
    for cell in joined.cells:
        if cell.source == FORGET:
            verdicts.append(False)
        verdicts[-1] |= shows_passed(cell)
    return verdicts


def verdicts_of_the_grader(notebooks):
    learners = []
    for number, cells in enumerate(notebooks):
        texts = BESIDE | {"03_winner.ipynb": nbformat.writes(as_notebook(cells))}
        files = [
            File(tuple(name.split("/")), len(text), text.encode) for name, text in texts.items()
        ]
        learners.append(Learner(str(number), files))
    return ["is_full" in each.passed for each in grade_learners(learners, ["03_winner"], 60, 2000)]


@pytest.mark.slow
def test_the_grade_is_what_the_notebook_shows(tmp_path):
    chance = random.Random(SEED)
    notebooks = [habitual_notebook(chance, number) for number in range(NOTEBOOKS)]
    shown, graded = verdicts_of_a_kernel(notebooks, tmp_path), verdicts_of_the_grader(notebooks)
    assert NOTEBOOKS / 5 < sum(shown) < NOTEBOOKS * 4 / 5
    compared = zip(notebooks, shown, graded, strict=True)
    assert [(cells, grade) for cells, verdict, grade in compared if grade != verdict] == []
