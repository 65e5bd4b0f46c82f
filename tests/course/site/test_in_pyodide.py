"""The lessons and the checker in the site's Python, which has no threads."""

import random
import re

import pytest
from authoring.mine import write_mine
from course.site.in_pyodide import run_in_pyodide
from support import SAMPLES, SOLVED, exercises, sample
from teacher import replace_in

import tttlib as ttt
from tttlib.checker.course import code_cells
from tttlib.cli import main

IMPATIENT = """
import functools, itertools, time
import tttlib as ttt
from tttlib.checker import all_cases, examination, line_search
all_cases.SECONDS = 0.1
examination.search_lines = lambda *_: line_search.Finding()
"""
HELPERS = """
@functools.cache
def cached(n):
    return cached(n + 1)
def ping(n):
    return max([n], key=lambda each: pong(each))
def pong(n):
    return sorted([n], key=ping)
def doubling(n):
    return n and doubling(n - 1) + doubling(n - 1)
"""
SWALLOWS = "while True:\n try:\n  while True: pass\n except:\n  {}"
BODIES = {
    "while True: pass": "endless_loop",
    SWALLOWS.format("pass"): "endless_loop",
    SWALLOWS.format("continue"): "endless_loop",
    "while True:\n try:\n  board[3]\n except:\n  pass": "endless_loop",
    "return any(n < 0 for n in itertools.count())": "endless_loop",
    "return [n for n in itertools.count() if n < 0]": "endless_loop",
    "while ttt.empty_cells(board): ttt.game_result(board)": "endless_loop",
    "while True: time.sleep(0.01)": "endless_loop",
    "return doubling(60)": "endless_loop",
    "return is_full(board)": "runaway_recursion",
    "return cached(0)": "runaway_recursion",
    "return ping(0)": "runaway_recursion",
    "while True: print(board)": "print_flood",
    "while True:\n try:\n  input()\n except:\n  pass": "asks_for_input",
    "exit()": "exits",
    "return ' ' not in str(board).replace(', ', '')": None,
}


def shown(site, *sources):
    results = run_in_pyodide(site, sources)
    assert [result["error"] for result in results if result["error"]] == []
    return [result["shown"] for result in results]


def test_our_games_load_and_play_with_no_file_beside_the_notebook(site):
    source = """import tttlib as ttt
games = [ttt.load_game(name) for name in ["nim", "othello", "kalah"]]
[repr(ttt.play("medium", game=game, you="O")).split()[0] for game in games]"""
    assert shown(site, source) == ["['<Nim', '<Othello', '<Kalah']"]


@pytest.mark.usefixtures("site")  # for the same tools, and the same tier
def test_a_teachers_site_has_their_words_checks_and_games(tmp_path):
    mine, theirs = write_mine(tmp_path / "mine"), tmp_path / "site"
    assert main(["build", str(mine)]) == 0
    replace_in(mine / "solutions/01_numbers.ipynb", "Twice as much", "Doppelt so viel")
    assert main(["site", str(theirs), f"--course={mine}"]) == 0
    assert b"Doppelt so viel" in (theirs / "files/01_numbers.ipynb").read_bytes()
    wrong, right, status, heaps = shown(
        theirs,
        "import tttlib as ttt\ndef double(n):\n    return n * n\nttt.check(double)",
        "def double(n):\n    return n + n\nttt.check(double)",
        "ttt.status()",
        "ttt.load_game('sticks').heaps",
    )
    assert "It squares the number." in wrong and right.startswith("Passed.")
    assert status.startswith("Lesson 1: 1 of 2") and heaps == "(1, 2, 4)"


def test_runaway_code_is_stopped_and_named(site):
    indented = [body.replace("\n", "\n ") for body in BODIES]
    checks = [f"def is_full(board):\n {body}\nttt.check(is_full).mistake" for body in indented]
    found = shown(site, IMPATIENT + HELPERS, *checks)[1:]
    assert dict(zip(BODIES, found, strict=True)) == {k: repr(v) for k, v in BODIES.items()}


def test_a_private_copy_calls_its_own_helpers(site):
    """The shortcut and every experiment rest on this, and the site has the newest Python."""
    source = (
        "import tttlib\ndef down(n):\n    return n and down(n - 1)\ntttlib.count_calls(down, 4)"
    )
    assert shown(site, source) == ["5"]


def test_another_notebooks_player_loads(site):
    (lesson,) = [path for path in SOLVED if path.stem == "14_connect_four"]
    save = f"open('friend.ipynb', 'w').write({lesson.read_text(encoding='utf-8')!r})"
    load = "import tttlib as ttt\nplayer = ttt.load_player('friend.ipynb')"
    use = "player(ttt.CONNECT_FOUR.start(), 0), 'FOURS' in globals(), ttt.check.__name__"
    assert shown(site, save, load, use)[-1] == "((5, 3), False, 'check')"


def test_a_slow_computer_gets_more_time_and_is_told_how_much(site):
    """Work that needs a third of the limit here, with a clock that runs thirty times too fast."""
    program = """
import time
from tttlib.learner_code.deadline import EventDeadline
from tttlib.learner_code.guard import Guard
def work(rounds):
    for number in range(rounds):
        str(number)
def fault(rounds, seconds):
    with Guard() as guard:
        return guard.call(work, [rounds], seconds).fault
start = time.monotonic()
fault(100_000, 100)
limit = 3 * (time.monotonic() - start)
EventDeadline.clock = lambda: 30 * time.monotonic()
fault(100_000, limit), int(fault(10**9, 1).detail) >= 30
"""
    assert shown(site, program) == ["(None, True)"]


@pytest.mark.parametrize(
    "lessons", [SOLVED[:6], SOLVED[6:10], SOLVED[10:]], ids=["1-6", "7-10", "11-"]
)
def test_solved_lessons_run_and_pass(site, lessons):
    sources = []
    for path in lessons:  # `status` would only make each check again
        sources += ["%reset -f", *(cell for cell in code_cells(path) if cell != "ttt.status()")]
    results = zip(sources, shown(site, *sources), strict=True)
    verdicts = [text for source, text in results if re.fullmatch(r"ttt\.check\(\w+\)", source)]
    assert [text[:7] for text in verdicts] == ["Passed."] * sum(map(len, map(exercises, lessons)))


def test_diagnoses_are_those_of_the_desktop(site):
    paths = random.Random(0).sample(sorted(SAMPLES.glob("*/*.py")), 6)
    sources, on_the_desktop = [], []
    for path in paths:
        function, name = sample(path)
        verdict = ttt.check(function, name)
        on_the_desktop.append(repr((verdict.passed, verdict.mistake, verdict.line)))
        check = f"import tttlib\nv = tttlib.check({name}, {name!r})\nv.passed, v.mistake, v.line"
        sources += ["%reset -f", path.read_text(encoding="utf-8"), check]
    assert shown(site, *sources)[2::3] == on_the_desktop
