"""Lesson 8: forks, safe moves and exact odds."""

from functools import cache
from statistics import fmean

from tttlib import Board, Move
from tttlib.judging import Evidence, Like, Mistake, Only, Pattern, Trial, exercise

from . import oracle
from .judges import NUMBER, SQUARES_IN_ANY_ORDER, as_squares
from .lesson06_minimax import base_case
from .oracle import RIVAL, every_turn, open_for_both, position_in, text, winning_moves

FINISHED = base_case("In a finished game the chance is 1 if X has won, else 0.")


def _with_threats(board: Board, player: str, threats: int) -> list[Move]:
    return [
        move
        for move, child in oracle.moves(text(board), player).items()
        if not oracle.result(child) and len(winning_moves(child, player)) >= threats
    ]


def _adds_only_wins(trial: Trial) -> bool:
    listed = set(as_squares(trial.value) or ())
    wins = set(winning_moves(position_in(trial), trial.args.player))
    return bool(listed & wins) and listed - wins == set(trial.expected)


@exercise(
    SQUARES_IN_ANY_ORDER,
    cases=open_for_both,
    wrong=[
        Like(
            "one_threat",
            "It lists every move that makes a threat. A fork makes two.",
            lambda board, player: _with_threats(board, player, 1),
        ),
        Only("win_is_no_fork", "It also lists moves that win at once.", _adds_only_wins),
    ],
)
def find_forks(board: Board, player: str) -> list[Move]:
    return _with_threats(board, player, 2)


def _scoring(position: str, player: str, least: int) -> list[Move]:
    scores, sign = oracle.move_scores(position, player), 1 if player == "O" else -1
    return [move for move, score in scores.items() if sign * score >= least]


def _moves_twice_running(turn: tuple[Board, str]) -> bool:
    board, mark = turn
    return text(board).count(mark) > text(board).count(RIVAL[mark])


def _real_turns_first() -> list[tuple[Board, str]]:
    """all 4,520 unfinished positions, for X and for O"""
    return sorted(open_for_both(), key=_moves_twice_running)  # that makes a puzzling example


@exercise(
    SQUARES_IN_ANY_ORDER,
    cases=_real_turns_first,
    wrong=[
        Only(
            "draw_not_safe",
            "It leaves out the moves that draw. They are safe too.",
            lambda t: as_squares(t.value) == _scoring(position_in(t), t.args.player, 1),
        ),
    ],
)
def safe_moves(board: Board, player: str) -> list[Move]:
    return _scoring(text(board), player, 0)


@cache
def chance(position: str, mark: str, x_is_expert: bool) -> float:
    """X's chance to win against random moves, with this mark to move."""
    if ending := oracle.result(position):
        return 1.0 if ending == "X" else 0.0
    children = oracle.moves(position, mark)
    chances = {move: chance(children[move], RIVAL[mark], x_is_expert) for move in children}
    if mark == "X" and x_is_expert:
        return max(chances[move] for move in _scoring(position, "X", 0) or children)
    return fmean(chances.values())


@exercise(NUMBER, cases=every_turn, searches=True, wrong=[FINISHED])
def win_chance(board: Board, player: str) -> float:
    return chance(text(board), player, x_is_expert=False)


def _no_safe_move(seen: Evidence) -> Mistake | None:
    first = seen.failures[0]
    if first.fault and first.fault.error_type is not ValueError:  # `max([])` raises that one
        return None
    if first.args.player == "X" and not oracle.result(position_in(first)):
        if not safe_moves(first.args.board, "X"):
            return Mistake("no_safe_move", "X has no safe move here, so it picks among all.", first)
    return None


def _expert_once(board: Board, player: str) -> float:
    """It answers as if X plays at random after this move. The expert chooses at each turn."""
    if player == "O" or oracle.result(text(board)):
        return win_chance(board, player)
    children = oracle.moves(text(board), "X")
    return max(chance(children[move], "O", False) for move in safe_moves(board, "X") or children)


def _the_rule_here(seen: Evidence) -> Mistake | None:
    rules = {
        "X": "At X's turn it is the highest chance among X's safe moves.",
        "O": "At O's turn it is the average of the chances after all O's moves.",
    }
    first = seen.failures[0]
    return None if first.value is None else Mistake(None, rules[first.args.player])


@exercise(
    NUMBER,
    cases=every_turn,
    searches=True,
    wrong=[FINISHED, Pattern(_no_safe_move), _expert_once, Pattern(_the_rule_here)],
)
def best_chance(board: Board, player: str) -> float:
    return chance(text(board), player, x_is_expert=True)
