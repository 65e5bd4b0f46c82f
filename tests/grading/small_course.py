"""A course of seven quick exercises, whose lessons have names that ours have too."""

import ast
import shutil
from decimal import Decimal
from pathlib import Path

from support import NOTEBOOKS
from teacher import lesson, task, write_course

from tttlib.course.lessons import UNSOLVED
from tttlib.grading.marks import Scheme

LESSONS = {
    "01_board": ["new_board", "print_board"],
    "02_moves": ["is_valid_move", "make_move"],
    "03_winner": ["check_winner", "is_full", "game_result"],
    "06_minimax": [],
    "10_bigger_boards": [],
}
SOURCE = Path(__file__).with_name("small_exercises.py").read_text(encoding="utf-8")
RIGHT = {
    node.name: ast.get_source_segment(SOURCE, node)
    for node in ast.parse(SOURCE).body
    if isinstance(node, ast.FunctionDef)
}


def one_point_each(*lessons):
    return Scheme({name: Decimal(1) for each in lessons for name in LESSONS[each]})


def write_small_course(folder):
    files = {f"{page}.ipynb": lesson() for page in UNSOLVED} | {"exercises/small.py": SOURCE}
    for name, exercises in LESSONS.items():
        cells = [cell for each in exercises for cell in task(RIGHT[each])]
        files[f"solutions/{name}.ipynb"] = lesson(*cells)
    shutil.copytree(NOTEBOOKS / "games", folder / "games")
    return write_course(folder, files)
