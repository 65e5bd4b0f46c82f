"""Where the course's notebooks are, and which exercises each lesson has."""

import re
from functools import cache
from pathlib import Path

from tttlib.exercises.catalogue import EXERCISES

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package. In a checkout they lie beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
UNSOLVED = ("00_welcome", "play")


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


@cache
def lesson_exercises() -> dict[str, list[str]]:
    """An exercise belongs to the lesson that defines it."""
    defined = {
        path.stem: re.findall(r'"def (\w+)\(', path.read_text(encoding="utf-8"))
        for path in solved_lessons()
    }
    return {lesson: [n for n in names if n in EXERCISES] for lesson, names in defined.items()}


def find_lesson(words: str, among: list[str]) -> str:
    """The lesson meant by "6", "06", "minimax", "06_minimax" or "06_minimax.ipynb"."""
    wanted = words.lower().removesuffix(".ipynb")
    for name in among:
        if wanted in (name, name.partition("_")[2]) or name.startswith(wanted.zfill(2) + "_"):
            if wanted:
                return name
    raise ValueError(f"There is no lesson {words!r}. The lessons are: {', '.join(among)}.")


def choose_lessons(words: list[str]) -> list[str]:
    """The lessons meant by words such as "1-4", "2,5" or "minimax". All, for no words."""
    lessons, chosen = list(lesson_exercises()), set()
    for word in ",".join(words).replace(",", " ").split():
        ends = [lessons.index(find_lesson(end, lessons)) for end in word.split("-")]
        chosen.update(lessons[min(ends) : max(ends) + 1])
    return [lesson for lesson in lessons if lesson in chosen or not chosen]
