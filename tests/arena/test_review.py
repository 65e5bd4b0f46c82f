"""What a review calls proved, against a perfect solver and against the definition."""

import itertools
import random
import time

import pytest
from maze import Maze
from support import ROOT

import tttlib as ttt
from tttlib.arena.record import Record
from tttlib.arena.review import review
from tttlib.game.rules import OTHER

FOUR, NIM = ttt.CONNECT_FOUR, ttt.load_game("nim")
LINES = (ROOT / "tests/ai/connect_four.txt").read_text().splitlines()
LABELLED = [line.split() for line in LINES if not line.startswith("#")]


def use_clock(monkeypatch, readings_a_second):
    """Time passes only when it is read, so every computer gets as far."""
    readings = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: next(readings) / readings_a_second)


def played(game, moves, result, **more):
    return Record(game, "Ada", "Bo", moves, result, **more)


def played_out(game, choose, moves=(), opening=0):
    moves = list(moves)
    board, mark = played(game, moves, "draw").positions()[-1]
    while not (now := game.situation(board, mark)).result and len(moves) < 100:
        moves.append(choose(board, mark, now.moves))
        board, mark = game.take_move(board, moves[-1], mark)
    return played(game, moves, now.result or "draw", opening=min(opening, len(moves)))


def drops(columns):
    columns = list(map(int, columns))
    return [(5 - columns[:at].count(col), col) for at, col in enumerate(columns)]


@pytest.mark.parametrize("has_circles", [False, True])
def test_with_extra_turns_and_blunders_on_both_sides_it_finds_the_last_chance(has_circles):
    kinds = set()
    for seed in range(60):
        game, chance = Maze(seed, has_circles), random.Random(seed)
        record = played_out(game, lambda *now, c=chance: c.choice(now[2]), opening=seed % 3)
        found = review(record)
        if record.result == "draw":
            assert found.words == []
            continue
        won = game.moves_to_win(record.result)
        chances = [
            (turn, at)
            for turn, (at, mark) in enumerate(record.positions())
            if turn >= record.opening and mark != record.result and at not in won
        ]
        assert found.is_proved
        kinds.add(bool(chances))
        if not chances:
            assert found.turn is None and "No move" in found.words[0]
            continue
        turn, at = chances[-1]
        better = game.exits[at][found.better]
        assert found.turn == turn and game.exits[at][record.moves[turn]] in won
        assert better not in won and eval(found.code) == at
        kept = "win" if better in game.moves_to_win(OTHER[record.result]) else "draw"
        assert f"could have forced a {kept}." in found.words[0]
    assert kinds == {True, False}


@pytest.mark.slow
def test_solve_proves_nothing_false_of_connect_four(monkeypatch):
    use_clock(monkeypatch, 20_000)
    proved = 0
    for columns, result, keep in LABELLED:
        board, _ = played(FOUR, drops(columns), "draw").positions()[-1]
        try:
            found = ttt.solve(board, game=FOUR, seconds=1)
        except TimeoutError:
            continue
        assert found.result == result and str(found.move[1]) in keep, columns
        proved += 1
    assert proved >= 75


@pytest.mark.slow
def test_a_labelled_mistake_is_proved_or_called_an_estimate(monkeypatch):
    """The mistake ends a draw. The winner then plays by `solve`, so it lets nothing slip."""
    use_clock(monkeypatch, 10_000)
    proved = 0
    for columns, result, keep in LABELLED:
        wrong = [col for col in "0123456" if col not in keep and columns.count(col) < 6]
        if result != "draw" or not wrong:
            continue
        try:
            record = played_out(
                FOUR,
                lambda board, *_: ttt.solve(board, game=FOUR, seconds=5).move,
                drops(columns + wrong[0]),
            )
        except TimeoutError:
            continue
        found = review(record)
        assert found.is_proved == found.words[0].startswith("Proved")
        if found.is_proved:
            assert found.turn == len(columns) and str(found.better[1]) in keep, columns
            assert "could have forced a draw" in found.words[0]
            proved += 1
    assert proved >= 16


def test_an_early_mistake_is_an_estimate_and_gives_the_players_own_view(monkeypatch):
    use_clock(monkeypatch, 1000)
    record = played(FOUR, drops("03031363"), "O")
    found = review(record)
    assert (found.turn, found.better, found.is_proved) == (6, (2, 3), False)
    assert found.words[0].startswith("An estimate") and "after move 7" in found.words[1]
    assert eval(found.code) == ttt.parse_board("......./" * 3 + "...X.../O..X.../OO.X...")


def test_nims_second_player_is_not_blamed():
    record = played_out(NIM, lambda board, *_: ttt.solve(board, game=NIM).move)
    assert review(record).words == [
        "Proved: X could force a win from the start, and never let it slip. "
        "No move of O is to blame."
    ]


def test_a_forfeit_proves_nothing_and_gives_the_board_that_got_no_move():
    found = review(played(ttt.Game(), [(0, 0), (1, 1)], "O", forfeit="Ada crashed."))
    assert not found.is_proved and found.better is None
    assert eval(found.code) == ttt.parse_board("O../.X./...")


@pytest.mark.parametrize("name", ["othello", "kalah", "gomoku"])
def test_a_large_game_is_given_up_by_the_clock(name, monkeypatch):
    game = ttt.Game(9, 9, 5) if name == "gomoku" else ttt.load_game(name)
    chance = random.Random(1)
    record = played_out(game, lambda *now: chance.choice(now[2]))
    use_clock(monkeypatch, 200)
    found = review(record)
    assert found.words and time.monotonic() < 4.5
