"""Reads one learner's notebooks and scripts: their cells, and which lesson each one is."""

import contextlib
import difflib
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tttlib.checker.course import CHECKS, SOLVED_ONLY, current, is_tagged
from tttlib.checker.learner_record import RECORD
from tttlib.course.copies import course_of, untouched_version
from tttlib.course.lessons import read_notebook, sources, statements_in
from tttlib.grading.results import Grade, Learner, Result
from tttlib.grading.submissions import File, Files, Parts, unpacked
from tttlib.learner_code.program import Program, read_program, statements
from tttlib.learner_code.source import defines

COURSE_FOLDERS = {"solutions", "tttlib", "tests", "benchmarks"}  # they come with a clone
COURSE_SCRIPTS = [("games",), ("exercises",)]
MOST_BYTES_BESIDE = 100 * 2**20
PROJECT = "11_project"
# A browser adds .json or .txt to a notebook's name, and Canvas a number to a second upload.
ENDING = r"(?i)(\.ipynb(-\d+)?(\.json|\.txt)?|\.py|\.zip)$"
COPY_MARKS = r"(?i)(^|[ _-]+)copy([ _]of| ?\d*)(?![^\W_])|\s*\(\d\)|_mine_\d+"


class Work(NamedTuple):
    """One submitted file. `program` is None if it could not be read, and `problem` says why."""

    parts: Parts
    lesson: str | None
    program: Program | None
    problem: str = ""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def signature(self) -> str:
        """What its name says besides which lesson it holds, as 3.ipynb does of lesson 3."""
        rest = name_in(self.parts[-1])
        is_the_lessons_number = self.lesson and self.lesson[:2] == rest.zfill(2)
        return "" if is_the_lessons_number else rest

    @property
    def is_set_aside(self) -> bool:
        """True for the copy that `tttlib reset` keeps, and for lesson 14's earlier player."""
        return re.search(r"_mine_\d+|^before\.", self.parts[-1]) is not None


def is_work(file: File) -> bool:
    """True for a script, a zip, or a notebook, which may have lost its ending."""
    if file.parts[-2:-1] in COURSE_SCRIPTS and file.name.endswith(".py"):
        return False
    if re.search(ENDING, file.name):
        return True
    if re.search(r"(?i)\.(json|txt)$", file.name) or not re.search(r"\.\w{1,5}~?$", file.name):
        with contextlib.suppress(ValueError):
            return b'"cell_type":' in file.read()
    return False


def lesson_in(filename: str) -> str | None:
    return next((each for each in current().lessons if re.search(_pattern(each), filename)), None)


def name_in(filename: str) -> str:
    """What is left of a file's name without the page's own: "Ana" of Ana_06_minimax (1).ipynb."""
    stem = re.sub(COPY_MARKS, "", re.sub(rf"{ENDING}|\.[^\W_]{{1,5}}$", "", filename))
    for page in sources():
        stem = re.sub(_pattern(page), "_", stem, count=1)
    return stem.strip(" _.-")


def _pattern(page: str) -> str:
    """06_minimax is also "06 minimax", "06-Minimax" and "lesson 6"."""
    number, _, title = page.partition("_")
    if not title:
        return rf"(?i)(?:^|[ _.-]+){page}$"
    title, word = title.replace("_", "[ _-]?"), rf"lesson[ _-]?0?{int(number)}(?!\d)"
    return rf"(?i)[ _.-]*(?:{word}(?:[ _.-]*{title})?|{number}[ _.-]*{title})[ _.-]*"


def read_works(handed_in: list[File]) -> tuple[list[Work], Files, list[str]]:
    """The programs, all the files that those may import or open, and notes for the teacher."""
    works, skipped, notes = [], [], []
    contents: Files = {}
    room, files = MOST_BYTES_BESIDE, list(handed_in)
    for file in files:  # a zip adds to them
        name = "/".join(file.parts)
        try:
            if ours := COURSE_FOLDERS.intersection(file.parts[:-1]):
                skipped.append(f"{min(ours)}/")
            elif name.lower().endswith(".zip") and ".zip/" not in name.lower():
                files += unpacked(file)
            elif is_work(file):
                content = contents[file.parts] = file.read()
                if (course := course_of(content)) not in (None, current().name):
                    problem = f'it is from another course, "{course}"'
                    works.append(Work(file.parts, lesson_in(file.name), None, problem))
                    notes.append(f"{name}: {problem}. Give that course's folder as --course.")
                elif content.strip() or file.name != "__init__.py":
                    cells, texts = read_program(file.name, content)
                    program = Program([each for cell in cells for each in _pieces(cell)], texts)
                    works.append(Work(file.parts, _lesson_of(file.name, program), program))
            else:
                is_ours = file.name in (CHECKS, RECORD) or file.parts[-2:-1] == ("games",)
                if not (is_ours or name.endswith(".npz")):  # lesson 15's weights
                    skipped.append(name)
                if file.size <= room:
                    with contextlib.suppress(ValueError):
                        contents[file.parts] = file.read()
                        room -= file.size
        except ValueError as error:
            works.append(Work(file.parts, lesson_in(file.name), None, str(error)))
            notes.append(f"{name} could not be read: {error}. Replace or remove it.")
    if skipped:
        notes.append(f"Not graded: {', '.join(dict.fromkeys(skipped))}.")
    return works, contents, notes


def lessons_written_in(everyone: list[Learner]) -> list[str]:
    """Those that most of the class has written in. No code has to run for this."""
    counts: Counter[str | None] = Counter()
    for learner in everyone:
        works, files, _ = read_works(learner.files)
        written = [w for w in works if w.program and not untouched_version(files[w.parts])]
        counts.update({work.lesson for work in written})
    if lessons := [each for each in current().lessons if counts[each] > len(everyone) / 2]:
        return lessons
    raise ValueError("No lesson was done by most of the class. Say with --lessons which you set.")


def lookalikes(files: list[File], works: list[Work]) -> list[Work]:
    """Such as a PDF of a lesson whose notebook is not there. That lesson is not absent."""
    found = {None, *(work.lesson for work in works)}
    return [
        Work(file.parts, lesson_in(file.name), None, "it is not a notebook")
        for file in files
        if lesson_in(file.name) not in found and not is_work(file)
    ]


def _pieces(cell: str) -> list[str]:
    """A syntax error in a cell with several exercises costs only the one that has it."""
    exercises = [name for name in current().exercises if name in cell and defines(cell, name)]
    if len(exercises) > 1 and not statements_in(cell):
        return statements(cell)
    return [cell]


def _lesson_of(filename: str, program: Program) -> str | None:
    """The lesson in the file's name, unless its content is clearly another's."""
    counts = {
        lesson: len([name for name in names if program.defines(name)])
        for lesson, names in reversed(current().lessons.items())
    }
    named = lesson_in(filename)
    if (named and counts[named]) or not any(counts.values()):
        return named
    return max(counts, key=lambda lesson: counts[lesson])


def with_whereabouts(result: Result, program: Program, name: str) -> Result:
    """The same status, with the code to read, and a word if it stands where it cannot run."""
    cells = [cell.strip() for cell in program.cells if defines(cell, name)]
    if cells and not result.source:
        result = result._replace(source=cells[-1])
    if result.status == Grade.MISSING:
        for text in program.texts:
            if re.search(rf"(?m)^def +{name}\(", text):
                sentence = (
                    f"The code of `{name}` is in a text cell, which Python does not run. "
                    "Change that cell's type from Markdown or Raw to Code."
                )
                return result._replace(sentences=[sentence], source=text.strip())
    return result


def write_up(works: list[Work]) -> str:
    """The learner's own words in the project's text cells."""
    projects = [work for work in works if work.lesson == PROJECT]
    projects.sort(key=lambda work: work.is_set_aside)
    write_ups = (own_words(work.program.texts) for work in projects if work.program)
    return next(filter(None, write_ups), "")


def own_words(texts: list[str]) -> str:
    cells = []
    for text in texts:
        lines = [own for line in text.split("\n") if (own := _own_part(line)) is not None]
        cells.append("\n".join(lines).strip())
    return "\n\n".join(cell for cell in cells if cell)


def _own_part(line: str) -> str | None:
    """None if the whole line is ours, or nearly so."""
    ours = _our_lines(sources()[PROJECT])
    if line.strip() in ours:
        return None
    for question in ours:
        # An answer may be typed straight after our question.
        if question.endswith(("?", ".")) and line.startswith(question):
            return line.removeprefix(question).strip()
    return None if difflib.get_close_matches(line, ours, 1, cutoff=0.9) else line


@cache
def _our_lines(project: Path) -> list[str]:
    """The longest first, so that the longest question is found first."""
    cells = read_notebook(project).cells
    handed_out = [cell for cell in cells if not is_tagged(cell, SOLVED_ONLY)]
    texts = [cell.source for cell in handed_out if cell.cell_type == "markdown"]
    lines = {line.strip() for text in texts for line in text.split("\n") if line.strip()}
    return sorted(lines, key=len, reverse=True)
