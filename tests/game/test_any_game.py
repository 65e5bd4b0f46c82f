"""Games that are not X and O on a grid in strict turns, and games with a faulty rule."""

import functools
import operator

import numpy as np
import pytest
from maze import Maze

import tttlib as ttt
from tttlib.ai.search import Search, outlook

NIM = ttt.load_game("nim")
OTHER = {"X": "O", "O": "X"}


@pytest.mark.parametrize("has_circles", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_solve_and_the_outlooks_agree_with_the_definition(seed, has_circles):
    game = Maze(seed, has_circles)
    won = {mark: game.moves_to_win(mark) for mark in "XO"}

    def worth(at, mark):
        return "win" if at in won[mark] else "loss" if at in won[OTHER[mark]] else "draw"

    search = Search(game, 60)
    for at, exits in enumerate(game.exits):
        mark, (result, move) = game.sides[at], ttt.solve(at, game=game)
        assert result == worth(at, mark) == worth(exits[move], mark)
        for move, value in search.move_values(at, mark).items():
            moves = (won["X"] | won["O"]).get(exits[move])
            length = "" if moves is None else f" in {moves + 1}"
            assert outlook(value) == worth(exits[move], mark) + length


def test_nim_is_won_where_its_theory_says():
    for heaps in [(a, b, c) for a in range(4) for b in range(5) for c in range(1, 6)]:
        is_won = functools.reduce(operator.xor, heaps) != 0
        assert ttt.solve((heaps, "O"), game=NIM).result == ("win" if is_won else "loss")


class Count(ttt.Game):
    """Add one or two. Whoever reaches the goal wins."""

    def __init__(self, goal):
        self.goal = goal

    def start(self):
        return 0, "X"

    def to_move(self, board):
        return board[1]

    def moves(self, board):
        return [step for step in (1, 2) if board[0] + step <= self.goal]

    def after(self, board, move, mark):
        return board[0] + move, OTHER[mark]

    def result(self, board):
        return OTHER[board[1]] if board[0] == self.goal else None


@pytest.mark.parametrize("goal", [14, 15, 1000, 1002])
def test_a_long_game_is_not_called_a_draw(goal):
    expected = ("win", goal % 3) if goal % 3 else ("loss", 1)
    assert ttt.solve((0, "X"), game=Count(goal))[0] == expected[0]
    assert goal % 3 == 0 or ttt.solve((0, "X"), game=Count(goal)) == expected


def test_what_is_not_proved_is_not_reported():
    kalah = ttt.load_game("kalah")
    with pytest.raises(TimeoutError):
        ttt.solve(kalah.start(), game=kalah, seconds=0.2)


@pytest.mark.parametrize("name", ["nim", "othello", "kalah"])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_levels_make_only_legal_moves(name, level, monkeypatch):
    monkeypatch.setattr(ttt.ai.players, "THINKING_SECONDS", 0.003)
    game = ttt.load_game(name)
    board, player = game.start(), ttt.opponent(level, game=game)
    while not game.result(board):
        assert (move := player(board)) in game.moves(board)
        board = game.after(board, move, game.to_move(board))
    with pytest.raises(ValueError, match="over"):
        player(board)


def test_easy_plays_only_what_its_own_mark_may():
    def beside_ones_own(board, row, col, player):
        return player in board[row] and ttt.make_move(board, row, col, player)

    easy = ttt.opponent("easy", game=ttt.Game(make_move=beside_ones_own))
    assert {easy(ttt.parse_board("X../.../..O")) for _ in range(40)} == {(2, 0), (2, 1)}


def nim_with(**rules):
    return type("Faulty", (type(NIM),), rules)()


FAULTS = [
    ({"to_move": lambda self, board: 0}, "`to_move` gave 0"),
    ({"to_move": ttt.Game.to_move}, "needs `to_move`"),
    ({"moves": lambda self, board: None}, "`moves` gave None"),
    ({"moves": lambda self, board: [[0, 1]]}, "`moves` gave"),
    ({"moves": lambda self, board: [None]}, "None is no move"),
    ({"moves": lambda self, board: board[5]}, "`moves` crashed"),
    ({"moves": ttt.Game.moves}, "`moves`"),
    ({"result": lambda self, board: None}, "`result` says that the game goes on"),
    ({"result": lambda self, board: 1}, "`result` gave 1"),
    ({"result": ttt.Game.result}, "needs a `result` of its own"),
    ({"after": lambda self, board, move, mark: None}, "`after` gave None"),
    ({"after": lambda self, board, move, mark: ({0: 1}, "O")}, "`after` have to"),
    ({"start": lambda self: 1 / 0}, "`start` crashed"),
    ({"estimate": lambda self, board: "good"}, "`estimate` gave"),
]


@pytest.mark.parametrize("rules, said", FAULTS)
def test_a_faulty_rule_is_named(rules, said):
    with pytest.raises(ValueError, match=said):
        ttt.solve(NIM.start(), game=nim_with(**rules))


def test_sides_with_different_goals_have_to_keep_the_turn():
    class OrderAndChaos(ttt.Game):
        def result(self, board):
            return {"draw": "O"}.get(usual := super().result(board), usual and "X")

    class WithTurn(OrderAndChaos):
        def to_move(self, board):
            return super().to_move(board)

    with pytest.raises(ValueError, match="`result` treats X and O differently"):
        ttt.opponent("hard", game=OrderAndChaos())
    hard = ttt.opponent("hard", game=WithTurn())
    assert hard(ttt.parse_board("XX./OO./...")) == (0, 2)


@pytest.mark.parametrize(
    "call",
    [
        lambda board: ttt.CONNECT_FOUR.after(board, (0, 3), "X"),
        lambda board: ttt.CONNECT_FOUR.after(board, 3, "X"),
        lambda board: ttt.Game().after(ttt.parse_board("X../.../..."), (0, 0), "O"),
        lambda board: ttt.solve(NIM.start(), player="O", game=NIM),
        lambda board: ttt.solve(np.array(board), game=ttt.CONNECT_FOUR),
        lambda board: ttt.load_game("chess"),
        *(lambda board, p=player: p([["X"] * 7] * 6) for player in ttt.LADDER.values()),
        *(lambda board, p=player: p(ttt.new_board()) for player in ttt.LADDER.values()),
    ],
)
def test_a_faulty_move_or_position_is_a_value_error(call):
    with pytest.raises(ValueError):
        call(ttt.CONNECT_FOUR.start())


def test_a_position_without_moves_is_a_draw():
    stuck = type("Stuck", (ttt.Game,), {"moves": lambda self, board: []})()
    with pytest.raises(ValueError, match="it is a draw"):
        ttt.solve(stuck.start(), game=stuck)
