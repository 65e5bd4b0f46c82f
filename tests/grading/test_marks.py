from decimal import Decimal

import pytest

from tttlib.checker.verdict import Status, Verdict
from tttlib.grading.marks import read_points, scheme_for
from tttlib.grading.results import Learner, Result

LESSONS = ["01_board", "02_moves"]


def scheme_from(tmp_path, text, encoding="utf-8"):
    (tmp_path / "points.csv").write_bytes(text.encode(encoding))
    return scheme_for(LESSONS, read_points(tmp_path / "points.csv"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "exercise,points\nnew_board,2.5\nprint_board,0\nis_full,9\n",
        "new_board;2,5\rprint_board;0",
        'Barème, 2026\n\nExercise,Points\r\n,\r\nNEW_BOARD,"2,50"\r\n Print board , 0 \r\n',
        "sep=;\nBarème;;\nPoints;Note;Exercise\n2,5;easy, short;new_board\n0;;print_board\n",
        "Übung\tPunkte\nnew_board\t2,5\nprint_board\t0,00\n",
    ],
)
def test_points_are_read_as_a_spreadsheet_saves_them(tmp_path, text, encoding):
    worth = scheme_from(tmp_path, text, encoding).worth
    assert worth == {"new_board": Decimal("2.5"), "is_valid_move": 1, "make_move": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exercise,points\nnew_bord,2", "line 2.*Did you mean new_board"),
        ("new_bord,2\nmake_move,1", "line 1.*Did you mean new_board"),
        ("exercise,points\nnew_board,2,5", "line 2.*decimal comma"),
        ("new_board;1.250", "could be thousands or decimals"),
        ("new_board,-1", "'-1' is not a number of points"),
        ("new_board,nan", "'nan' is not a number of points"),
        ("new_board,\nmake_move,2", "line 1, '' is not a number"),
        ("new_board,1\nnew_board,2", "line 2 gives new_board 2 points"),
        ("exercise,points", "no rows below"),
        ("\n\n", "it is empty"),
        ("PK\3\4\0\0", "CSV UTF-8"),
    ],
)
def test_unclear_points_are_refused_with_the_reason(tmp_path, text, message):
    with pytest.raises(ValueError, match=f"--points .*{message}"):
        scheme_from(tmp_path, text)


def test_a_scheme_without_any_points_is_refused(tmp_path):
    with pytest.raises(ValueError, match="No exercise of these lessons is worth any points"):
        scheme_from(tmp_path, "new_board,0\nprint_board,0\nis_valid_move,0\nmake_move,0")


def test_a_word_in_another_encoding_is_put_down_to_that(tmp_path):
    with pytest.raises(ValueError, match="is no exercise.*encoding is not UTF-8"):
        scheme_from(tmp_path, "new_board\xa0,2", "cp1252")


def test_one_slip_costs_one_mark(tmp_path):
    helper = Verdict(Status.FAILED, "The helper is wrong.")
    right = Verdict(Status.FAILED, "", mistake="broken_helper", cause=helper)
    partly_wrong = Verdict(Status.FAILED, "", cause=helper)
    results = {
        "new_board": Result("passed"),
        "print_board": Result("failed", verdict=helper),
        "is_valid_move": Result("failed", verdict=right),
        "make_move": Result("failed", verdict=partly_wrong),
    }
    scheme = scheme_from(tmp_path, "print_board,2\nis_valid_move,4\nmake_move,8")
    assert (scheme.points(Learner("Ana", results=results)), scheme.possible) == (5, 15)
