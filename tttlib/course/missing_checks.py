"""Finds the exercises of a solved lesson that a learner could not check."""

import ast
from pathlib import Path

from tttlib.course.lessons import code_cells, functions_in, statements_in
from tttlib.exercises.catalogue import EXERCISES

MARKER = "### BEGIN SOLUTION"


def missing_checks(lesson: Path) -> list[str]:
    """A sentence for each exercise that has no check."""
    cells = code_cells(lesson)
    solutions = [cell for cell in cells if MARKER in cell]
    checked = _checked_names(cells)
    problems = []
    for cell in solutions:
        if not statements_in(cell) and _defines_something(cell):
            problems.append(f"{lesson.name}: Python cannot read this solution:\n{cell}")
        for name in _exercises_in(cell, solutions):
            if name not in EXERCISES:
                problems.append(
                    f"{lesson.name}: {name} is not in the catalogue. Add it in tttlib/exercises/, "
                    "or remove its solution markers."
                )
            elif name not in checked:
                problems.append(f"{lesson.name}: {name} needs a cell with ttt.check({name}).")
    return problems


def _defines_something(cell: str) -> bool:
    return any(line.startswith("def ") for line in cell.split("\n"))


def _exercises_in(cell: str, solutions: list[str]) -> list[str]:
    """The functions that the learner is asked to write. The cell's others are helpers."""
    functions = functions_in(cell)
    exercises = [
        function.name
        for function in functions
        if function.name in EXERCISES or _has_marker_inside(function, cell)
    ]
    if exercises:
        return exercises
    # The markers hide whole functions here. One that no solution uses is nobody's helper.
    return [function.name for function in functions if not _is_used(function.name, solutions)]


def _has_marker_inside(function: ast.FunctionDef, cell: str) -> bool:
    lines = cell.split("\n")[function.lineno : function.end_lineno]
    return any(MARKER in line for line in lines)


def _is_used(name: str, cells: list[str]) -> bool:
    for cell in cells:
        for statement in statements_in(cell):
            if isinstance(statement, ast.FunctionDef) and statement.name == name:
                continue  # calling itself does not count
            if any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(statement)):
                return True
    return False


def _checked_names(cells: list[str]) -> set[str]:
    statements = [statement for cell in cells for statement in statements_in(cell)]
    names = set()
    for statement in statements:
        for node in ast.walk(statement):
            match node:
                case ast.Call(func=function, args=[ast.Name(id=name), *_]):
                    if ast.unparse(function) in ("ttt.check", "tttlib.check", "check"):
                        names.add(name)
    return names
