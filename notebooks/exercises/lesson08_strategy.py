"""Lesson 8: forks, safe moves and exact odds."""

from collections.abc import Callable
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


def _scoring(position: str, player: str, mover: str, least: int) -> list[Move]:
    children, sign = oracle.moves(position, player).items(), 1 if player == "O" else -1
    return [move for move, child in children if sign * oracle.score(child, mover) >= least]


def _moves_twice_running(turn: tuple[Board, str]) -> bool:
    board, mark = turn
    return text(board).count(mark) > text(board).count(RIVAL[mark])


def _real_turns_first() -> list[tuple[Board, str]]:
    """all 4,520 unfinished positions, for X and for O"""
    return sorted(open_for_both(), key=_moves_twice_running)  # that makes a puzzling example


def _only_for(mark: str) -> Only:
    advice = f"It is wrong only for {mark}. O wants a high score, and X a low one."
    return Only("ignores_player", advice, lambda t: t.args.player == mark, is_vague=True)


@exercise(
    SQUARES_IN_ANY_ORDER,
    cases=_real_turns_first,
    wrong=[
        Like(
            "turn_not_switched",
            "It lists the moves that would be safe if the player could move again.",
            lambda board, player: _scoring(text(board), player, player, 0),
        ),
        Only(
            "draw_not_safe",
            "It leaves out the moves that draw. They are safe too.",
            lambda t: (
                as_squares(t.value)
                == _scoring(position_in(t), t.args.player, RIVAL[t.args.player], 1)
            ),
        ),
        *map(_only_for, "XO"),
    ],
)
def safe_moves(board: Board, player: str) -> list[Move]:
    return _scoring(text(board), player, RIVAL[player], 0)


@cache
def chance(position: str, marks: str, combine: Callable[[list[float]], float] = fmean) -> float:
    """X's chance to win if the two marks take turns at random. The first is to move."""
    if ending := oracle.result(position):
        return float(ending == "X")
    children = oracle.moves(position, marks[0]).values()
    return combine([chance(child, marks[::-1], combine) for child in children])


@exercise(
    NUMBER,
    cases=every_turn,
    searches=True,
    wrong=[
        FINISHED,
        Like(
            "sum_not_average",
            "It gives the number of games that X wins. A chance is an average.",
            lambda board, player: chance(text(board), player + RIVAL[player], sum),
        ),
        Like(
            "turn_not_switched",
            "It answers as if one side made all the moves.",
            lambda board, player: chance(text(board), player * 2),
        ),
    ],
)
def win_chance(board: Board, player: str) -> float:
    return chance(text(board), player + RIVAL[player])


@cache
def expert_chance(position: str, mark: str, stays_expert: bool = True) -> float:
    if oracle.result(position) or (mark == "O" and not stays_expert):
        return chance(position, mark + RIVAL[mark])
    children = oracle.moves(position, mark)
    chances = {move: expert_chance(children[move], RIVAL[mark], stays_expert) for move in children}
    if mark == "O":
        return fmean(chances.values())
    return max(chances[move] for move in _scoring(position, "X", "O", 0) or children)


def _no_safe_move(seen: Evidence) -> Mistake | None:
    first = seen.failures[0]
    # `max([])` raises a ValueError. Any other crash is a fault of its own.
    if first.args.player == "X" and not (first.fault and first.fault.error_type is not ValueError):
        if not oracle.result(position_in(first)) and not safe_moves(first.args.board, "X"):
            return Mistake("no_safe_move", "X has no safe move here, so it picks among all.", first)
    return None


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
    wrong=[
        FINISHED,
        Pattern(_no_safe_move),
        Like(
            None,
            "It answers as if X plays at random after this move. The expert chooses at each turn.",
            lambda board, player: expert_chance(text(board), player, stays_expert=False),
        ),
        Pattern(_the_rule_here),
    ],
)
def best_chance(board: Board, player: str) -> float:
    return expert_chance(text(board), player)
