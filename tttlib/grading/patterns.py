"""What a class has in common: its mistakes, and code that is the same under other names."""

import ast
import builtins
import contextlib
import re
import warnings
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from tttlib.checker.course import Course, code_cells, current, solved_lessons
from tttlib.course.lessons import statements_in
from tttlib.grading.results import Learner, Result

# Lines that are nowhere in the course. Right answers resemble each other more than wrong ones.
OWN_LINES_IF_RIGHT, OWN_LINES_IF_WRONG = 6, 3
SMALL_GROUP = 3


class CommonMistake(NamedTuple):
    exercise: str
    name: str
    example: Result
    learners: list[str]


class SharedCode(NamedTuple):
    exercise: str
    sources: list[str]  # each spelling
    is_right: bool


def common_mistakes(everyone: list[Learner], exercises: list[str]) -> list[CommonMistake]:
    """The most common first. A failure that a helper caused belongs to the helper's exercise."""
    mistakes: dict[tuple[str, str, str], CommonMistake] = {}
    for learner in everyone:
        for exercise in exercises:
            result = learner.results[exercise]
            verdict = result.verdict
            if verdict is None or result.kind != "failed" or verdict.cause is not None:
                continue
            name = verdict.mistake or "no common cause found"
            which_line = verdict.advice if name == "missing_line" else ""
            key = (exercise, name, which_line)
            mistake = mistakes.setdefault(key, CommonMistake(exercise, name, result, []))
            mistake.learners.append(learner.name)
    return sorted(mistakes.values(), key=lambda mistake: len(mistake.learners), reverse=True)


def identical_code(
    everyone: list[Learner], exercises: list[str]
) -> dict[tuple[str, ...], list[SharedCode]]:
    """Each group of learners with the unusual code that they share. Most shared comes first."""
    shared = defaultdict(list)
    for exercise in exercises:
        authors = defaultdict(list)
        for learner in everyone:
            result = learner.results[exercise]
            if result.source and result.status in ("passed", "failed"):
                authors[_without_names(result.source)].append(learner)
        attempts = sum(map(len, authors.values()))
        for code, group in authors.items():
            result = group[0].results[exercise]
            # What most of the class wrote is not unusual: it may have been on the whiteboard.
            is_rare = 2 <= len(group) <= max(SMALL_GROUP, attempts // 2)
            is_right = result.earns_points
            enough = OWN_LINES_IF_RIGHT if is_right else OWN_LINES_IF_WRONG
            if is_rare and len(_lines(code) - _course_lines(current())) >= enough:
                names = tuple(learner.name for learner in group)
                spellings = dict.fromkeys(each.results[exercise].source for each in group)
                shared[names].append(SharedCode(exercise, list(spellings), is_right))
    return dict(sorted(shared.items(), key=lambda item: len(item[1]), reverse=True))


def _without_names(source: str) -> str:
    """The same text for code that differs only in its names, comments, type hints and spacing."""
    numbers: dict[str, int] = {}

    def renamed(name: str) -> str:
        is_known = hasattr(builtins, name) or name in current().exercises
        return name if is_known else f"_{numbers.setdefault(name, len(numbers))}"

    with contextlib.suppress(ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
        module = ast.Module(statements_in(source), [])
        for node in ast.walk(module):
            if isinstance(node, ast.Name):
                node.id = renamed(node.id)
            elif isinstance(node, ast.arg):
                node.arg, node.annotation = renamed(node.arg), None
            elif isinstance(node, ast.FunctionDef):
                node.name, node.returns = renamed(node.name), None
                node.body = node.body[1:] if ast.get_docstring(node) else node.body
        return ast.unparse(module) or source
    return source


def _lines(code: str) -> set[str]:
    return {re.sub(r"\b_\d+", "_", line.strip()) for line in code.splitlines()} - {""}


@cache
def _course_lines(course: Course) -> set[str]:
    cells = [cell for path in solved_lessons(course.place) for cell in code_cells(path)]
    return _lines("\n".join(map(_without_names, cells)))
