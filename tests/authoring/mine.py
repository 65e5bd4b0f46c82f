"""A teacher's small course: two lessons, three exercises worth four points, and a game."""

import nbformat
from support import NOTEBOOKS
from teacher import lesson, task, write_course

EXERCISES = '''import tttlib as ttt

def squares(n):
    """It squares the number."""
    return n * n

@ttt.exercise(cases=[0, 2, 3], wrong=[squares], points=2)
def double(n):
    return 2 * n

@ttt.exercise(cases=[[3, 1, 2], [5, 7]])
def evaluate(scores):
    return max(scores)

STICKS = ttt.load_game("sticks")

@ttt.exercise(cases=ttt.positions_of(STICKS))
def sticks_gone(board):
    return sum(STICKS.heaps) - sum(board[0])
'''
STICKS = (NOTEBOOKS / "games/nim.py").read_text(encoding="utf-8").replace("3, 4, 5", "1, 2, 4")
RIGHT = {
    "double": "return n + n",
    "evaluate": "return sorted(scores)[-1]",
    "sticks_gone": "return sum(ttt.load_game('sticks').heaps) - sum(board[0])",
}
DOUBLE = task(f"def double(n):\n    {RIGHT['double']}")
EVALUATE = task(f"def evaluate(scores):\n    {RIGHT['evaluate']}")
STICKS_GONE = task(f"def sticks_gone(board):\n    {RIGHT['sticks_gone']}")


def write_mine(folder):
    words = nbformat.v4.new_markdown_cell("Twice as much")
    files = {
        "exercises/numbers.py": EXERCISES,
        "games/sticks.py": STICKS,
        "solutions/01_numbers.ipynb": lesson(words, *DOUBLE, *EVALUATE),
        "solutions/02_sticks.ipynb": lesson(*STICKS_GONE),
    }
    return write_course(folder, files)
