"""Where the course's notebooks are, and which lesson some words mean."""

import ast
import re
from pathlib import Path
from typing import Any

import nbformat

from tttlib.exercises.catalogue import LESSONS

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package. In a checkout they lie beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
UNSOLVED = ("00_welcome", "glossary", "help", "play")
# The tags of cells. A challenge is not graded, and needs no check.
CHALLENGE, SOLVED_ONLY = "challenge", "solved-only"
MAGIC_OR_SHELL_LINE = re.compile(r"^([ \t]*)(?:%+[a-z]|!(?!=)).*$", re.MULTILINE)


def solved_lessons(folder: Path = NOTEBOOKS) -> list[Path]:
    """Lessons have a number in front. The teacher's notebooks do not."""
    solved = sorted((folder / "solutions").glob("[0-9]*.ipynb"))
    return [
        path for path in solved if re.fullmatch(r"\w+", path.stem) and "_mine_" not in path.stem
    ]


def sources() -> dict[str, Path]:
    """The notebook that each of the learner's pages is made from."""
    pages = [NOTEBOOKS / f"{name}.ipynb" for name in UNSOLVED] + solved_lessons()
    return {path.stem: path for path in sorted(pages, key=lambda path: path.name)}


def read_notebook(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError) as error:
        raise ValueError(f"{path} is not a readable notebook.") from error


def is_tagged(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", ())


def code_cells(path: Path) -> list[str]:
    """The code of the lesson proper: what every learner gets, without the challenges."""
    return [
        cell.source
        for cell in read_notebook(path).cells
        if cell.cell_type == "code"
        and not (is_tagged(cell, CHALLENGE) or is_tagged(cell, SOLVED_ONLY))
    ]


def statements_in(cell: str) -> list[ast.stmt]:
    """Empty for a cell that is not Python: a lesson may show a syntax error on purpose."""
    try:
        return ast.parse(MAGIC_OR_SHELL_LINE.sub(r"\1pass", cell)).body
    except SyntaxError:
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
    lessons = list(LESSONS)
    chosen: set[str] = set()
    for word in ",".join(words).replace(",", " ").split():
        ends = [lessons.index(find_lesson(end, lessons)) for end in word.split("-")]
        chosen.update(lessons[min(ends) : max(ends) + 1])
    return [lesson for lesson in lessons if lesson in chosen or not chosen]
