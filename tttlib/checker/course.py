"""A course, as far as checks need it: its exercises, and the lesson that each belongs to.

It lies in a folder of sources, or in the one file that a hand-out carries. Both have a
`course.json`, `exercises/` and `games/`. Only the sources have `solutions/`, so in the file,
`course.json` lists the lessons.
"""

import contextlib
import importlib
import io
import itertools
import json
import re
import sys
import traceback
import zipfile
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from tttlib.checker.exercise import DECLARED, Exercise
from tttlib.learner_code.inspection import count_as_a_library

ABOUT, CHECKS = "course.json", "course.checks"
PACKAGE = "tttlib_course"  # with a number, what a course's files are imported as
_numbers = itertools.count()
_TTTLIB = Path(__file__).parent.parent
# A wheel carries our course inside the package. In a checkout it lies beside it.
OURS = (_TTTLIB if (_TTTLIB / "notebooks").is_dir() else _TTTLIB.parent) / "notebooks"
# The tags of cells. A challenge is not graded, and needs no check.
CHALLENGE, SOLVED_ONLY = "challenge", "solved-only"
OUR_NAME = "Build a Tic Tac Toe AI"
CHECK = re.compile(
    r"""^[^#\n]* \bttt\.check\( \s* (\w+)  # the function
    [\s,]* (?: (?:exercise=)? ["'](\w+)["'] )? [\s,]* \)  # and perhaps the exercise's name""",
    re.MULTILINE | re.VERBOSE,
)


class Course:
    def __init__(self, place: Path) -> None:
        """`place` is the folder of sources, or a hand-out's file."""
        self.place, self.package = place, f"{PACKAGE}_{next(_numbers)}"
        try:
            self.root: Path | zipfile.Path = zipfile.Path(place) if place.is_file() else place
            self._about = json.loads((self.root / ABOUT).read_bytes())
            self.name: str = self._about["name"]
        except (OSError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
            raise ValueError(f"{place} is no course, or is damaged: {error}") from error

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        sys.modules[self.package] = ModuleType(self.package)
        sys.modules[self.package].__path__ = [str(self.place)]
        importlib.invalidate_caches()
        count_as_a_library(self.place / "exercises")
        folder, before = self.root / "exercises", len(DECLARED)
        files = sorted(file.name for file in folder.iterdir()) if folder.is_dir() else []
        try:
            for file in files:
                if file.endswith(".py") and not file.startswith("."):
                    self._import(file)
            declared = DECLARED[before:]
        finally:
            del DECLARED[before:]
        exercises: dict[str, Exercise] = {}
        for each in declared:
            if (first := exercises.setdefault(each.name, each)) is not each:
                both = f"{first.file} and {each.file}"
                raise ValueError(f"In {folder}, {both} each have an exercise called {each.name}.")
        return exercises

    def _import(self, file: str) -> None:
        try:
            with chosen(self):
                importlib.import_module(f"{self.package}.exercises.{file.removesuffix('.py')}")
        except (Exception, SystemExit) as error:
            path = self.place / "exercises" / file
            raise ValueError(f"{path} does not run. {account_of(error)}") from error

    @cached_property
    def lessons(self) -> dict[str, list[str]]:
        """The names of each lesson's exercises. An exercise belongs to the first that checks it."""
        if "lessons" in self._about:
            return dict(self._about["lessons"])
        lessons: dict[str, list[str]] = {}
        for path in solved_lessons(self.place):
            numbers = [lesson[:2] for lesson in lessons]
            if not re.fullmatch(r"\d\d_\w+", path.stem) or path.stem[:2] in numbers:
                raise ValueError(f"{path} needs a number of its own, in a name like 07_my_lesson.")
            earlier = {name for names in lessons.values() for name in names}
            checked = checks_in(code_cells(path))
            if unknown := [name for name in checked if name not in self.exercises]:
                folder = self.place / "exercises"
                raise ValueError(f"{path} checks {unknown[0]}, but {folder} has no such exercise.")
            lessons[path.stem] = [name for name in checked if name not in earlier]
        if not lessons:
            raise ValueError(f"There are no solved lessons in {self.place / 'solutions'}.")
        return lessons

    def packed(self) -> bytes:
        """The file that a hand-out carries."""
        files = {ABOUT: json.dumps({"name": self.name, "lessons": self.lessons}).encode()}
        files |= {"exercises/": b"", "games/": b""}
        for path in _carried_files(self.place):
            files[path.relative_to(self.place).as_posix()] = path.read_bytes()
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            for name, data in files.items():  # without dates, so the same files give the same bytes
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return content.getvalue()


def _carried_files(folder: Path) -> list[Path]:
    patterns = ["exercises/*.py", "exercises/*.txt", "games/*.py"]
    return sorted(path for pattern in patterns for path in folder.glob(pattern))


def account_of(error: BaseException) -> str:
    """What went wrong in an exercise's own code, and where."""
    what = f"{type(error).__name__}: {error}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        if module.startswith(PACKAGE) or module == "__main__":
            return f"Line {line} of {Path(frame.f_code.co_filename).name}: {what}"
    return what


def solved_lessons(folder: Path) -> list[Path]:
    """Lessons have a number in front. The teacher's notebooks do not."""
    solved = sorted((folder / "solutions").glob("[0-9]*.ipynb"))
    return [path for path in solved if "_mine_" not in path.stem]


def code_cells(path: Path) -> list[str]:
    """The code of the lesson proper: what every learner gets, without the challenges."""
    try:
        return [
            "".join(cell["source"])
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code"
            and not (is_tagged(cell, CHALLENGE) or is_tagged(cell, SOLVED_ONLY))
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is not a readable notebook.") from error


def is_tagged(cell: Any, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", ())


def checks_in(cells: list[str]) -> list[str]:
    """The names of the exercises that these cells check."""
    checks = [check for cell in cells for check in CHECK.findall(cell)]
    return list(dict.fromkeys(exercise or function for function, exercise in checks))


def course_at(folder: Path) -> Course:
    """It is read again once one of its files has changed."""
    folder = folder.resolve()
    if (folder / CHECKS).is_file():
        place, files = folder / CHECKS, [folder / CHECKS]
    elif (folder / ABOUT).is_file():
        place, files = folder, [folder / ABOUT, *_carried_files(folder), *solved_lessons(folder)]
    else:
        raise ValueError(f"{folder} is no course. To make one, run: tttlib new FOLDER")
    return _load(place, tuple((file, file.stat().st_mtime_ns) for file in files))


@lru_cache(maxsize=8)
def _load(place: Path, version: object) -> Course:
    return Course(place)


_chosen: list[Course] = []


@contextlib.contextmanager
def chosen(course: Course) -> Iterator[None]:
    """For a command: in this block, no folder and no notebook has a say in the exercises."""
    _chosen.append(course)
    try:
        yield
    finally:
        _chosen.pop()


def is_chosen() -> bool:
    return bool(_chosen)


def current() -> Course:
    """For a notebook, the course in its folder or in the one above. Without one, ours."""
    if _chosen:
        return _chosen[-1]
    for folder in (Path.cwd(), Path.cwd().parent):
        is_a_source = (folder / ABOUT).is_file() and (folder / "solutions").is_dir()
        if is_a_source or (folder / CHECKS).is_file():
            return course_at(folder)
    return course_at(OURS)


def known_exercises() -> dict[str, Exercise]:
    """Those that a notebook has declared come before the course's."""
    if is_chosen():
        return current().exercises
    return current().exercises | {each.name: each for each in DECLARED}
