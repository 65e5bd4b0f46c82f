"""Against plain references: a search proves nothing false, and a player's move is legal."""

import functools
import itertools
import random
import time

import pytest
from maze import Maze

import tttlib as ttt
from tttlib.ai.search import SIGNS, LimitedSearch
from tttlib.game.rules import OTHER, seen_by


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time passes only when it is read, so searches are cut off at the same place everywhere."""
    readings = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: next(readings) / 100)


class MisleadingMaze(Maze):
    def estimate(self, board):
        return board * 7 % 5 - 2


@pytest.mark.parametrize("has_circles", [False, True])
def test_a_search_that_is_cut_off_proves_nothing_false(has_circles):
    seen = set()
    for seed in range(12):
        game = MisleadingMaze(seed, has_circles)
        worth = {at: SIGNS[mark] for mark in "XO" for at in game.moves_to_win(mark)}
        for (at, exits), seconds in itertools.product(enumerate(game.exits), [0, 0.1, 0.4, 2]):
            moves, value, is_proved = LimitedSearch(game, seconds).choose(at, game.sides[at])
            assert moves and set(moves) <= set(game.moves(at))
            seen.add(is_proved)
            if is_proved:
                sign = SIGNS[game.sides[at]] * ((value > 0) - (value < 0))
                assert {worth.get(exits[move], 0) for move in moves} == {worth.get(at, 0)} == {sign}
    assert seen == {True, False}


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_levels_play_legally_with_extra_turns_and_circles(level):
    for seed in range(6):
        game = MisleadingMaze(seed, has_circles=seed % 2 == 1)
        player = ttt.opponent(level, game=game)
        assert all(player(at) in game.moves(at) for at in range(len(game.exits)))


class Paths(ttt.Game):
    """A move names the next position, which begins with its side. The game never ends."""

    def __init__(self, exits, estimates):
        super().__init__()
        self.exits, self.estimates = exits, estimates

    def start(self):
        return "O start"

    def to_move(self, board):
        return board[0]

    def moves(self, board):
        return self.exits.get(board, [board])

    def after(self, board, move, mark):
        return move

    def result(self, board):
        return None

    def estimate(self, board):
        return self.estimates.get(board, 0)


def test_an_extra_move_costs_no_depth():
    exits = {"O start": ["X small", "O again"], "O again": ["X large"]}
    game = Paths(exits, {"X small": 1, "X large": 2})
    three_positions = LimitedSearch(game, seconds=0.035)
    assert three_positions.choose(game.start(), "O").moves == ["O again"]


def test_of_equal_estimates_it_leaves_the_other_side_the_least_choice():
    exits = {"O start": ["X wide", "X narrow"], "X wide": ["O a", "O b"], "X narrow": ["O a"]}
    game = Paths(exits, {})
    assert LimitedSearch(game, 100).choose(game.start(), "O", most_moves=1).moves == ["X narrow"]


def positions(game, seed):
    """Those of one random game, as the side to move sees them."""
    chance, board, mark = random.Random(seed), game.start(), "X"
    while not game.result(board):
        yield seen_by(board, mark)
        board, mark = game.after(board, chance.choice(game.moves(board)), mark), OTHER[mark]


@pytest.mark.parametrize(
    "game", [ttt.CONNECT_FOUR, ttt.Game(1, 6, 2), ttt.Game(3, 4, 3), ttt.Game(4, 4, 4)]
)
def test_solve_agrees_with_plain_minimax_near_the_end(game):
    @functools.cache
    def worth(rows):
        board = list(map(list, rows))
        if result := game.result(board):
            return SIGNS[result]
        return max(worth_of(board, move) for move in game.moves(board))

    def worth_of(board, move):
        return -worth(tuple(map(tuple, seen_by(game.after(board, move, "O"), "X"))))

    boards = (board for seed in itertools.count() for board in positions(game, seed))
    late = (board for board in boards if len(ttt.empty_cells(board)) <= 6)
    for board in itertools.islice(late, 30):
        result, move = ttt.solve(board, player="O", game=game, seconds=1000)
        best = max(worth_of(board, each) for each in game.moves(board))
        assert {"win": 1, "draw": 0, "loss": -1}[result] == worth_of(board, move) == best


@pytest.mark.parametrize("game", [ttt.CONNECT_FOUR, ttt.Game(2, 7, 3), ttt.Game(6, 6, 5)])
def test_a_player_that_runs_out_of_time_still_moves_legally(game):
    players = [ttt.opponent(level, game=game) for level in ("easy", "medium", "hard")]
    players += ttt.LADDER.values() if game is ttt.CONNECT_FOUR else []
    for board in itertools.chain(positions(game, 0), positions(game, 1)):
        assert all(player(board) in game.moves(board) for player in players)


def test_a_floating_piece_is_refused():
    board = ttt.parse_board("XO....." + "/......." * 5)
    for ask in (ttt.LADDER["champion"], functools.partial(ttt.solve, game=ttt.CONNECT_FOUR)):
        with pytest.raises(ValueError, match="floats"):
            ask(board)
