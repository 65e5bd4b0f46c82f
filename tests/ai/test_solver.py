import random
from functools import cache

import pytest
from support import Screen, oracle
from support import all_lines as runs

import tttlib as ttt
from tttlib.ai import players, solver
from tttlib.ai.lookahead import look_ahead
from tttlib.game.rules import OTHER, after

WORDS = {1: "win", 0: "draw", -1: "loss"}


def brute_force(rows, cols, k):
    """What each move is worth, by plain search over every empty square."""
    lines = [[cols * r + c for r, c in run] for run in runs(rows, cols, k)]

    @cache
    def values(position, mark):
        found = {}
        for i in [i for i, held in enumerate(position) if held == " "]:
            child = position[:i] + mark + position[i + 1 :]
            won = any(all(child[j] == mark for j in line) for line in lines if i in line)
            found[i] = 1 if won else -max(values(child, OTHER[mark]).values(), default=0)
        return found

    return values


def assert_solved(values, position, cols, k, mark):
    truth = values(position, mark)
    result, (row, col) = ttt.solve(oracle.board_of(position, cols=cols), k, player=mark)
    assert result == WORDS[max(truth.values())] == WORDS[truth[cols * row + col]], (position, mark)


@pytest.mark.parametrize("cols, count", [(3, 4520), pytest.param(4, 79563, marks=pytest.mark.slow)])
def test_every_position_agrees_with_brute_force(cols, count):
    values, level, seen = brute_force(3, cols, 3), {" " * 3 * cols}, 0
    for mark in "XO" * 6:
        for position in level:
            assert_solved(values, position, cols, 3, mark)
        seen += len(level)
        children = {p[:i] + mark + p[i + 1 :] for p in level for i in values(p, mark)}
        level = {p for p in children if not ttt.game_result(oracle.board_of(p, cols=cols), 3)}
    assert seen == count


@pytest.mark.parametrize(
    "rows, cols, k", [(4, 4, 3), (4, 4, 4), (5, 4, 4), (5, 5, 4), (3, 6, 4), (6, 6, 5), (2, 5, 2)]
)
def test_samples_of_larger_boards_agree_with_brute_force(rows, cols, k):
    chance, values = random.Random(0), brute_force(rows, cols, k)
    for _ in range(25):
        board, mark = ttt.new_board(rows, cols), chance.choice("XO")
        while len(free := ttt.empty_cells(board)) > 8:
            children = (after(board, move, mark) for move in chance.sample(free, len(free)))
            board = next(
                (child for child in children if not ttt.check_winner(child, mark, k)), None
            )
            if board is None:
                break
            mark = OTHER[mark]
        else:
            assert_solved(values, "".join(map("".join, board)), cols, k, mark)


@pytest.mark.parametrize(
    "rows, cols, k, result",
    [
        *[(3, 4, 3, "win"), (4, 4, 3, "win"), (6, 5, 4, "win"), (6, 6, 4, "win")],
        *[
            (4, 4, 4, "draw"),
            (5, 4, 4, "draw"),
            (5, 5, 4, "draw"),
            (6, 6, 5, "draw"),
            pytest.param(7, 4, 4, "draw", marks=pytest.mark.slow),
        ],
    ],
)
def test_known_results(rows, cols, k, result):
    assert ttt.solve(ttt.new_board(rows, cols), k, seconds=600).result == result


def test_a_tiny_cache_changes_no_answer(monkeypatch):
    monkeypatch.setattr(solver, "CACHE_LINES", 500)
    assert [ttt.solve(ttt.new_board(*size), 4).result for size in [(5, 4), (6, 5)]] == [
        "draw",
        "win",
    ]


def test_it_never_guesses():
    with pytest.raises(TimeoutError, match="seconds="):
        ttt.solve(ttt.new_board(15, 15), 5, seconds=0.05)
    for bad in [{"k": 0}, {"k": 4}, {"player": "x"}, {"seconds": -1}]:
        with pytest.raises(ValueError):
            ttt.solve(ttt.new_board(), **bad)


@pytest.mark.parametrize("side", [4, 9, 15])
def test_hard_wins_blocks_and_moves_legally_with_no_time_at_all(side, monkeypatch):
    monkeypatch.setattr(players, "THINKING_SECONDS", 0)
    board, hard = ttt.new_board(side, side), ttt.opponent("hard", k=4)
    assert hard(board) in ttt.empty_cells(board)
    board[0][:3] = "XXX"
    assert hard(board) == (0, 3)
    board[2][:3] = "OOO"
    assert hard(board) == (2, 3)


def test_hard_keeps_a_win_that_it_can_prove(monkeypatch):
    monkeypatch.setattr(players, "THINKING_SECONDS", 60)
    table = ttt.tournament({"a": "hard", "b": "hard"}, games=4, rows=3, cols=4)
    assert list(table.results.values()) == [(2, 0, 0), (2, 0, 0)]


def test_the_limited_search_stops_an_open_three():
    board = ttt.new_board(15, 15)
    board[7][6:9], board[0][0], board[14][14] = "XXX", "O", "O"
    assert look_ahead(board, 5, 0.05) in [(7, 5), (7, 9)]


def test_the_board_menu_and_the_stand_in():
    screen = Screen(ttt.play("easy", choose_size=True, stand_in="easy"))
    for option, squares in zip(screen.control("Board").options, [9, 16, 25, 81, 225], strict=True):
        screen.control("Board").value = option
        assert len(screen.squares) == squares
    screen.control("Let easy").click()
    assert sorted(screen.marks.replace(".", "")) == ["O", "X"]
    two = Screen(ttt.play(None, rows=5, cols=6, k=3)).click(1, 0, 8, 6, 15)
    assert "X wins" in two.text
