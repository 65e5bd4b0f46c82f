from tttlib import new_board
from tttlib.checker.report import Report, Status
from tttlib.checker.verdict import as_html
from tttlib.drawing.boards import Drawing
from tttlib.grading.report import Grades, write_reports
from tttlib.grading.supervisor import Result

TEXT = '"><marquee>{{ 6 * 7 }}'


def pages(out, results):
    (out / "feedback").mkdir()
    write_reports([Grades(TEXT, results, [TEXT])], ["02_moves"], out)
    written = [path.read_text(encoding="utf-8") for path in out.rglob("*.html")]
    assert len(written) == 2
    return written


def test_whatever_a_worker_sends_stays_text_and_the_verdict_is_shown_once(tmp_path):
    report = Report(
        Status.FAILED,
        fact=TEXT,
        details=[TEXT],
        mistake=TEXT,
        position=Drawing([new_board()], captions=[TEXT]),
        printed=TEXT,
        code=TEXT,
    )
    results = {"is_valid_move": Result("failed", [], report), "make_move": Result(TEXT, [TEXT])}
    for page in pages(tmp_path, results):
        assert "<marquee" not in page and "&lt;marquee&gt;{{ 6 * 7 }}" in page
        assert page.count(as_html(report)) == page.count("Not yet") == 1
