"""What several test files, and the benchmark, need."""

import ast
import functools
import importlib
import itertools
import linecache
import re
from pathlib import Path

import nbformat

from tttlib.checker.course import OURS, code_cells, course_at

ROOT = Path(__file__).parent.parent
NOTEBOOKS = ROOT / "notebooks"
SOLVED = sorted((NOTEBOOKS / "solutions").glob("[0-9]*.ipynb"))
SAMPLES = Path(__file__).parent / "exercises" / "samples"
CELL_NUMBERS = itertools.count()
DATA = {
    "OTHER",
    "DIRECTIONS",
    "order",
    "good_order",
    "cache",
    "window_cache",
    "stored",
    "noted_cache",
    "averages",
    "GAME",
    "FOURS",
    "WORTH",
    "(THREE, FOUR)",
    "NAMES",
}
GROWS = re.compile(r"FOURS\.append|NAMES \+=")


COURSE = course_at(OURS)
EXERCISES, LESSONS = COURSE.exercises, COURSE.lessons


def exercise_file(name):
    return importlib.import_module(f"{COURSE.package}.exercises.{name}")


oracle = exercise_file("oracle")
all_lines = EXERCISES["all_lines"].right


def run_source(source, filename=None, names=None):
    """Run code as a notebook's cell is run: so that its source can be had."""
    filename = filename or f"<cell {next(CELL_NUMBERS)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    names = {"__name__": "learner"} if names is None else names
    exec(compile(source, filename, "exec"), names)
    return names


def sample(path):
    """The function that a sample file is about, and the name of its exercise."""
    name = path.name.split("__")[0]
    return run_source(path.read_text(encoding="utf-8"), str(path))[name], name


@functools.cache
def cells(path):
    return nbformat.read(path, as_version=4).cells


def exercises(path):
    solutions = [source for source in code_cells(path) if "### BEGIN SOLUTION" in source]
    return [name for source in solutions for name in re.findall(r"^def (\w+)", source, re.M)[-1:]]


@functools.cache
def definitions(path):
    """A notebook's imports, functions and their data, without its other cells."""
    kept = []
    for cell in cells(path):
        for node in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            is_data = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in DATA
            is_data |= isinstance(node, ast.For | ast.AugAssign) and bool(
                GROWS.search(ast.unparse(node))
            )
            if is_data or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef):
                kept.append(ast.unparse(node))
    return "\n".join(kept)


def solved(number):
    return run_source(definitions(SOLVED[number - 1]))


def solution(name):
    """The number of the exercise's lesson, and the source of its cell."""
    return next(
        (number, cell.source)
        for number, path in enumerate(SOLVED, 1)
        for cell in cells(path)
        if cell.cell_type == "code" and f"def {name}(" in cell.source
    )


def with_a_slip(name, old, new):
    """The solved lesson's variables, once the first `old` in this solution has become `new`."""
    number, source = solution(name)
    start = source.index("### BEGIN SOLUTION")
    assert old in source[start:]
    return run_source(source[:start] + source[start:].replace(old, new, 1), names=solved(number))


def smallest_image(position):
    return EXERCISES["canonical"].right(oracle.board_of(position))


@functools.cache
def games_from(position, mark):
    if oracle.result(position):
        return 1
    return sum(
        games_from(each, oracle.RIVAL[mark]) for each in oracle.moves(position, mark).values()
    )


def boards_in(description):
    """The boards that a picture's words spell out, each as text."""
    return [
        re.sub(r"row \d+: |, ", "", words).replace("empty", ".").replace("; ", "/")
        for words in re.findall(r"a board \((.*?)\)", description)
    ]


class Screen:
    """A widget as its user meets it."""

    def __init__(self, widget):
        self.widget = widget

    def all(self, kind=""):
        found, waiting = [], [self.widget]
        while waiting:
            found.append(waiting.pop(0))
            waiting += getattr(found[-1], "children", ())
        return [each for each in found if kind in type(each).__name__]

    def control(self, label):
        return next(w for w in self.all() if getattr(w, "description", "").startswith(label))

    @property
    def squares(self):
        return next(w for w in self.all() if "ttt-board" in w._dom_classes).children

    @property
    def marks(self):
        return "".join(s.description if s.description in ("X", "O") else "." for s in self.squares)

    @property
    def text(self):
        return " ".join(w.value for w in self.all("HTML") if not w.value.startswith("<style"))

    def click(self, *squares):
        for square in squares:
            self.squares[square].click()
        return self
