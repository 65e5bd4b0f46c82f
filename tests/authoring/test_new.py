"""`tttlib new`, and the page that tells a teacher what to do with it."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from support import LESSONS, ROOT
from teacher import contents, fill_in, lesson, rows_of, task, write

from tttlib.checker.course import course_at

PAGE = (ROOT / "docs/make-it-yours.md").read_text(encoding="utf-8")


def follow_the_page(tttlib):
    for language, text in re.findall(r"(?s)```(\w+)\n(.*?)\n```", PAGE):
        if language == "sh":
            for line in text.split("\n"):
                tttlib(line.removeprefix("tttlib "))
            continue
        place, _, code = text.partition("\n")
        path = Path(place.split()[-1])
        if place.startswith("# a cell of"):
            solved = nbformat.read(path, as_version=4)
            solved.cells.append(nbformat.v4.new_code_cell(code))
            nbformat.write(solved, path)
        else:
            path.write_text(code, encoding="utf-8")


@pytest.mark.slow
def test_every_example_of_make_it_yours(tttlib):
    follow_the_page(tttlib)
    assert rows_of(Path("marks/grades.csv"))["desk"]["longest_streak"] == "not attempted"

    nim = """def nim_move(board):
    for heap, size in enumerate(board[0]):
        left = board[0][0] ^ board[0][1] ^ board[0][2] ^ size
        if left < size:
            return heap, left
    return board[0].index(max(board[0])), 0"""
    write(Path("mine"), {"solutions/15_nim.ipynb": lesson(*task(nim))})
    tttlib("build mine")
    tttlib("start desk --course mine --no-launch")
    answers = {
        "right": (
            "return max(n for n in range(9) if 'W' * n in results)",
            nim.partition("\n")[2].strip(),
        ),
        "wrong": ("return sum(r == 'W' for r in results)", "return 0, 0"),
        "untouched": ("pass", "pass"),
    }
    for name, (streak, move) in answers.items():
        folder = shutil.copytree("desk", Path("class", name))
        fill_in(folder / "03_winner.ipynb", longest_streak=streak)
        fill_in(folder / "15_nim.ipynb", nim_move=move)
    tttlib("grade class --out marks --course mine")
    rows = rows_of(Path("marks/grades.csv")).items()
    assert {name: (r["longest_streak"], r["nim_move"], r["points"]) for name, r in rows} == {
        "right": ("passed", "passed", "3"),
        "wrong": ("failed", "failed", "0"),
        "untouched": ("not attempted", "not attempted", "0"),
    }
    assert b"It counts all the wins" in Path("marks/feedback/wrong.html").read_bytes()


@pytest.mark.parametrize("name", LESSONS)
def test_one_lesson_comes_with_all_that_its_exercises_need(name, tttlib):
    tttlib(f"new mine --lessons {name}")
    assert course_at(Path("mine")).lessons == {name: LESSONS[name]}


@pytest.mark.slow
def test_the_whole_course_is_built_as_a_teachers_own(tttlib):
    tttlib("new mine")
    assert "Not graded" not in tttlib("build mine")
    assert course_at(Path("mine")).lessons == LESSONS


def test_it_overwrites_nothing_and_two_of_one_name_are_two_courses(tttlib):
    tttlib("new a/mine --lessons 1")
    tttlib("new b/mine --lessons 1")
    assert course_at(Path("a/mine")).name != course_at(Path("b/mine")).name
    before = contents(Path())
    assert "is not empty" in tttlib("new a/mine", 2) and contents(Path()) == before
