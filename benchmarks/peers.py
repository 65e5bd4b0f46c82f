"""easyAI and OpenSpiel, each set up as well as we know how."""

import math
import random
import runpy
import time
from collections.abc import Callable
from importlib.metadata import distribution
from types import SimpleNamespace

import tttlib as ttt
from tttlib.game.rules import lines


def easyai_solver(rows: int, cols: int, k: int) -> Callable[[], object]:
    """Negamax with its table, on bitboards with undo, the best-placed squares first."""
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    masks = [sum(1 << cols * r + c for r, c in line) for line in lines(rows, cols, k)]
    through = {1 << i: [m for m in masks if m >> i & 1] for i in range(rows * cols)}
    order = sorted(through, key=lambda square: -len(through[square]))

    class Game(TwoPlayerGame):
        def __init__(self) -> None:
            self.players, self.current_player = [None, None], 1
            self.mine = self.theirs = 0
            self.lost = False

        def possible_moves(self) -> list[int]:
            taken = self.mine | self.theirs
            return [square for square in order if not square & taken]

        def make_move(self, square: int) -> None:
            self.mine, self.theirs = self.theirs, self.mine | square
            self.lost = any(mask & self.theirs == mask for mask in through[square])

        def unmake_move(self, square: int) -> None:
            self.mine, self.theirs, self.lost = self.theirs ^ square, self.mine, False

        def is_over(self) -> bool:
            return self.lost or (self.mine | self.theirs).bit_count() == len(order)

        def scoring(self) -> int:
            return -100 * self.lost

        def ttentry(self) -> tuple[int, int]:
            return self.mine, self.theirs

    return lambda: Negamax(rows * cols, win_score=100, tt=TranspositionTable())(Game())


def openspiel_solver(rows: int, cols: int, k: int) -> Callable[[], object]:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game("mnk", {"m": cols, "n": rows, "k": k})
    return lambda: alpha_beta_search(game, maximum_depth=rows * cols)


def openspiel_mcts(side: int, k: int, seconds: float, times: list[float]) -> ttt.Player:
    """The C++ MCTS bot with its solver on, stopped by the clock alone."""
    import pyspiel

    game = pyspiel.load_game("mnk", {"m": side, "n": side, "k": k})

    def player(board: ttt.Board) -> ttt.Move:
        marks = [mark for row in board for mark in row]
        own, other = ([i for i, held in enumerate(marks) if held == mark] for mark in "OX")
        first, second = (own, other) if len(own) == len(other) else (other, own)
        state = game.new_initial_state()
        for turn in range(len(own) + len(other)):
            state.apply_action((first, second)[turn % 2][turn // 2])
        seed = random.getrandbits(30)
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        uct = pyspiel.ChildSelectionPolicy.UCT
        bot = pyspiel.MCTSBot(
            game, rollouts, math.sqrt(2), 10**9, 2000, True, seed, False, uct, seconds
        )
        start = time.perf_counter()
        action = bot.step(state)
        times.append(time.perf_counter() - start)
        return divmod(action, side)

    return player


def openspiel_connect_four(seconds: float) -> Callable[[list[int]], int]:
    """The same bot. A Connect Four peer maps the columns played so far to its own."""
    import pyspiel

    game = pyspiel.load_game("connect_four")

    def player(columns: list[int]) -> int:
        state, seed = game.new_initial_state(), random.getrandbits(30)
        for col in columns:
            state.apply_action(col)
        rollouts, uct = pyspiel.RandomRolloutEvaluator(1, seed), pyspiel.ChildSelectionPolicy.UCT
        settings = math.sqrt(2), 10**9, 2000, True, seed, False, uct, seconds
        return pyspiel.MCTSBot(game, rollouts, *settings).step(state)

    return player


def kaggle_negamax(_: float) -> Callable[[list[int]], int]:
    """It searches four moves deep, whatever the time. Only its own file is run."""
    file = distribution("kaggle-environments").locate_file(
        "kaggle_environments/envs/connectx/connectx.py"
    )
    agent = runpy.run_path(str(file))["negamax_agent"]

    def player(columns: list[int]) -> int:
        board = [0] * 42
        for turn, col in enumerate(columns):
            board[7 * (5 - columns[:turn].count(col)) + col] = 1 + turn % 2
        seen = SimpleNamespace(board=board, mark=1 + len(columns) % 2)
        return agent(seen, SimpleNamespace(rows=6, columns=7, inarow=4))

    return player
