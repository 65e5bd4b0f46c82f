"""`grade --add`."""

from decimal import Decimal

import pytest
from teacher import lesson, rows_of, write

from tttlib.cli import main
from tttlib.grading.added_marks import add_marks
from tttlib.grading.results import Learner

RIGHT = lesson("def is_full(board):\n    return all(' ' not in row for row in board)")


def added(tmp_path, *texts):
    learners = [Learner("Zoë Day"), Learner("=Ben")]
    write(tmp_path, {f"{number}.csv": text for number, text in enumerate(texts)})
    possible = add_marks(sorted(tmp_path.glob("*.csv")), learners)
    return possible, [each.added for each in learners]


@pytest.mark.parametrize(
    "text",
    [
        "learner,trace (2),bug (2)\nZoë Day,1.5,\n'=Ben,0,\n",
        "Quiz 1\n\nName;trace (2,0);Comment\n\n=Ben;0;came late\nzoe\u0308  day ;1,5;\n",
        "id\ttrace(2)\tLearner\n7\t1.5\tZoë Day\n8\t0\t=Ben",
    ],
)
def test_files_as_teachers_save_them(tmp_path, text):
    assert added(tmp_path, text) == ({"trace": 2}, [{"trace": Decimal("1.5")}, {"trace": 0}])


@pytest.mark.parametrize(
    "texts, said",
    [
        (["learner,a (2)\nZoe Dai,1"], "'Zoe Dai' is not the name"),
        (["learner,a (2)\n=Ben,3"], "more than 2"),
        (["learner,a (2)\n=Ben,-1"], "not a number of points"),
        (["learner,a (2)\n=Ben,absent"], "not a number of points"),
        (["learner,a\n=Ben,1"], "is out of"),
        (["learner,a (2)\n=Ben,1,5"], "line 2 has a number without a heading"),
        (["learner,a (2)\n=Ben,1\n=ben,2"], "and on another"),
        (["learner,a (2),a (3)\n=Ben,1,1"], "already"),
        (["learner,a (2)\n=Ben,1"] * 2, "already"),
        (["learner,a (2)\n=Ben,"], "no marks"),
        (["=Ben,1"], "needs headings"),
    ],
)
def test_what_does_not_decide_is_refused(tmp_path, texts, said):
    with pytest.raises(ValueError, match=said):
        added(tmp_path, *texts)


def test_marks_reach_the_points_and_the_gradebook_and_an_empty_cell_is_no_zero(tmp_path, capsys):
    names = ["Ana", "Ben", "Cy", "Dee"]
    write(tmp_path / "in", {f"{name}/03_winner.ipynb": RIGHT for name in names})
    marks = "learner,trace (2),bug (2)\nAna,2,1\nBen,0,0\nCy,2,"
    write(tmp_path, {"marks.csv": marks, "book.csv": "\n".join(["Name", *names])})
    options = [
        f"--{a}={tmp_path / b}" for a, b in [("add", "marks.csv"), ("gradebook", "book.csv")]
    ]
    assert main(["grade", str(tmp_path / "in"), f"--out={tmp_path / 'out'}", *options]) == 0
    grades = rows_of(tmp_path / "out/grades.csv")
    assert [grades[name]["points"] for name in names] == ["4", "1", "", ""]
    assert (grades["Cy"]["trace"], grades["Cy"]["bug"]) == ("2", "")
    book = (tmp_path / "out/gradebook.csv").read_text(encoding="utf-8-sig").split()
    assert book[1:] == ["Ana,4", "Ben,1", "Cy,", "Dee,"]
    assert "nothing is entered for bug" in capsys.readouterr().out
    assert "4 of 7" in (tmp_path / "out/feedback/Ana.html").read_text(encoding="utf-8")
