"""What a release offered keeps working. Each folder here is a release, and is never edited."""

import csv
import inspect
import json
import re
from pathlib import Path

import nbformat
import pytest
from support import ROOT

import tttlib as ttt
from tttlib.cli import main

RELEASE = Path(__file__).parent / "afb77e9"
INTERFACE = json.loads((RELEASE / "interface.json").read_text(encoding="utf-8"))
LESSONS = json.loads((RELEASE / "filled_lessons.json").read_text(encoding="utf-8"))


def filled_in(lesson):
    cells = [nbformat.v4.new_code_cell(source) for source in LESSONS[lesson]["cells"]]
    return nbformat.v4.new_notebook(cells=cells, metadata=LESSONS[lesson]["metadata"])


def test_a_released_lesson_is_no_work_for_a_teachers_course(tmp_path, capsys):
    (tmp_path / "in/Ana").mkdir(parents=True)
    nbformat.write(filled_in("01_board.ipynb"), tmp_path / "in/Ana/01_board.ipynb")
    assert main(["new", str(tmp_path / "mine"), "--lessons", "1"]) == 0
    options = [f"--out={tmp_path / 'out'}", f"--course={tmp_path / 'mine'}"]
    assert main(["grade", str(tmp_path / "in"), *options]) == 0
    cause = 'No mark for Ana: unreadable file: it is from another course, "Build a Tic Tac Toe AI"'
    assert cause in capsys.readouterr().out


def test_the_exported_names():
    assert set(INTERFACE["names"]) <= set(ttt.__all__)
    assert all(hasattr(ttt, name) for name in INTERFACE["names"])


@pytest.mark.parametrize("name", INTERFACE["parameters"])
def test_a_function_keeps_its_parameters_and_new_ones_are_optional(name):
    released = INTERFACE["parameters"][name]
    today = [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(getattr(ttt, name)).parameters.values()
    ]
    assert today[: len(released)] == released
    assert all(default is not None for _, _, default in today[len(released) :])


def test_the_fields_of_the_results():
    verdict, loss = ttt.check(lambda board: True, "is_full"), ttt.find_loss("easy")
    assert isinstance(verdict, ttt.Verdict) and verdict.board == ttt.new_board()
    assert (verdict.passed, verdict.attempted, verdict.mistake) == (False, True, "always_true")
    assert ttt.game_result(loss.boards[-1]) not in (loss.side, "draw", None)
    assert len(loss.moves) == len(loss.boards)
    table = ttt.tournament({"a": "hard", "b": "hard"}, games=2)
    assert table.results == {("a", "b"): (0, 1, 0), ("b", "a"): (0, 1, 0)}
    assert table.totals["a"] == (0, 2, 0) and table.notes == [] and table.plot().axes
    solution = ttt.solve(ttt.parse_board("XX./OO./..."))
    assert (solution.result, solution.move) == ("win", (0, 2))


def test_the_names_of_mistakes_are_still_documented():
    """tests/exercises/test_samples.py shows that a program earns each documented name."""
    documented = re.findall(r"`(\w+)`", (ROOT / "docs/checks.md").read_text(encoding="utf-8"))
    assert set(INTERFACE["mistakes"]) <= set(documented)


@pytest.mark.parametrize("command", INTERFACE["commands"])
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    usage = capsys.readouterr().out.split("\n\n")[0]
    assert set(INTERFACE["commands"][command]) <= set(re.findall(r"--[\w-]+", usage))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_filled_in_lesson_runs(lesson, kernel):
    """Its checks are left to the next test."""
    cells = LESSONS[lesson]["cells"]
    ran = kernel.run(cell for cell in cells if not re.fullmatch(r"ttt\.check\(\w+\)", cell))
    assert any(cell.outputs for cell in ran)


@pytest.mark.slow
def test_filled_in_lessons_earn_their_marks_under_the_same_headings(tmp_path):
    (tmp_path / "in/Ana").mkdir(parents=True)
    for lesson in LESSONS:
        nbformat.write(filled_in(lesson), tmp_path / "in/Ana" / lesson)
    command = ["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out")]
    assert main(command) == 0
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    columns, exercises = INTERFACE["columns"], len(INTERFACE["columns"]) - 2
    assert [row[column] for column in columns] == ["Ana", *["passed"] * exercises, str(exercises)]
