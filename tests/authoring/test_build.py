"""`tttlib build`: what it refuses, and what it writes."""

import pytest
from authoring.mine import DOUBLE, EXERCISES
from teacher import contents, lesson, replace_in, task, write

FIRST, NUMBERS = "solutions/01_numbers.ipynb", "exercises/numbers.py"
# The file that is written, its content, and the cause that is given after its name.
REFUSALS = {
    "failing solution": (
        FIRST,
        lesson(*task("def double(n):\n    return n + 2")),
        "the solution of double: failed.\nNot yet. `double(0)` returned",
    ),
    "unreadable solution": (
        FIRST,
        lesson(*task("def double(n):\n    return (")),
        "the solution of double: syntax error",
    ),
    "no solution": (FIRST, lesson(DOUBLE[1]), "the solution of double: missing"),
    "solution on show": (
        FIRST,
        lesson("def double(n):\n    return n + n", DOUBLE[1]),
        "double needs ### BEGIN SOLUTION",
    ),
    "check without an exercise": (FIRST, lesson("ttt.check(triple)"), "checks triple, but"),
    "two of one name": (
        "exercises/twin.py",
        EXERCISES,
        "numbers.py and twin.py each have an exercise called double",
    ),
    "wrong program that passes": (
        NUMBERS,
        EXERCISES.replace("[0, 2, 3]", "[0, 2]"),
        'a wrong program passes double. Add a case that shows this: "It squares the number."',
    ),
    "file that crashes": ("exercises/a.py", "\n1 / 0", "Line 2 of a.py: ZeroDivisionError"),
    "file that is not Python": ("exercises/a.py", "def (", "does not run. SyntaxError"),
    "file that exits": ("exercises/a.py", "raise SystemExit", "does not run."),
    "lesson with one digit": ("solutions/3_more.ipynb", lesson(), "needs a number of its own"),
    "two of one number": ("solutions/01_other.ipynb", lesson(), "needs a number of its own"),
    "lesson without a number": ("solutions/nim.ipynb", lesson(*DOUBLE), "needs a number"),
    "call of a dropped exercise": (FIRST, lesson("print(double(2))"), "still calls double"),
    "one wrong program": (
        NUMBERS,
        "import tttlib\ntttlib.exercise(cases=[1], wrong=abs)",
        "a list",
    ),
    "damaged lesson": (FIRST, "{", "is not a readable notebook"),
}


@pytest.mark.parametrize("file, content, cause", REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(file, content, cause, mine, tttlib):
    write(mine, {file: content})
    said = tttlib("build mine", 2)
    assert file.partition("/")[2] in said and cause in said
    assert not list(mine.glob("*.ipynb"))


def test_only_a_courses_own_folder_is_built(mine, tttlib):
    tttlib("start desk --course mine --no-launch")
    assert "desk is a hand-out" in tttlib("build desk", 2)
    assert "is no course. To make one, run: tttlib new" in tttlib("build elsewhere", 2)


def test_a_second_build_changes_nothing(mine, tttlib):
    said = tttlib("build mine")
    assert said.count("Wrote") == 2 and "Every solution passes" in said and "Grading" not in said
    assert b"n + n" not in (mine / "01_numbers.ipynb").read_bytes()
    before = contents(mine)
    assert "Wrote" not in tttlib("build mine") and contents(mine) == before


def test_it_keeps_a_learners_work_but_no_stale_copy(mine, tttlib):
    write(mine, {"solutions/03_gone.ipynb": lesson(), "00_welcome.ipynb": lesson()})
    tttlib("build mine")
    replace_in(mine / "02_sticks.ipynb", "pass  #", "return 0  #")
    replace_in(mine / FIRST, "Twice", "Two times")
    (mine / "solutions/03_gone.ipynb").unlink()
    assert "That version is now 02_sticks_mine_1.ipynb" in tttlib("build mine")
    copies = {path.stem: path.read_text() for path in mine.glob("*.ipynb")}
    assert copies.keys() == {"00_welcome", "01_numbers", "02_sticks", "02_sticks_mine_1"}
    assert "Two times" in copies["01_numbers"] and "return 0" in copies["02_sticks_mine_1"]
    assert "return 0" not in copies["02_sticks"]


def test_helpers_and_magics_are_built_and_an_unchecked_exercise_is_named(mine, tttlib):
    helper = "### BEGIN SOLUTION\ndef add(a, b):\n    return a + b\n### END SOLUTION"
    solution, check = task("def double(n):\n    return add(n, n)")
    cells = ["%matplotlib inline\n!ls", "if (:", helper, solution, f"%%time\nassert {check}"]
    write(mine, {FIRST: lesson(*cells, "# ttt.check(evaluate)")})
    assert "no lesson checks them: evaluate." in tttlib("build mine")


def test_a_course_needs_no_exercise(mine, tttlib):
    write(mine, {FIRST: lesson(), "solutions/02_sticks.ipynb": lesson()})
    assert tttlib("build mine").count("Wrote") == 2


def test_an_exercise_file_may_print(mine, tttlib):
    write(mine, {"exercises/loud.py": "print('loaded', flush=True)"})
    tttlib("build mine")
