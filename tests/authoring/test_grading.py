"""`grade` and `league` with a teacher's course."""

import shutil
from pathlib import Path

import pytest
from authoring.mine import DOUBLE, EXERCISES, RIGHT, STICKS, write_mine
from teacher import IMPORT, fill_in, lesson, notebook, replace_in, rows_of, task, write

from tttlib.checker import all_cases, exercise
from tttlib.checker.course import code_cells, course_at
from tttlib.grading import league


@pytest.fixture
def hand_in(tttlib):
    def hand_in(name, course="mine", **answers):
        """A learner who has these answers, and else the right ones."""
        tttlib(f"start class/{name} --course {course} --no-launch")
        for path in Path("class", name).glob("*.ipynb"):
            code = "".join(code_cells(path))
            fill_in(path, **{k: v for k, v in (RIGHT | answers).items() if f"def {k}(" in code})
        return Path("class", name)

    return hand_in


@pytest.fixture
def grade(tttlib):
    def grade(options=""):
        said = tttlib(f"grade class --out marks --course mine {options}")
        return said, rows_of(Path("marks/grades.csv"))

    return grade


def points(rows):
    return {name: row["points"] for name, row in rows.items()}


def feedback(name):
    return Path(f"marks/feedback/{name}.html").read_text(encoding="utf-8")


def test_a_right_a_wrong_and_an_untouched_learner(mine, hand_in, grade):
    hand_in("Ana")
    hand_in("Ben", double="return n**2", evaluate="return scores.pop()")
    hand_in("Cy", **dict.fromkeys(RIGHT, "pass"))
    said, rows = grade()
    assert "Not graded" not in said
    assert {name: [row[each] for each in [*RIGHT, "points"]] for name, row in rows.items()} == {
        "Ana": ["passed", "passed", "passed", "4"],
        "Ben": ["failed", "failed", "passed", "1"],
        "Cy": ["not attempted"] * 3 + ["0"],
    }
    assert "It squares the number." in feedback("Ben")


@pytest.mark.parametrize("options", ["", "--lessons 1-3"])
def test_dropped_exercises_and_an_added_lesson_leave_full_marks(options, mine, hand_in, grade):
    triple = f"{IMPORT}\n@ttt.exercise(cases=[1, 2], points=0.5)\ndef triple(n): return 3 * n"
    files = {
        "solutions/01_numbers.ipynb": lesson(*DOUBLE),
        "solutions/02_sticks.ipynb": lesson(),
        "solutions/03_more.ipynb": lesson(*task("def triple(n):\n    return n * 3")),
        "exercises/more.py": triple,
    }
    write(mine, files)
    hand_in("Ana", triple="return n + n + n")
    _, rows = grade(options)
    assert list(rows["Ana"])[:3] == ["double", "triple", "total"]
    assert "2.5 of 2.5" in feedback("Ana")


def test_a_submission_has_no_say_in_its_checks(mine, hand_in, grade):
    lenient = EXERCISES.replace("return 2 * n", "return 7")
    forged = write(write_mine(Path("forged/mine")), {"exercises/numbers.py": lenient})
    declares = "ttt.exercise(cases=[1], name='double')(double)\nttt.check(double)"
    path = hand_in("declares", double="return 7") / "01_numbers.ipynb"
    path.write_text(notebook(*code_cells(path), declares))
    write(hand_in("packed", double="return 7"), {"course.checks": course_at(forged).packed()})
    sources = hand_in("sources", double="return 7")
    (sources / "course.checks").unlink()
    shutil.copytree(forged, sources, dirs_exist_ok=True)
    write(hand_in("game"), {"games/sticks.py": STICKS.replace("1, 2, 4", "9, 9, 9")})
    _, rows = grade()
    assert points(rows) == {"declares": "2", "packed": "2", "sources": "2", "game": "4"}


def test_work_from_another_course_gets_no_mark(mine, hand_in, grade, tttlib):
    hand_in("Ana")
    hand_in("Ben", write_mine(Path("yours")))
    tttlib("start class/Cy --lessons 1 --no-launch")
    said, rows = grade()
    assert points(rows) == {"Ana": "4", "Ben": "", "Cy": ""}
    cause = "unreadable file: it is from another course"
    assert f'No mark for Ben: {cause}, "yours"' in said
    assert f'No mark for Cy: {cause}, "Build a Tic Tac Toe AI"' in said
    said = tttlib("grade class --out marks --lessons 1")
    assert f'No mark for Ana: {cause}, "mine"' in said and "as --course" in said


FAULTY = """import tttlib as ttt
from tttlib.checker import all_cases, exercise
exercise.SECONDS_FOR_ALL = all_cases.SECONDS = 0.3
def crash(*_):
    return 1 / 0
def hang(*_):
    while True: pass
@ttt.exercise({judge}, cases={cases})
def double(n):
    return {right}
"""
SOUND = {"judge": "lambda answer, right: answer == right", "cases": "[1, 2]", "right": "2 * n"}
CRASH = "Line 5 of faulty.py: ZeroDivisionError"
FAULTS = [
    ({"cases": "crash"}, CRASH),
    ({"right": "crash()"}, CRASH),
    ({"judge": "crash"}, "Its judge crashed with <code>ZeroDivisionError"),
    ({"cases": "hang"}, "fault of its own"),
    ({"right": "hang()"}, "fault of its own"),
    ({"judge": "hang"}, "fault of its own"),
]


@pytest.mark.parametrize("fault, words", FAULTS, ids=str)
def test_a_faulty_check_says_so_and_writes_no_zero(fault, words, mine, hand_in, grade, monkeypatch):
    monkeypatch.setattr(all_cases, "SECONDS", all_cases.SECONDS)  # the file changes both
    monkeypatch.setattr(exercise, "SECONDS_FOR_ALL", exercise.SECONDS_FOR_ALL)
    replace_in(mine / "exercises/numbers.py", "def double", "def unused")
    write(mine, {"exercises/faulty.py": FAULTY.format_map(SOUND | fault)})
    hand_in("Ana")
    said, rows = grade("--time-limit 10")
    assert "No mark for Ana: could not be checked" in said
    assert [rows["Ana"][each] for each in ("evaluate", "points")] == ["passed", ""]
    assert words in feedback("Ana")


def test_a_league_of_the_courses_own_game(mine, hand_in, tttlib, monkeypatch):
    monkeypatch.setattr(league, "ENOUGH_GAMES", 2)
    player = "def league_move(board):\n    return ttt.load_game('sticks').moves(board)[0]"
    for name in ("Ana", "Ben"):
        write(hand_in(name), {"player.ipynb": lesson(player)})
    assert "Give --game" in tttlib("league class --out table --course mine", 2)
    tttlib("league class --out table --course mine --game sticks")
    table = rows_of(Path("table/league.csv"))
    assert {name: row["forfeits"] for name, row in table.items()} == {"Ana": "0", "Ben": "0"}
