import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from grading.small_course import one_point_each
from support import NOTEBOOKS

from tttlib import new_board
from tttlib.checker.course import code_cells
from tttlib.checker.verdict import Status, Verdict
from tttlib.drawing.boards import Drawing
from tttlib.grading.gradebook_formats import read_gradebook
from tttlib.grading.patterns import identical_code
from tttlib.grading.report import write_reports
from tttlib.grading.results import Learner, Result

TEXT = '"><marquee>{{ 6 * 7 }}'
SCHEME = one_point_each("02_moves")
PASSED = Result("passed")
UNUSUAL = """\
def make_move(board, row, col, player):
    zebra = board[row]
    okapi = zebra[:col]
    okapi.append(player)
    okapi.extend(zebra[col + 1 :])
    giraffe = [*board[:row], okapi, *board[row + 1 :]]
    return giraffe
"""


def learner(name, is_valid_move=PASSED, make_move=PASSED, **fields):
    return Learner(name, results={"is_valid_move": is_valid_move, "make_move": make_move}, **fields)


def failed(mistake=None, cause=None):
    return Result("failed", verdict=Verdict(Status.FAILED, "Wrong.", mistake=mistake, cause=cause))


def words_on(path):
    return " ".join(BeautifulSoup(path.read_bytes(), "html.parser").body.get_text().split())


def test_whatever_a_worker_sends_stays_text_and_the_verdict_is_shown_once(tmp_path):
    report = Verdict(
        Status.FAILED,
        fact=TEXT,
        details=[TEXT],
        mistake=TEXT,
        position=Drawing([new_board()], captions=[TEXT]),
        printed=TEXT,
        code=TEXT,
    )
    results = {
        "is_valid_move": Result("failed", [], report, TEXT),
        "make_move": Result(TEXT, [TEXT]),
    }
    (tmp_path / "list.csv").write_text("Name\n<marquee>Ben\n")
    everyone = [Learner(TEXT, results=results, notes=[TEXT], id=TEXT, write_up=TEXT)]
    write_reports(everyone, SCHEME, tmp_path, book=read_gradebook(tmp_path / "list.csv"))
    written = [path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.html")]
    assert len(written) == 2
    for page in written:
        assert "<marquee" not in page and "&lt;marquee&gt;{{ 6 * 7 }}" in page
        assert page.count(report._repr_html_()) == page.count("Not yet") == 1
        soup = BeautifulSoup(page, "html.parser")
        assert soup.select_one(".source").text == soup.select_one(".write-up").text == TEXT


def test_a_broken_helper_costs_one_point_and_makes_one_card(tmp_path):
    helper = failed("always_true")
    everyone = [
        learner("=Ana", helper, failed("broken_helper", helper.verdict), id="007", late=True),
        learner("Ben", helper, failed(cause=helper.verdict)),
    ]
    write_reports(everyone, SCHEME, tmp_path)
    assert (tmp_path / "grades.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "learner,is_valid_move,make_move,total,points,id,late",
        "'=Ana,failed,failed,0,1,007,yes",
        "Ben,failed,failed,0,0,,",
    ]
    assert "1 of 1 point Full points." in words_on(tmp_path / "feedback/Ana.html")
    assert "Full points" not in words_on(tmp_path / "feedback/Ben.html")
    cards = re.findall(r"\d learners?, \w+", words_on(tmp_path / "report.html"))
    assert cards == ["2 learners, is_valid_move"]


def test_the_report_says_how_many_more_mistakes_there_are(tmp_path):
    write_reports([learner(f"L{n}", failed(f"kind_{n}")) for n in range(15)], SCHEME, tmp_path)
    words = words_on(tmp_path / "report.html")
    assert words.count("Not yet") == 12 and "3 more mistakes" in words


def test_only_unusual_identical_code_is_pointed_out(our_course):
    cells = code_cells(NOTEBOOKS / "solutions/06_minimax.ipynb")
    ours = next(cell for cell in cells if "def minimax" in cell)
    short = "def make_move(b, r, c, p):\n    b[r][c] = p\n"
    sources = [UNUSUAL, UNUSUAL.replace("\n", "  # mine\n\n"), ours, ours, short, short]
    everyone = [
        learner(str(n), make_move=Result("passed", source=s)) for n, s in enumerate(sources)
    ]
    assert list(identical_code(everyone, ["make_move"])) == [("0", "1")]
    whole_class = [learner(name, make_move=Result("passed", source=UNUSUAL)) for name in "ABCDE"]
    assert identical_code(whole_class, ["make_move"]) == {}


def test_a_regrade_names_what_is_left_of_an_earlier_run(tmp_path):
    write_reports([learner("Ana"), learner("Ben")], SCHEME, tmp_path)
    (tmp_path / "gradebook.csv").write_text("")
    said = " ".join(write_reports([learner("Ana")], SCHEME, tmp_path))
    assert "left as it was: gradebook.csv, feedback/Ben.html." in said


@pytest.mark.parametrize("name", ["grades.csv", "report.html", "feedback/Ana.html"])
def test_a_file_that_another_program_has_open_loses_nothing(tmp_path, monkeypatch, name):
    write_reports([learner("Ana", failed())], SCHEME, tmp_path)
    real_open = Path.open

    def refuse_the_open_file(path, mode="r", *args, **options):
        if path == tmp_path / name and mode != "rb":
            raise PermissionError(13, "Permission denied")
        return real_open(path, mode, *args, **options)

    with monkeypatch.context() as locked:
        locked.setattr(Path, "open", refuse_the_open_file)
        warning, _ = write_reports([learner("Ana")], SCHEME, tmp_path)
    assert warning.startswith(f"{name} may be edited or open")
    assert b"Ana" in (tmp_path / name.replace(".", " (2).")).read_bytes()
    warning, _ = write_reports([learner("Ana")], SCHEME, tmp_path)
    assert warning.endswith(f"left as it was: {name.replace('.', ' (2).')}.")


def test_a_lesson_that_was_left_out_is_named_once(tmp_path):
    missing = Result("missing")
    everyone = [learner("Ana", missing, missing), learner("Ben", missing, missing)]
    everyone[1].lessons.add("02_moves")
    write_reports(everyone, SCHEME, tmp_path)
    ana, ben = (words_on(tmp_path / f"feedback/{name}.html") for name in ("Ana", "Ben"))
    assert "You did not hand in lesson 2." in ana and "missing" not in ana
    assert "did not hand in" not in ben and ben.count("missing") == 2
