import csv
import itertools
import subprocess
import sys
import time

import psutil
import pytest
from playwright.sync_api import expect
from support import NOTEBOOKS

from tttlib.cli import main
from tttlib.grading import league, seat

START = "import os, random, time\nimport tttlib as ttt\ndef league_move(board, seconds=0.2):\n    "
MOVES = "ttt.CONNECT_FOUR.moves(board)"
LEFT, ANY = f"return {MOVES}[0]", f"return random.choice({MOVES})"
TROUBLE = {
    "crashes": ("1 / 0", "ZeroDivisionError"),
    "hangs": ("while True: pass", "ran out of time"),
    "sleeps": ("time.sleep(99)", "ran out of time"),
    "quits": ("os._exit(0)", "crashed Python"),
    "hoards": ("return bytearray(10**10)", "MemoryError"),
    "floats": ("return 0, 0", "where no piece can land"),
}


def write(folder, bodies):
    for name, body in bodies.items():
        (folder / "in" / name).mkdir(parents=True, exist_ok=True)
        (folder / "in" / name / "14_connect_four.py").write_text(START + body, encoding="utf-8")
    return ["league", str(folder / "in"), "--out", str(folder / "out")]


def run(folder, bodies, *options):
    assert main([*write(folder, bodies), *options]) == 0
    with (folder / "out/league.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("learner"): row for row in csv.DictReader(file)}


def test_each_kind_of_trouble_loses_its_games_and_the_league_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(league, "MOST_OPENINGS", 1)
    monkeypatch.setattr(league, "BANK", 0.05)
    monkeypatch.setattr(seat, "GRACE", 0.2)
    monkeypatch.setattr(
        league, "_circle", lambda names, n: [("fine", name) for name in list(TROUBLE)[n : n + 1]]
    )
    before = set(psutil.Process().children(recursive=True))
    table = run(tmp_path, {"fine": LEFT} | {name: body for name, (body, _) in TROUBLE.items()})
    assert (table["fine"]["rank"], table["fine"]["points"]) == ("1", "12")
    page = (tmp_path / "out/league.html").read_text(encoding="utf-8")
    for name, (_, reason) in TROUBLE.items():
        assert [table[name][column] for column in ("rank", "lost", "forfeits")] == ["2", "2", "2"]
        assert any(reason in each.split('"]')[0] for each in page.split(f'"{name} ')[1:]), name
    assert set(psutil.Process().children(recursive=True)) <= before


def test_who_is_not_ranked_and_why(tmp_path, capsys):
    (tmp_path / "in/untouched").mkdir(parents=True)
    (tmp_path / "in/absent").mkdir()
    lesson = "14_connect_four.ipynb"
    (tmp_path / "in/untouched" / lesson).write_bytes((NOTEBOOKS / lesson).read_bytes())
    borrower = "return ttt.LADDER['planner'](board)"
    table = run(tmp_path, {"=one": LEFT, "twin": LEFT, "borrower": borrower})
    assert {name: (row["rank"], row["points"]) for name, row in table.items()} == {
        **dict.fromkeys(["'=one", "twin"], ("1", "2")),
        **dict.fromkeys(["absent", "borrower", "untouched"], ("", "")),
    }
    said = capsys.readouterr().out
    assert "borrower hands its move" in said and "absent handed in no" in said


def test_a_second_run_repeats_and_no_player_touches_another(tmp_path):
    meddler = f"random.seed(1); print('x' * 999); ttt.CONNECT_FOUR = None; {LEFT}".replace(
        MOVES, "ttt.game.game.CONNECT_FOUR.moves(board)"
    )
    table = run(tmp_path, {"a": ANY, "b": ANY, "meddler": meddler})
    assert table == run(tmp_path, {}) and {row["forfeits"] for row in table.values()} == {"0"}


@pytest.mark.parametrize("count", [2, 5, 30])
def test_all_against_all_has_each_pairing_once(count):
    names = list(map(str, range(count)))
    rounds = [league._circle(names, number) for number in range(count - 1 + count % 2)]
    assert sorted(tuple(sorted(pair)) for pairs in rounds for pair in pairs) == sorted(
        itertools.combinations(sorted(names), 2)
    )


def test_the_plan_fits_its_minutes():
    seconds, openings, swiss = league.plan_for(30, 40, cores=2)
    assert not swiss and 30 * 29 * openings * league.MOVES * seconds / 2 <= 40 * 60
    seconds, _, swiss = league.plan_for(300, 40, cores=2)
    assert swiss and 300 * swiss * league.MOVES * seconds / 2 <= 40 * 60


def test_swiss_rounds_give_everybody_the_same_number_of_games(tmp_path, capsys):
    table = run(tmp_path, {f"p{number}": ANY for number in range(9)}, "--minutes", "1")
    assert "Swiss rounds" in capsys.readouterr().out
    assert len({sum(int(row[c]) for c in ("won", "drawn", "lost")) for row in table.values()}) == 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_leaves_no_process(tmp_path):
    slow = f"open({str(tmp_path / 'playing')!r}, 'w'); time.sleep(0.15); {LEFT}"
    command = [sys.executable, "-m", "tttlib", *write(tmp_path, {"a": slow, "b": slow})]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while not (tmp_path / "playing").exists():
            assert process.poll() is None
            time.sleep(0.1)
        family = process.children(recursive=True)
        process.terminate()  # handled as Ctrl+C is, which a test in the background would ignore
        assert process.wait(20) == 130
    assert len(family) >= 2 and psutil.wait_procs(family, 10)[1] == []


@pytest.mark.slow
def test_the_page_replays_a_game_and_keeps_names_as_text(tmp_path, browser):
    name = "<img src=x onerror=alert(1)>"
    run(tmp_path, {name: LEFT, "crash": "1 / 0", "last": "return 3"}, "--top", "1")
    assert "crash" not in (tmp_path / "out/league.html").read_text(encoding="utf-8")
    run(tmp_path, {})
    page = browser.new_page()
    page.goto((tmp_path / "out/league.html").as_uri())
    for rival, reason in [("crash", "ZeroDivisionError"), ("last", "returned 3")]:
        page.get_by_title(f"{name} against {rival}").click()
        expect(page.get_by_role("status")).to_contain_text(f"{name} wins. {rival} ")
        expect(page.get_by_role("status")).to_contain_text(reason)
        page.get_by_role("slider").fill("1")
        expect(page.locator("#board .X, #board .O")).to_have_count(1)
        page.get_by_role("button", name="Close").click()
    expect(page.locator("img")).to_have_count(0)
