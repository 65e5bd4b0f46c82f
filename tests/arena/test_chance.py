"""A speed-up changes no result."""

import random
import time

import pytest
from support import run_source

import tttlib as ttt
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


def test_a_player_that_counts_its_calls_scores_the_same_when_it_is_slow():
    def counting(pause):
        calls = []

        def player(board):
            time.sleep(pause)
            calls.append(board)
            return ttt.best_move(board) if len(calls) < 20 else first_square(board)

        return player

    slow = table_of(counting(0.025), games=12)
    assert slow == table_of(counting(0), games=12) != table_of(ttt.best_move, games=12)


def test_a_generator_of_its_own_is_not_mistaken_for_steadiness(capsys):
    class Careful:
        def __init__(self):
            self.generator = random.Random(0)

        def move(self, board):
            return ttt.best_move(board) if self.generator.random() < 1 else first_square(board)

    assert ttt.find_loss(Careful().move) is None
    assert "chance" in capsys.readouterr().out


@pytest.mark.parametrize("player", [ttt.ai_move, ttt.ai_smart_move])
def test_our_players_go_by_the_tournaments_k(player):
    table = ttt.tournament({"ours": player, "easy": "easy"}, games=20, rows=3, cols=6, k=4)
    assert table.notes == []
