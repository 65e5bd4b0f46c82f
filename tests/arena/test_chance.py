"""A speed-up changes no result, and where one may, the table and `find_loss` say so."""

import random

import pytest
from support import run_source

import tttlib as ttt
from tttlib.arena import contestant
from tttlib.game.rules import OTHER, after


def first_square(board):
    return ttt.empty_cells(board)[0]


def retries_by_recursion(board):
    row, col = random.randint(0, 2), random.randint(0, 2)
    if board[row][col] == " ":
        return row, col
    return retries_by_recursion(board)


def retries_in_a_loop(board):
    while True:
        row, col = random.randint(0, 2), random.randint(0, 2)
        if board[row][col] == " ":
            return row, col


def playout_by_recursion(board, mark):
    if result := ttt.game_result(board):
        return result
    return playout_by_recursion(after(board, ttt.ai_move(board), mark), OTHER[mark])


def playout_in_a_loop(board, mark):
    while not ttt.game_result(board):
        board, mark = after(board, ttt.ai_move(board), mark), OTHER[mark]
    return ttt.game_result(board)


def monte_carlo(playout):
    def player(board):
        def wins(move):
            return [playout(after(board, move, "O"), "X") for _ in range(4)].count("O")

        return max(ttt.empty_cells(board), key=wins)

    return player


def table_of(player, games=60):
    return ttt.tournament({"mine": player, "first": first_square}, games=games, seed=5)


def notes_on_mine(table):
    return [note for note in table.notes if note.startswith("mine")]


@pytest.fixture
def all_are_slow(monkeypatch):
    monkeypatch.setattr(contestant, "SLOW_SECONDS", 0)


def test_retrying_by_recursion_equals_its_loop_twin():
    assert table_of(retries_by_recursion, 1000) == table_of(retries_in_a_loop, 1000)


def test_recursive_playouts_equal_their_loop_twin():
    assert table_of(monte_carlo(playout_by_recursion)) == table_of(monte_carlo(playout_in_a_loop))


def test_a_shortcut_that_is_dropped_leaves_the_seed_as_it_was():
    source = """
import random
import tttlib as ttt
ORDER = [(row, col) for row in range(3) for col in range(3)]
def pick(board, index):
    row, col = ORDER[index]
    return (row, col) if board[row][col] == " " else {next}
def player(board):
    random.shuffle(ORDER)
    return pick(board, 0)
"""
    recursive = run_source(source.format(next="pick(board, index + 1)"))["player"]
    plain = run_source(source.format(next="[m for m in ORDER if m in ttt.empty_cells(board)][0]"))
    assert table_of(recursive, 200) == table_of(plain["player"], 200)


def test_a_slow_player_with_chance_is_asked_every_time(monkeypatch):
    quick = table_of(ttt.ai_move)
    monkeypatch.setattr(contestant, "SLOW_SECONDS", 0)
    slow = table_of(ttt.ai_move)
    assert slow.results == quick.results and not notes_on_mine(slow)


def test_a_generator_of_its_own_is_not_mistaken_for_steadiness(all_are_slow, capsys):
    class Careful:
        def __init__(self):
            self.generator = random.Random(0)

        def move(self, board):
            return ttt.best_move(board) if self.generator.random() < 1 else first_square(board)

    assert not notes_on_mine(table_of(Careful().move))
    assert ttt.find_loss(Careful().move) is None
    assert "may use chance" in capsys.readouterr().out


def test_reuse_that_may_change_a_result_is_owned_up_to(all_are_slow, monkeypatch, capsys):
    monkeypatch.setattr(contestant, "SECONDS_FOR_CHANCE", 0)
    for player in ("hard", ttt.best_move):
        (note,) = notes_on_mine(table_of(player))
        assert "may have changed the results" in note
        assert ttt.find_loss(player) is None
        assert "a loss may have been missed" in capsys.readouterr().out
