"""A teacher's course on a learner's desk."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from authoring.mine import DOUBLE, EVALUATE, RIGHT, STICKS_GONE, write_mine
from support import ROOT, run_source
from teacher import IMPORT, contents, fill_in, lesson, replace_in, write

from tttlib.checker.course import code_cells

START = "start desk --course mine --no-launch"


def shown_in(folder, *cells):
    """What the last cell shows, in a notebook that lies in this folder."""
    with contextlib.chdir(folder):
        names = run_source("\n".join([IMPORT, *cells[:-1], f"shown = {cells[-1]}"]))
    return repr(names["shown"])


def test_a_reworded_lesson_is_handed_out_without_a_build(mine, tttlib):
    tttlib("build mine")
    tttlib(START)
    replace_in(mine / "solutions/01_numbers.ipynb", "Twice as much", "Doppelt so viel")
    assert "Brought 01_numbers.ipynb up to date" in tttlib(START)
    tttlib("start other --course mine --no-launch")
    for folder in ("desk", "other"):
        assert b"Doppelt so viel" in Path(folder, "01_numbers.ipynb").read_bytes()


def test_a_changed_check_reaches_a_notebook_that_was_written_in(mine, tttlib):
    tttlib(START)
    fill_in(copy := Path("desk/01_numbers.ipynb"), double="return 2 * abs(n)")
    cells = [*code_cells(copy), "ttt.check(double)"]
    assert shown_in("desk", *cells).startswith("Passed.")
    replace_in(mine / "exercises/numbers.py", "[0, 2, 3]", "[0, 2, 3, -1]")
    tttlib(START)
    assert code_cells(copy) == cells[:-1] and "`double(-1)`" in shown_in("desk", *cells)


@pytest.mark.parametrize("command", [START, "site desk --course mine"])
def test_a_reworded_copy_is_refused(command, mine, tttlib):
    tttlib("start mine --course mine --no-launch")
    replace_in(mine / "01_numbers.ipynb", "Twice as much", "Doppelt so viel")
    said = tttlib(command, 2)
    assert f"made from {mine / 'solutions/01_numbers.ipynb'}" in said
    assert not Path("desk").exists()


def test_a_dropped_exercise_leaves_the_status(mine, tttlib):
    tttlib(START)
    assert "Lesson 1: 1 of 2" in shown_in("desk", DOUBLE[0], "ttt.status()")
    write(mine, {"solutions/01_numbers.ipynb": lesson(*DOUBLE)})
    write(mine, {"solutions/02_sticks.ipynb": lesson()})
    tttlib(START)
    for folder in ("desk", "mine", "mine/solutions"):
        assert "Lesson 1: 1 of 1" in shown_in(folder, DOUBLE[0], "ttt.status()")
        assert "sticks_gone" not in shown_in(folder, STICKS_GONE[0], "ttt.status()")


def test_each_folder_has_its_own_course_and_one_without_has_ours(mine, tttlib):
    replace_in(write_mine(Path("yours")) / "exercises/numbers.py", "max(scores)", "min(scores)")
    tttlib(START)
    assert shown_in("desk", *EVALUATE).startswith("Passed.")
    assert "the right answer is `1`" in shown_in("yours", *EVALUATE)
    assert "has to be called as `evaluate(board" in shown_in(".", *EVALUATE)
    assert shown_in("mine", *EVALUATE).startswith("Passed.")
    with pytest.raises(ValueError, match="no exercise called 'is_full'"):
        shown_in("desk", "ttt.check(lambda board: True, 'is_full')")


def test_a_hand_out_needs_nothing_of_the_teachers(mine, tttlib):
    tttlib(START)
    fill_in(Path("desk/02_sticks.ipynb"), sticks_gone=RIGHT["sticks_gone"])
    moved = shutil.move("desk", "another pc")
    shutil.rmtree(mine)
    shutil.rmtree(Path(moved, "games"))
    program = "\n".join([*code_cells(Path(moved, "02_sticks.ipynb")), "print(ttt.status())"])
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    said = subprocess.check_output([sys.executable, "-c", program], cwd=moved, env=environment)
    assert said.startswith(b"Lesson 2: 1 of 1 exercise passes.")


def test_plain_start_and_reset_replace_nothing_of_a_teachers(tttlib):
    tttlib("new mine --lessons 1-2")
    tttlib(START)
    tttlib("start ours --lessons 3 --no-launch")
    shutil.copy("ours/03_winner.ipynb", "desk")  # one of ours does not make the folder ours
    before = contents(Path())
    for folder in ("desk", "mine"):
        assert "so nothing was copied" in tttlib(f"start {folder} --no-launch")
        assert "holds another course" in tttlib(f"start {folder} --no-launch --lessons 4", 2)
        assert "Give its folder as --course" in tttlib(f"reset 1 {folder}", 2)
    assert "holds another course" in tttlib("start ours --course mine --no-launch", 2)
    assert "is the lesson's source" in tttlib("reset welcome mine --course mine", 2)
    assert "is the lesson's source" in tttlib("reset 1 mine/solutions --course mine", 2)
    assert contents(Path()) == before


def test_reset_restores_a_teachers_lesson_and_its_checks(mine, tttlib):
    tttlib(START)
    before = contents(Path("desk"))
    fill_in(Path("desk/01_numbers.ipynb"), double="return 0")
    Path("desk/course.checks").write_text("damaged")
    with pytest.raises(ValueError, match="course.checks is no course, or is damaged"):
        shown_in("desk", *DOUBLE)
    assert "kept as desk" in tttlib("reset 1 desk --course mine")
    assert contents(Path("desk")).items() > before.items()
