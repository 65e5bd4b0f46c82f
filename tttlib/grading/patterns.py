"""What a class has in common: its mistakes, and code that is the same under other names."""

import ast
import builtins
import contextlib
import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tttlib.checker.course import Course, code_cells, current, solved_lessons
from tttlib.course.lessons import statements_in
from tttlib.grading.results import Grade, Learner, Result
from tttlib.learner_code.source import strip_hints_and_docstrings

# Right answers resemble each other more than wrong ones. A shape is a line without its names.
OWN_LINES, OWN_SHAPES, OWN_IF_WRONG = 6, 4, 3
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
            if result.source and result.status in (Grade.PASSED, Grade.FAILED):
                authors[_without_names(result.source)].append(learner)
        attempts = sum(map(len, authors.values()))
        for group in authors.values():
            result = group[0].results[exercise]
            # What most of the class wrote is not unusual: it may have been on the whiteboard.
            is_rare = 2 <= len(group) <= max(SMALL_GROUP, attempts // 2)
            spellings = list(dict.fromkeys(each.results[exercise].source for each in group))
            if is_rare and _is_unusual(spellings, result.earns_points):
                names = tuple(learner.name for learner in group)
                shared[names].append(SharedCode(exercise, spellings, result.earns_points))
    return dict(sorted(shared.items(), key=lambda item: len(item[1]), reverse=True))


def _without_names(source: str) -> str:
    """The same text for code that differs only in its names, comments, type hints and spacing."""
    numbers: dict[str, int] = {}
    exercises = current().exercises

    def renamed(name: str) -> str:
        is_known = hasattr(builtins, name) or name in exercises
        return name if is_known else f"_{numbers.setdefault(name, len(numbers))}"

    with contextlib.suppress(ValueError, RecursionError):
        module = ast.Module(statements_in(source), [])
        strip_hints_and_docstrings(module)
        for node in ast.walk(module):
            if isinstance(node, ast.Name):
                node.id = renamed(node.id)
            elif isinstance(node, ast.arg):
                node.arg = renamed(node.arg)
            elif isinstance(node, ast.FunctionDef):
                node.name = renamed(node.name)
        return ast.unparse(module) or source
    return source


def _is_unusual(spellings: list[str], is_right: bool) -> bool:
    """By the lines that they share, and that are nowhere in the course."""
    for lines_of, if_right in [(_spelt_lines, OWN_LINES), (_shapes, OWN_SHAPES)]:
        own = set.intersection(*map(lines_of, spellings)) - _course_lines(current(), lines_of)
        if len(own) >= (if_right if is_right else OWN_IF_WRONG):
            return True
    return False


def _spelt_lines(source: str) -> set[str]:
    code = "\n".join(map(ast.unparse, statements_in(source)))
    return {line.strip() for line in code.splitlines()}


def _shapes(source: str) -> set[str]:
    return {re.sub(r"\b_\d+", "_", line) for line in _spelt_lines(_without_names(source))}


@cache
def _course_lines(course: Course, lines_of: Callable[[str], set[str]]) -> set[str]:
    cells = [cell for path in solved_lessons(course.place) for cell in code_cells(path)]
    return {line for cell in cells for line in lines_of(cell)}
