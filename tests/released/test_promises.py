"""What a release offered keeps working. Each folder here is a release, and is never edited."""

import inspect
import json
import re
import shutil
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from support import ROOT
from teacher import rows_of

import tttlib as ttt
from tttlib.cli import main
from tttlib.grading import league

FIRST, LATEST = RELEASES = [Path(__file__).parent / name for name in ("afb77e9", "d8b574b")]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def stored(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def hand_in(release, folder, lessons=None):
    folder.mkdir(parents=True)
    for name, lesson in stored(release, "filled_lessons").items():
        cells = [nbformat.v4.new_code_cell(source) for source in lesson["cells"]]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=lesson["metadata"])
        if lessons is None or name in lessons:
            nbformat.write(notebook, folder / name)


def test_a_released_lesson_is_no_work_for_a_teachers_course(tmp_path, capsys):
    hand_in(FIRST, tmp_path / "in/Ana", ["01_board.ipynb"])
    assert main(["new", str(tmp_path / "mine"), "--lessons", "1"]) == 0
    options = [f"--out={tmp_path / 'out'}", f"--course={tmp_path / 'mine'}"]
    assert main(["grade", str(tmp_path / "in"), *options]) == 0
    cause = 'No mark for Ana: unreadable file: it is from another course, "Build a Tic Tac Toe AI"'
    assert cause in capsys.readouterr().out


@each_release
def test_the_exported_names(release):
    names = stored(release, "interface")["names"]
    assert set(names) <= set(ttt.__all__) and all(hasattr(ttt, name) for name in names)


@each_release
def test_a_function_keeps_its_parameters_and_new_ones_are_optional(release):
    for name, released in stored(release, "interface")["parameters"].items():
        today = [
            [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
            for each in inspect.signature(getattr(ttt, name)).parameters.values()
        ]
        assert today[: len(released)] == released, name
        assert all(default is not None for _, _, default in today[len(released) :]), name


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


@each_release
def test_the_names_of_mistakes_are_still_documented(release):
    """tests/exercises/test_samples.py shows that a program earns each documented name."""
    documented = re.findall(r"`(\w+)`", (ROOT / "docs/checks.md").read_text(encoding="utf-8"))
    for gone in set(stored(release, "interface")["mistakes"]) - set(documented):
        assert f"`Verdict.mistake` is never `{gone}`" in (ROOT / "CHANGELOG.md").read_text("utf-8")


@each_release
def test_a_command_keeps_its_flags(release, capsys):
    for command, flags in stored(release, "interface")["commands"].items():
        with pytest.raises(SystemExit, match="0"):
            main([command, "--help"])
        usage = capsys.readouterr().out.split("\n\n")[0]
        assert set(flags) <= set(re.findall(r"--[\w-]+", usage)), command


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "lesson"),
    [(release, lesson) for release in RELEASES for lesson in stored(release, "filled_lessons")],
    ids=lambda each: Path(each).stem,
)
def test_a_filled_in_lesson_runs(release, lesson, kernel):
    """Its checks are left to the next tests."""
    cells = stored(release, "filled_lessons")[lesson]["cells"]
    ran = kernel.run(
        cell for cell in cells if not re.fullmatch(r"ttt\.(check|status)\(\w*\)", cell)
    )
    assert any(cell.outputs for cell in ran)


@pytest.mark.slow
def test_filled_in_lessons_earn_their_marks_under_the_same_headings(tmp_path):
    hand_in(FIRST, tmp_path / "in/Ana")
    assert main(["grade", str(tmp_path / "in"), f"--out={tmp_path / 'out'}"]) == 0
    row = rows_of(tmp_path / "out/grades.csv")["Ana"]
    _, *exercises, total = stored(FIRST, "interface")["columns"]
    assert {row[name] for name in exercises} == {"passed"} and row[total] == str(len(exercises))


@pytest.mark.slow
def test_the_latest_release_is_graded_as_it_was_and_its_results_are_kept(tmp_path):
    """Its `grades.csv` and `league.csv` are what it wrote for these two learners."""
    hand_in(LATEST, tmp_path / "in/Ana")
    hand_in(LATEST, tmp_path / "in/Ben", ["14_connect_four.ipynb"])
    out = shutil.copytree(LATEST, tmp_path / "out")
    (tmp_path / "points.csv").write_text("run_round,0\nmy_rating,0\nlook_ahead,0\n")
    places = [str(tmp_path / "in"), f"--out={out}"]
    assert main(["grade", *places, "--lessons=1-14", f"--points={tmp_path / 'points.csv'}"]) == 0
    with patch.object(league, "ENOUGH_GAMES", 2):
        assert main(["league", *places]) == 0
    for name in ("grades", "league"):
        assert (out / f"{name}.csv").read_bytes() == (LATEST / f"{name}.csv").read_bytes()
    then, now = rows_of(out / "grades.csv"), rows_of(out / "grades (2).csv")
    assert all(then[name].items() <= now[name].items() for name in ("Ana", "Ben"))
    then, now = rows_of(out / "league.csv"), rows_of(out / "league (2).csv")
    assert all(list(now[name])[:6] == list(then[name]) and now[name]["rank"] for name in then)
