"""`tttlib build` and the exercises that it finds in a teacher's own lessons."""

import shutil

import nbformat
import pytest
from support import NOTEBOOKS

from tttlib.cli import main

CHECK = "ttt.check(is_full)"


def exercise(name, body="return True"):
    return f"def {name}(board):\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


def hidden(code):
    return f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"


def write_lesson(folder, cells, name="03_own.ipynb"):
    cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    (folder / "solutions").mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "solutions" / name)
    return folder / "solutions" / name


@pytest.mark.parametrize(
    "cells, complaint",
    [
        ([exercise("corners"), "ttt.check(corners)"], "corners is not in the catalogue"),
        ([hidden("def corners(b):\n    return corners(b)")], "corners is not in the catalogue"),
        ([f"{exercise('corners')}\n{exercise('is_full')}", CHECK], "corners is not in the"),
        (["%%time\n" + exercise("corners")], "corners is not in the catalogue"),
        ([exercise("is_full")], "is_full needs a cell with ttt.check(is_full)"),
        ([exercise("is_full"), "ttt.check(best_move)"], "is_full needs a cell"),
        ([exercise("is_full"), f"# {CHECK}"], "is_full needs a cell"),
        ([exercise("is_full"), nbformat.v4.new_markdown_cell(CHECK)], "is_full needs a cell"),
        ([hidden("def is_full(board):\n    return True")], "is_full needs a cell"),
        ([exercise("is_full", "return ("), CHECK], "Python cannot read this solution"),
    ],
)
def test_an_exercise_without_a_check_is_refused(cells, complaint, tmp_path, capsys):
    write_lesson(tmp_path, [exercise("new_board"), "ttt.check(new_board)"], "01_fine.ipynb")
    write_lesson(tmp_path, cells)
    assert main(["build", str(tmp_path)]) == 2
    assert f"03_own.ipynb: {complaint}" in capsys.readouterr().err
    assert not list(tmp_path.glob("*.ipynb"))


@pytest.mark.parametrize(
    "cells",
    [
        [hidden("def helper(): ...") + "\n" + exercise("is_full"), CHECK],
        [exercise("is_full") + "\ndef given(): ...", CHECK],
        [hidden("def helper(): ..."), exercise("is_full", "return helper()"), CHECK],
        [hidden("openings = {}")],
        [exercise("is_full"), f"assert {CHECK}"],
        ["%matplotlib inline\n!ls", "if (:", exercise("is_full"), f"%%time\n{CHECK}"],
    ],
)
def test_helpers_investigations_and_magics_are_built(cells, tmp_path):
    write_lesson(tmp_path, cells)
    assert main(["build", str(tmp_path)]) == 0
    assert (tmp_path / "03_own.ipynb").exists()


def test_the_course_itself_is_built(tmp_path):
    shutil.copytree(NOTEBOOKS / "solutions", tmp_path / "solutions")
    assert main(["build", str(tmp_path)]) == 0
