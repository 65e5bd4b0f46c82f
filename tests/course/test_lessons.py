"""The notebooks themselves. nbval, in the same pytest run, compares the solved ones' outputs."""

import ast
import re
from collections import Counter

import nbformat
import pytest
from support import EXERCISES, NOTEBOOKS, ROOT, SOLVED, cells, exercises

import tttlib as ttt
from tttlib.checker.course import CHALLENGE, code_cells, is_tagged
from tttlib.course.copies import learner_copy
from tttlib.course.lessons import statements_in

LEARNER = sorted(NOTEBOOKS.glob("*.ipynb"))


def verdicts(notebook_cells):
    checks = [(re.fullmatch(r"ttt\.check\((\w+)\)", cell.source), cell) for cell in notebook_cells]
    return {m[1]: cell.outputs[-1].data["text/plain"].split(".")[0] for m, cell in checks if m}


def test_learner_copies_are_fresh():
    stale = [
        path.name for path in SOLVED if (NOTEBOOKS / path.name).read_bytes() != learner_copy(path)
    ]
    assert not stale, "run: tttlib build"


def test_build_refuses_a_lone_marker(tmp_path):
    cell = nbformat.v4.new_code_cell("### BEGIN SOLUTION\nsecret")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "01.ipynb")
    with pytest.raises(ValueError, match="no partner"):
        learner_copy(tmp_path / "01.ipynb")


def test_each_exercise_is_defined_once_in_the_course():
    code = [cell.source for path in SOLVED for cell in cells(path) if cell.cell_type == "code"]
    functions = [n.name for s in code for n in ast.parse(s).body if isinstance(n, ast.FunctionDef)]
    assert [name for name in functions if name in EXERCISES] == list(EXERCISES)
    assert [name for path in SOLVED for name in exercises(path)] == list(EXERCISES)


def test_a_challenge_replaces_no_function_of_the_course():
    names = {True: [], False: []}
    for cell in (cell for path in SOLVED for cell in cells(path) if cell.cell_type == "code"):
        functions = [each for each in statements_in(cell.source) if hasattr(each, "returns")]
        names[is_tagged(cell, CHALLENGE)] += [each.name for each in functions]
    others = Counter([*names[True], *names[False], *ttt.__all__])
    assert names[True] and [name for name in names[True] if others[name] > 1] == []


@pytest.mark.parametrize("path", SOLVED, ids=lambda path: path.stem)
def test_a_lesson_asks_for_predictions_and_ends_with_the_status(path):
    code = code_cells(path)
    assert code[-1] == "ttt.status()"
    if path.stem != "11_project":
        assert sum(source.count("ttt.predict(") for source in code) >= 2
    assert not re.search(r"\*\*Before you", " ".join(cell.source for cell in cells(path)))


@pytest.mark.parametrize("path", SOLVED, ids=lambda path: path.stem)
def test_solved_lessons_are_saved_run_and_passing(path):
    assert all(cell.execution_count for cell in cells(path) if cell.cell_type == "code")
    assert verdicts(cells(path)) == dict.fromkeys(exercises(path), "Passed")
    assert "widgets" not in nbformat.read(path, as_version=4).metadata
    for check, following in zip(cells(path), cells(path)[1:], strict=False):
        if re.fullmatch(r"ttt\.check\(\w+\)", check.source):
            assert following.source.count("<summary>Hint") in (2, 3)


@pytest.mark.parametrize("path", LEARNER, ids=lambda path: path.stem)
def test_an_untouched_learner_copy_runs_to_its_end(path, kernel):
    ran = kernel.run(cell.source for cell in cells(path) if cell.cell_type == "code")
    source = NOTEBOOKS / "solutions" / path.name
    expected = exercises(source) if source.exists() else []
    assert verdicts(ran) == dict.fromkeys(expected, "Not attempted")


def test_no_link_is_dead():
    pages = {path: "\n".join(cell.source for cell in cells(path)) for path in LEARNER + SOLVED}
    pages |= {
        p: p.read_text(encoding="utf-8") for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    }
    links = [
        (page, target)
        for page, text in pages.items()
        for target in re.findall(r"\]\(([\w./]+)(?:#[\w-]+)?\)", text)
        if "." in target or "/" in target
    ]
    assert links and [link for link in links if not (link[0].parent / link[1]).exists()] == []
    assert not [target for page, target in links if page in LEARNER and "/" in target]


@pytest.mark.parametrize("path", SOLVED, ids=lambda path: path.stem)
def test_drawings_fit_a_small_window(path):
    """JupyterLab does not shrink an SVG output. A window 1150 pixels wide has room for 720."""
    outputs = [output for cell in cells(path) for output in cell.get("outputs", [])]
    drawings = [output.get("data", {}).get("image/svg+xml") for output in outputs]
    widths = [float(re.search(r'width="([\d.]+)"', each)[1]) for each in drawings if each]
    assert [width for width in widths if width > 720] == []


@pytest.mark.parametrize("path", [LEARNER[0], *SOLVED], ids=lambda path: path.stem)
def test_a_lesson_is_short_enough_to_teach(path):
    words = sum(len(cell.source.split()) for cell in cells(path) if cell.cell_type == "markdown")
    assert words <= {"00": 400, "06": 2500}.get(path.stem[:2], 2000)
