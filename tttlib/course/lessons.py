"""Where the course's notebooks are, and which lesson some words mean."""

import ast
import re
import warnings
from pathlib import Path
from typing import Any

from tttlib.checker.course import current, solved_lessons

UNSOLVED = ("00_welcome", "glossary", "help", "play")
MAGIC_OR_SHELL_LINE = re.compile(r"^([ \t]*)(?:%+[a-z]|!(?!=)).*$", re.MULTILINE)


def sources() -> dict[str, Path]:
    """The notebook that each of the learner's pages is made from."""
    folder = current().place
    pages = [folder / f"{name}.ipynb" for name in UNSOLVED]
    pages = [*filter(Path.exists, pages), *solved_lessons(folder)]
    return {path.stem: path for path in sorted(pages, key=lambda path: path.name)}


def pages_left_out(lessons: list[str]) -> set[str]:
    return set(sources()) - {*UNSOLVED, *lessons}


def read_notebook(path: Path) -> Any:
    import nbformat  # it takes a second to load, and grading does without it

    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError) as error:
        raise ValueError(f"{path} is not a readable notebook.") from error


def statements_in(cell: str) -> list[ast.stmt]:
    """Empty for a cell that is not Python: a lesson may show a syntax error on purpose."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(MAGIC_OR_SHELL_LINE.sub(r"\1pass", cell)).body
    except (SyntaxError, ValueError, RecursionError):
        return []


def find_lesson(words: str, among: list[str]) -> str:
    """The lesson meant by "6", "06", "minimax", "06_minimax" or "06_minimax.ipynb"."""
    wanted = words.lower().removesuffix(".ipynb")
    for name in among:
        title = name.partition("_")[2]
        if wanted and (wanted in (name, title) or name.startswith(f"{wanted.zfill(2)}_")):
            return name
    raise ValueError(f"There is no lesson {words!r}. The lessons are: {', '.join(among)}.")


def choose_lessons(words: list[str]) -> list[str]:
    """The lessons meant by words such as "1-4", "2,5" or "minimax". All, for no words."""
    lessons = list(current().lessons)
    chosen: set[str] = set()
    for word in ",".join(words).replace(",", " ").split():
        ends = [lessons.index(find_lesson(end, lessons)) for end in word.split("-")]
        chosen.update(lessons[min(ends) : max(ends) + 1])
    return [lesson for lesson in lessons if lesson in chosen or not chosen]
