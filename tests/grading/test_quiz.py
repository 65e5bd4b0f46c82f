"""`tttlib quiz`, on a teacher's own exercises. Each key is worked out again from its sheet."""

import base64
import itertools
import re
import sys

import pytest
from bs4 import BeautifulSoup
from support import SOLVED, run_source
from teacher import lesson, rows_of, task, write, write_course

from tttlib import parse_board
from tttlib.cli import main
from tttlib.grading.quiz import _board_picture

STREAK = """def longest_streak(results):
    best = run = 0
    for result in results:
        run = run + 1 if result == "W" else 0
        best = max(best, run)
    return best"""
TOTAL = """def total_above(numbers, limit):
    total = 0
    for number in numbers:
        if number > limit:
            total += number
    return total"""
EXERCISES = f"""import itertools, tttlib as ttt
@ttt.exercise(cases=["".join(each) for each in itertools.product("WL", repeat=5)])
{STREAK}
@ttt.exercise(cases=[([a, b, 4, 7], 4) for a in range(9) for b in (2, 9)])
{TOTAL}"""
OWN_STREAK = STREAK.replace("best", "record").replace("\n", "  # the answer is here\n", 1)
OWN_TOTAL = 'TAG = "</li><script>"\n' + TOTAL.replace("= 0", "= len(TAG) * 0")
OWN = lesson(OWN_STREAK, OWN_TOTAL)


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    home = tmp_path_factory.mktemp("quiz")
    cells = [*task(STREAK), *task(TOTAL), "ttt.score_tree([[1, 2], [3, 4]], prune=True)"]
    files = {"exercises/mine.py": EXERCISES, "solutions/01_numbers.ipynb": lesson(*cells)}
    course = write_course(home / "course", files)
    work = {f"{name}/01_numbers.ipynb": OWN for name in ["=Ana <b>", "Ben", "Cy", "Dee"]}
    work["Eve/01_numbers.ipynb"] = lesson("def longest_streak(results):\n    while True: exit()")
    write(home / "in", work)

    def run(out, *options):
        command = ["quiz", str(home / "in"), f"--out={home / out}", f"--course={course}"]
        assert main([*command, *options]) == 0
        return home / out

    return run


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def printed(quiz):
    out = quiz("out")
    sides = page(out / "sheets.html").select(".side")
    return out, list(
        zip(sides[::2], sides[1::2], page(out / "key.html").select(".key"), strict=True)
    )


def code_of(part):
    return [line.get_text() for line in part.select(".code li")]


def called(lines, part, watch=None):
    names = run_source("\n".join(lines))
    case = run_source("\n".join(each.get_text() for each in part.select(".case code")))
    function = names.get("longest_streak") or names["total_above"]
    before = sys.gettrace()
    sys.settrace(watch)
    try:
        return function(*(case[name] for name in function.__code__.co_varnames if name in case))
    finally:
        sys.settrace(before)


def words(part):
    return " ".join(part.get_text().split())


def test_the_key_to_a_trace_is_what_the_printed_code_does(printed):
    for front, _, key in printed[1]:
        seen = []

        def watch(frame, event, _, seen=seen):
            seen.append((frame.f_lineno, event, dict(frame.f_locals)))
            return watch

        assert f"It returns {called(code_of(front), front, watch)}." in words(key)
        name, line, times, value = re.search(
            r"(\w+) just after line (\d+)(?: has run (\w+)(?: times)?)? is (\d+)", words(key)
        ).groups()
        runs = [b[2] for a, b in itertools.pairwise(seen) if a[:2] == (int(line), "line")]
        count = {None: 1, "once": 1, "twice": 2}.get(times) or int(times)
        assert runs[count - 1][name] == int(value)
        assert f"{name} just after line {line}" in words(front)


def test_the_bug_goes_wrong_as_printed_and_the_keys_line_mends_it(printed):
    for front, back, key in printed[1]:
        right, wrong = re.search(r"returns (\S+)\. This one (.+?)\. Which", words(back)).groups()
        lines = code_of(back)
        assert wrong.startswith(f"returns {called(lines, back)!r}") and wrong != f"returns {right}"
        number, mended = re.search(r"Line (\d+) was (.+?)\. Accept", words(key)).groups()
        at = int(number) - 1
        lines[at] = re.match(" *", lines[at])[0] + mended
        assert repr(called(lines, back)) == right and lines != code_of(front)


def test_it_is_their_own_code_and_only_the_key_says_when_it_is_not(printed):
    for front, back, key in printed[1]:
        is_eve = front.h1.get_text() == "Eve"
        assert ("record" in words(front) + words(back)) != is_eve
        assert ("stood in" in words(key)) == is_eve
        assert "stood in" not in words(front) + words(back) and "answer is" not in words(front)


def test_names_and_code_stay_text(printed):
    out, sheets = printed
    assert sheets[0][0].h1.get_text() == "=Ana <b>" and "</li><script>" in words(
        page(out / "sheets.html")
    )
    assert not page(out / "sheets.html").script and not page(out / "key.html").script
    assert list(rows_of(out / "marks.csv")) == ["'=Ana <b>", "Ben", "Cy", "Dee", "Eve"]


def test_neighbours_answers_differ(printed):
    for pattern in [r"It returns (\d+)", r"Line (\d+) was", r"root scores (\d+)"]:
        answers = [re.search(pattern, words(key))[1] for *_, key in printed[1]]
        assert all(one != other for one, other in itertools.pairwise(answers)), answers
    assert all("Cross out" in words(back) for _, back, _ in printed[1])


def test_a_seed_repeats_its_sheets_and_a_second_run_keeps_the_marks(quiz, printed):
    out, _ = printed
    first = (out / "sheets.html").read_bytes()
    (out / "marks.csv").write_text("filled in", encoding="utf-8")
    assert (quiz("out") / "sheets.html").read_bytes() == first
    assert (out / "marks.csv").read_text(encoding="utf-8") == "filled in"
    (out / "marks (2).csv").replace(out / "marks.csv")
    assert (quiz("other", "--seed=2") / "sheets.html").read_bytes() != first


def test_a_quiz_leaves_the_feedback_in_its_folder(tmp_path):
    right = "def is_full(board):\n    return all(' ' not in row for row in board)"
    write(tmp_path / "in", {"Ana/03_winner.ipynb": lesson(right)})
    for command in ("grade", "quiz"):
        assert main([command, str(tmp_path / "in"), f"--out={tmp_path / 'out'}"]) == 0
    assert (tmp_path / "out/feedback/Ana.html").exists()


@pytest.mark.slow
@pytest.mark.parametrize("lessons", ["1-6", "7-15"])
def test_each_of_our_sheets_prints_on_two_sides(browser, tmp_path, our_course, lessons):
    files = {f"{name}/{path.name}": path.read_bytes() for name in "ABCD" for path in SOLVED}
    write(tmp_path / "in", files)
    assert main(["quiz", str(tmp_path / "in"), f"--out={tmp_path}/out", "--lessons", lessons]) == 0
    tab = browser.new_page()
    tab.goto((tmp_path / "out/sheets.html").as_uri())
    fill = "ol => { while (ol.children.length < 22) ol.append(ol.children[0].cloneNode()) }"
    for listing in tab.locator(".code").all():  # as long as code may be
        listing.evaluate(fill)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == 8


def test_a_board_on_a_sheet_has_no_line_struck_through():
    def strokes(text):
        svg = base64.b64decode(re.search('base64,([^"]+)', _board_picture(parse_board(text)))[1])
        return svg.count(b"<")

    assert strokes("XXX/OO./...") == strokes("XX./OOX/...")
