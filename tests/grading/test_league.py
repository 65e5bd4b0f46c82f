"""The league, from a folder of submissions to its table and page."""

import json
import subprocess
import sys
import time

import psutil
import pytest
from playwright.sync_api import expect
from support import NOTEBOOKS
from teacher import rows_of

from tttlib.cli import main
from tttlib.grading import league, league_report, pool

START = "import os, random, time\nimport tttlib as ttt\n"
NIM = START + "GAME = ttt.load_game('nim')\nSEEN = []\ndef league_move(board, seconds):\n    "
FIRST, ANY = "return GAME.moves(board)[0]", "return random.choice(GAME.moves(board))"
LESSON = "14_connect_four.ipynb"


def later(trouble):
    """It plays the first position, and so is admitted."""
    return f"if board == GAME.start(): {FIRST}\n    {trouble}\n    {FIRST}"


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(league, "ENOUGH_GAMES", 4)


def write(folder, files):
    for name, text in files.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_text(text, encoding="utf-8")
    return [str(folder / "in"), "--out", str(folder / "out")]


def nim_players(**bodies):
    return {f"{name}/bot.py": NIM + body for name, body in bodies.items()}


def run(folder, files, *options):
    assert main(["league", *write(folder, files), *options]) == 0
    return rows_of(folder / "out/league.csv")


def page_in(folder):
    return (folder / "out/league.html").read_text(encoding="utf-8")


def lesson(before=(), after=(), old="", new=""):
    notebook = json.loads((NOTEBOOKS / "solutions" / LESSON).read_bytes())
    cells = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
    assert any(old in cell for cell in cells)
    cells = [*before, *(cell.replace(old, new) for cell in cells), *after]
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


@pytest.mark.slow
def test_whoever_passes_in_grade_plays_and_nobody_else(tmp_path, monkeypatch, capsys, our_course):
    monkeypatch.setattr(league, "ENOUGH_GAMES", 2)
    monkeypatch.setattr(pool, "SILENT_SECONDS", 3)
    stub, head = (NOTEBOOKS / LESSON).read_text(encoding="utf-8"), "def league_move("
    book = "import time\nwhile time.process_time() < 12: pass\nBOOK = [0, 1, 5, 25, 125]"
    hands_over = "def league_move(board, seconds):\n    return {}(board, seconds)"
    passing = {
        f"twice/{LESSON}": lesson(),
        "twice/14_connect_four (1).ipynb": lesson(),
        f"stub beside/{LESSON}": stub,
        "stub beside/14_connect_four (1).ipynb": lesson(),
        f"mine/{LESSON}": stub,
        "mine/14_connect_four_mine_1.ipynb": lesson(),
        f"second def/{LESSON}": lesson(after=["def league_move(board, seconds):\n    move = 3"]),
        f"ours later/{LESSON}": lesson(after=["league_move = ttt.LADDER['dropper']; search = 0"]),
        f"asks/{LESSON}": lesson(old=head, new=f"input()\nttt.load_player('gone.ipynb')\n{head}"),
        f"renamed/{LESSON}": lesson(
            after=["ttt.check(mine, 'league_move')"], old=head, new="def mine("
        ),
        f"sleeps/{LESSON}": lesson(before=["import time\ntime.sleep(20)"]),
        f"book/{LESSON}": lesson([book], old="[0, 1, 5, 25, 125]", new="BOOK"),
    }
    failing = {
        f"untouched/{LESSON}": stub,
        f"late/{LESSON}": lesson(old="+ seconds", new="+ 9"),
        f"damaged/{LESSON}": stub[:999],
        "wrapper/bot.py": START + hands_over.format("ttt.LADDER['greedy']"),
        "borrower/bot.py": START + hands_over.format("ttt.LADDER['planner']"),
        "loads/bot.py": START + "league_move = ttt.load_player('Ana.ipynb')",
    }
    table = run(tmp_path, passing | failing)
    said = capsys.readouterr().out
    assert "was still thinking when its time was up" in said
    assert main(["grade", *write(tmp_path, {}), "--lessons", "14"]) == 0
    for name, row in rows_of(tmp_path / "out/grades.csv").items():
        if any(path.startswith(f"{name}/") for path in passing):
            assert (row["league_move"], table[name]["forfeits"]) == ("passed", "0"), name
        else:
            assert table[name]["rank"] == ""
            assert f"{name}. `league_move`: {row['league_move']}." in said


def test_the_last_version_that_is_admitted_plays_and_the_teacher_is_told(tmp_path, capsys):
    def version(body):
        return f"def league_move(board, seconds):\n    {body}\nttt.check(league_move)\n"

    first, second, broken = map(version, [later("1 / 0"), FIRST, "1 / 0"])
    files = {"Ana/bot.py": f"{NIM}pass\n{first}{second}{broken}", **nim_players(Ben=ANY)}
    assert run(tmp_path, files, "--game", "nim")["Ana"]["forfeits"] == "0"
    for told in (capsys.readouterr().out, page_in(tmp_path)):
        assert told.count("An earlier version plays") == 1 and "ZeroDivisionError" in told


@pytest.mark.slow
def test_each_kind_of_trouble_loses_its_games_and_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(league, "ENOUGH_GAMES", 2)
    troubles = {
        "crashes": ("1 / 0", "crashed with <code>ZeroDivisionError"),
        "hangs": ("while True: pass", "ran out of time"),
        "sleeps": ("time.sleep(99)", "ran out of time"),
        "waits": ("__import__('threading').Event().wait()", "ran out of time"),
        "asks": ("input()", "called <code>input()"),
        "exits": ("exit()", "called <code>exit()"),
        "quits": ("os._exit(0)", "ended or crashed Python"),
        "hoards": ("bytearray(10**10)", "crashed with <code>MemoryError"),
        "floats": ("return 9, 9", "returned <code>(9, 9)</code>, but"),
    }
    monkeypatch.setattr(league, "rounds", lambda _: [[("fine", name) for name in troubles]])
    before = set(psutil.Process().children(recursive=True))
    bodies = {name: later(body) for name, (body, _) in troubles.items()}
    table = run(tmp_path, nim_players(fine=FIRST, **bodies), "--game", "nim")
    assert (table["fine"]["rank"], table["fine"]["lost"]) == ("1", "0")
    for name, (_, reason) in troubles.items():
        assert f"<li>{name} {reason}" in page_in(tmp_path)
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.slow
def test_a_slow_player_has_room_but_not_ten_times_its_time(tmp_path):
    body = "def league_move(board, seconds):\n    time.sleep({})\n    " + FIRST
    game = START + "GAME = ttt.load_game('othello')\n"
    files = {"slow.py": game + body.format(0.45), "cheat.py": game + body.format(1)}
    table = run(tmp_path, files, "--game", "othello")
    assert (table["slow"]["forfeits"], table["cheat"]["forfeits"]) == ("0", "4")


@pytest.mark.slow
def test_the_clock_stands_still_while_the_player_does_not_compute(tmp_path):
    held_up = "start = now(); __import__('threading').Event().wait(0.3); assert now() - start < 0.2"
    files = nim_players(a=FIRST, b=later(held_up) + "\nfrom time import time as now")
    assert run(tmp_path, files, "--game", "nim")["b"]["forfeits"] == "0"


@pytest.mark.slow
@pytest.mark.parametrize("can_fork", {pool.CAN_FORK, False})
def test_a_notebook_is_not_rerun_and_each_game_starts_afresh(tmp_path, monkeypatch, can_fork):
    monkeypatch.setattr(pool, "CAN_FORK", can_fork)
    monkeypatch.setattr(league, "ENOUGH_GAMES", 20)
    counter = f"SEEN.append(1); assert len(SEEN) < 8; {ANY}\n"
    counter += f"print(file=open({str(tmp_path / 'runs')!r}, 'a'), flush=True)"
    table = run(tmp_path, nim_players(a=counter, b=ANY), "--game", "nim")
    assert table["a"]["forfeits"] == "0"
    assert (tmp_path / "runs").read_text().count("\n") == 2  # to admit it, and to play


@pytest.mark.slow
def test_a_seed_repeats_and_names_stay_text(tmp_path):
    meddler = f"random.seed(1); print('x' * 999); ttt.Game = None; {FIRST}"
    borrower = "return ttt.opponent('easy', game=GAME)(board)"
    files = nim_players(**{"=a": ANY}, b=ANY, meddler=meddler, borrower=borrower, none="return 7")
    table = run(tmp_path, files, "--game", "nim")
    assert table == run(tmp_path, {}, "--game", "nim")
    assert list(table["'=a"]) == [
        *("rank", "points", "won", "drawn", "lost", "forfeits", "rating", "best_rank", "worst_rank")
    ]
    assert [name for name, row in table.items() if not row["rank"]] == ["borrower", "none"]
    for name in ("'=a", "b", "meddler"):
        assert sum(int(table[name][column]) for column in ("won", "drawn", "lost")) >= 4


RACE = """import enum, typing, tttlib
Step = enum.Enum("Step", "ONE TWO")
class Count(typing.NamedTuple):
    total: int
    mark: str
class Race(tttlib.Game):
    def start(self): return Count(0, "X")
    def to_move(self, board): return board.mark
    def moves(self, board): return list(Step)
    def after(self, board, move, mark): return Count(board.total + move.value, "XO"[mark == "X"])
    def result(self, board): return board.mark if board.total > 13 else None
    def squares(self, board): return [[str(board.total)]]
GAME = Race()
"""


@pytest.mark.slow
@pytest.mark.parametrize("game", ["kalah", "games/race.py", "race"])
def test_another_game_and_a_teachers_own_classes(tmp_path, monkeypatch, game):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games").mkdir()
    (tmp_path / "games/race.py").write_text(RACE)
    loads = f"GAME = ttt.load_game({game!r})" if game == "kalah" else "from race import GAME"
    files = {
        "a/project.py": f"{START}{loads}\ndef league_move(board):\n    {ANY}",
        "a/14_connect_four.py": "def league_move(board, seconds):\n    return 5, 3",
        "b/bot.py": NIM.replace("nim", game) + FIRST,
    }
    table = run(tmp_path, files, "--game", game)
    assert [row["forfeits"] for row in table.values()] == ["0", "0"]


def test_what_is_refused_before_any_code_runs(tmp_path, capsys):
    files = {"a.py": f"open({str(tmp_path / 'ran')!r}, 'w')\nleague_move = 1"}
    command = ["league", *write(tmp_path, files)]
    assert main(command) == 2
    assert "has no exercise league_move. Give --game" in capsys.readouterr().err
    assert main([*command, "--game", "nim", "--out", str(tmp_path / "in/a.py/out")]) == 2
    assert main([*command, "--game", "nim", "--ladder"]) == 2
    assert "know only Connect Four" in capsys.readouterr().err
    (tmp_path / "race.py").write_text(RACE.replace('Enum("Step"', 'Enum("Other"'))
    assert main([*command, "--game", str(tmp_path / "race.py")]) == 2
    assert "cannot be pickled" in capsys.readouterr().err
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
def test_the_ladder_plays_alone(tmp_path, monkeypatch, our_course):
    monkeypatch.setattr(league, "ENOUGH_GAMES", 2)
    table = run(tmp_path, {"a.py": "x = 1"}, "--ladder")
    assert [row["forfeits"] for row in table.values()] == ["0"] * 5 + [""]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_writes_the_table_so_far_and_leaves_no_process(tmp_path):
    calls = tmp_path / "calls"
    calls.touch()
    slow = f"print(file=open({str(calls)!r}, 'a'), flush=True); sum(range(10**6)); {FIRST}"
    options = [*write(tmp_path, nim_players(a=slow, b=slow)), "--game", "nim"]
    command = [sys.executable, "-m", "tttlib", "league", *options]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while calls.stat().st_size < 30:
            assert process.poll() is None
            time.sleep(0.02)
        family = process.children(recursive=True)
        process.terminate()  # handled as Ctrl+C is, which a test in the background would ignore
        assert "Stopped early" in process.communicate(timeout=60)[0]
        assert process.returncode == 130
    assert len(family) >= 2 and psutil.wait_procs(family, 10)[1] == []
    assert rows_of(tmp_path / "out/league.csv").keys() == {"a", "b"}


@pytest.mark.slow
def test_the_page_replays_a_game_and_keeps_names_as_text(tmp_path, browser, monkeypatch):
    name = "<img src=x onerror=alert(1)>"
    run(tmp_path, nim_players(**{name: FIRST}, Zoltan=later("1 / 0")), "--game=nim", "--top=1")
    assert "Zoltan" not in page_in(tmp_path)
    monkeypatch.setattr(league_report, "MOST_REPLAYS", 3)
    run(tmp_path, {}, "--game=nim")
    page = browser.new_page(viewport={"width": 1024, "height": 600})
    page.goto((tmp_path / "out/league.html").as_uri())
    expect(page.get_by_role("listitem")).to_contain_text("Zoltan crashed with ZeroDivisionError")
    expect(page.get_by_text("holds the first 3 of 4")).to_be_visible()
    for player in (name, "Zoltan"):
        page.get_by_role("button", name=player).click()
        assert len(set(page.locator("option").all_inner_texts())) == 3
        page.get_by_role("button", name="First").click()
        expect(page.get_by_role("status")).to_have_text("The start.")
        page.get_by_role("button", name="Close").click()
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 1024
