import random
import time

import numpy
import pytest
from support import run_source, solved

import tttlib as ttt
from tttlib.arena import losses
from tttlib.drawing import progress
from tttlib.game.rules import seen_by


def first_square(board):
    return ttt.empty_cells(board)[0]


def test_tournament_is_repeatable_and_leaves_chance_alone():
    players = {"random": ttt.ai_move, "medium": "medium", "hard": "hard"}
    state = random.getstate()
    table = ttt.tournament(players, games=51, seed=3)
    assert random.getstate() == state
    assert table == ttt.tournament(players, games=51, seed=3) != ttt.tournament(players, games=51)
    assert sorted(map(sum, table.results.values())) == [25, 25, 25, 26, 26, 26]
    assert table.totals["hard"][2] == 0 < table.totals["hard"][0]
    assert len(table.plot().axes[0].patches) == 18


def test_a_numpy_integer_is_the_same_seed():
    players = {"a": "easy", "b": "easy"}
    assert ttt.tournament(players, seed=numpy.int64(3)) == ttt.tournament(players, seed=3)


def test_names_stay_text():
    table = ttt.tournament({"<i>$\\x$": "easy", "b": "easy"}, games=2)
    assert "<i>" not in table._repr_html_() and table.plot()._repr_png_()[0].startswith(b"\x89PNG")


def test_plain_minimax_can_enter():
    table = ttt.tournament({"mine": solved(6)["best_move"], "easy": "easy"}, games=200)
    assert table.totals["mine"][2] == 0


def test_progress_shows(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)

    def slow(board):
        time.sleep(0.03)
        return first_square(board)

    table = ttt.tournament({"slow": slow, "first": first_square}, games=4)
    assert (
        table.results
        == ttt.tournament({"slow": first_square, "first": first_square}, games=4).results
    )
    assert "of 4" in capsys.readouterr().err


@pytest.mark.parametrize(
    "body, said",
    [
        ("return 0, 0", "taken"),
        ("1 / 0", "ZeroDivision"),
        ("while True: pass", "stopped"),
        ("pass", "not written"),
    ],
)
def test_a_broken_player_forfeits(body, said, impatient):
    broken = run_source(f"def broken(board):\n    {body}")["broken"]
    table = ttt.tournament({"broken": broken, "easy": "easy"}, games=100)
    assert table.totals["broken"] == (0, 0, 100) and said in table.notes[0]
    assert said in repr(ttt.find_loss(broken))


@pytest.mark.parametrize(
    "players, options",
    [
        ({"a": "easy"}, {}),
        ({"a": "easy", "b": (1, 1)}, {}),
        ({"a": "easy", "b": "easy"}, {"games": 0}),
    ],
)
def test_bad_tournaments(players, options):
    with pytest.raises(ValueError):
        ttt.tournament(players, **options)


def test_find_loss_gives_a_real_shortest_game(monkeypatch):
    monkeypatch.setattr(losses, "TRIES_WITH_CHANCE", 5)
    loss = ttt.find_loss(first_square)
    assert (loss.side, len(loss.moves), ttt.game_result(loss.boards[-1])) == ("O", 5, "X")
    assert [first_square(board) for board in loss.boards[0:4:2]] == loss.moves[1::2]
    assert len(ttt.find_loss(ttt.ai_smart_move).moves) == 7


def test_find_loss_tries_the_first_move_too():
    def poor_starter(board):
        began = len(ttt.empty_cells(board)) % 2
        return first_square(board) if began else ttt.best_move(board)

    loss = ttt.find_loss(poor_starter)
    assert loss.side == "X" and ttt.check_winner(seen_by(loss.boards[-1], "X"), "X")


def test_none_found_says_what_it_rests_on(capsys, monkeypatch):
    monkeypatch.setattr(losses, "TRIES_WITH_CHANCE", 2)
    assert ttt.find_loss(ttt.best_move) is None
    assert "never loses" in capsys.readouterr().out
    assert ttt.find_loss("hard") is None
    assert "uses chance" in capsys.readouterr().out


@pytest.mark.parametrize("bot", ["bot_a", "bot_b", "bot_c"])
def test_each_bot_of_the_bug_hunt_can_be_beaten_by_x(bot):
    assert ttt.find_loss(solved(6)[bot]).side == "O"


def test_a_whole_class_gets_one_ranked_table_and_a_plot_that_fits():
    players = {f"p{number}": first_square for number in range(26)} | {"hard": "hard"}
    table = ttt.tournament(players, games=2)
    assert [each.rank for each in table.standings] == [1] + [2] * 26
    assert (
        len(repr(table).split("\n\n")[0].splitlines()) == 28 and table.plot().get_figheight() <= 7
    )
