"""Lesson 14: the search, and the player. Its strength is left to the ladder."""

import inspect
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import tttlib as ttt
from tttlib import Board, Move
from tttlib.judging import (
    Case,
    Examiner,
    Mistake,
    Only,
    Problem,
    Trial,
    as_move,
    as_number,
    exercise,
)

from .judges import NUMBER, WRONG_NUMBER, Function, one_move
from .lesson14_connect_four import (
    BLOCKS,
    DRAW,
    LOOK_FURTHER,
    NO_WINNER,
    WINS,
    after,
    legal_drops,
    played,
    wins_at_once,
)
from .lesson14_evaluation import WIN, exchanged
from .oracle import position_in, text

HARDLY_ANY_TIME, SHORT_TIME = 0.001, 0.1  # a league gives at least the second
SLACK = 0.02  # less than half of what a league's bank has for each move
FEW_SQUARES = 11  # with so few, the exact result is quickly found
WIN_OR_BLOCK = "304010 262324 6552646 06040425"
OPENINGS = "3 33 332 333 3333"
FULL_COLUMNS = "00202000 51511016116 2226222 33233233 34440144045 5256553515 66360666"
BY_FIRST_MARK = "lambda board, player: str(board).find(player)"
IN_QUARTERS = "lambda board, player: str(board).rfind(player) / 4"
RATINGS = {
    "ttt.Game()": BY_FIRST_MARK,
    "ttt.CONNECT_FOUR": BY_FIRST_MARK,
    'ttt.load_game("kalah")': "lambda board, player: board[0][13] - board[0][6]",
}
OPEN = -math.inf, math.inf


class Code(str):
    """An argument that a learner can paste."""

    def __repr__(self) -> str:
        return str(self)


@cache
def _value_of(code: str) -> Any:
    return eval(code, {"ttt": ttt, "math": math})


def _with_values(function: Function, *args: Any) -> Any:
    return function(*(_value_of(each) if isinstance(each, Code) else each for each in args))


def _random_turns(game: ttt.Game, chance: random.Random) -> Iterator[tuple[Any, str]]:
    board = game.start()
    player = game.to_move(board) if game.keeps_turn else chance.choice("XO")
    while True:
        yield board, player
        if game.result(board):
            return
        board, player = game.take_move(board, chance.choice(game.moves(board)), player)


def _searches() -> Iterator[tuple[Any, ...]]:
    """random games of Tic Tac Toe, Connect Four and Kalah, up to three moves deep"""
    chance, wide = random.Random(0), (Code("-math.inf"), Code("math.inf"))
    for moves_left in range(4):
        for game, rate in RATINGS.items():
            for _ in range(8 if game == "ttt.Game()" else 1):
                for board, player in _random_turns(_value_of(game), chance):
                    search = Code(game), board, player, moves_left
                    yield *search, *wide, Code(rate)
                    alpha = chance.randint(-5, 30)
                    yield *search, alpha, alpha + chance.randint(1, 30), Code(rate)
                    if rate == BY_FIRST_MARK and moves_left < 2:  # the same call, rated otherwise
                        yield *search, *wide, Code(IN_QUARTERS)
    for board in map(played, WINS.split()[5:8]):  # some moves win sooner than others
        for turn in [(board, "O"), (exchanged(board), "X")]:
            yield Code("ttt.CONNECT_FOUR"), *turn, 4, *wide, Code(BY_FIRST_MARK)


def _in_its_window(examiner: Examiner, case: Case) -> Trial:
    trial, alpha, beta = examiner.call(case), case.args.alpha, case.args.beta
    number = as_number(trial.value)
    if trial.flaw is WRONG_NUMBER and number is not None and not isinstance(alpha, Code):
        if max(number, case.value) <= alpha or min(number, case.value) >= beta:
            trial.problem = None
    return trial


def _cuts_too_little(examiner: Examiner) -> Mistake | None:
    """Where all moves are equal, every order of them is the best one."""
    rated: list[Board] = []

    def rate(board: Board, player: str) -> int:
        if text(board).count(" ") == 42 - 4:  # earlier ones may be rated to sort the moves
            rated.append(board)
        return 0

    for player in "OX":
        rated.clear()
        search = played(""), player, 4
        examiner.guard.call(examiner.function, [ttt.CONNECT_FOUR, *search, *OPEN, rate], 3)
        if len(rated) > (needed := 2 * 7**2 - 1):
            written = map(Code, ["-math.inf", "math.inf", "lambda board, player: 0"])
            case = examiner.case(Code("ttt.CONNECT_FOUR"), *search, *written)
            flaw = f"is right, but rates {len(rated):,} positions here. Alpha-beta needs {needed}."
            advice = "Hand the window on to each child, and stop once `alpha >= beta`."
            return Mistake("no_saving", advice, Trial(case, problem=Problem(flaw)))
    return None


@exercise(
    replace(
        NUMBER,
        observe=_with_values,
        attempt=_in_its_window,
        afterwards=_cuts_too_little,
        seeks_the_best=True,
        steps=100_000,
    ),
    cases=_searches,
    wrong=[
        Only(
            "base_case",
            "A finished game scores `end_score(result, moves_left)`.",
            lambda trial: abs(trial.expected) >= WIN,
        ),
        Only(
            "turn_not_switched",
            "It is right where the sides take turns. In Kalah, a side can move again.",
            lambda trial: "kalah" in trial.args.game and trial.args.moves_left,
        ),
    ],
)
def look_ahead(
    game: Any, board: Any, player: str, moves_left: int, alpha: float, beta: float, rate: Function
) -> float:
    """The exact score is a right answer in any window."""
    if result := game.result(board):
        return {"O": WIN + moves_left, "draw": 0, "X": -WIN - moves_left}[result]
    if moves_left == 0:
        return rate(board, player)
    children = [game.take_move(board, move, player) for move in game.moves(board)]
    scores = [look_ahead(game, *child, moves_left - 1, alpha, beta, rate) for child in children]
    return max(scores) if player == "O" else min(scores)


def _winning_moves(board: Board) -> list[Move]:
    """Those with which O wins, whatever X does."""
    return wins_at_once(board, "O") or [
        move for move in legal_drops(board) if _wins_later(board, move, _winning_moves)
    ]


def _wins_later(board: Board, move: Move, wins: Callable[[Board], list[Move]]) -> bool:
    child = after(board, move, "O")
    replies = [after(child, reply, "X") for reply in legal_drops(child)]
    return bool(replies) and not wins_at_once(child, "X") and all(map(wins, replies))


def _league_cases() -> Iterator[tuple[Board, float]]:
    games = f"{OPENINGS} {WINS} {BLOCKS} {WIN_OR_BLOCK} {FULL_COLUMNS} {NO_WINNER[:-2]} {NO_WINNER}"
    for game in ["", *sorted(games.split(), key=len)]:
        yield played(game), HARDLY_ANY_TIME
    for game in ["", DRAW[:5], DRAW[:14], *LOOK_FURTHER.split(), NO_WINNER]:
        yield played(game), SHORT_TIME


def _in_time(examiner: Examiner, case: Case) -> Trial:
    return examiner.timed(case, SHORT_TIME + SLACK)[0]


def _without_its_rating(examiner: Examiner) -> Mistake | None:
    """A good evaluation can hide a search that never goes deeper, and a slow one its deadline."""
    names = getattr(examiner.function, "__globals__", {})
    if "my_rating" not in names:
        return None
    rating, names["my_rating"] = names["my_rating"], lambda *_: 0
    hurried, _ = examiner.timed(examiner.case(played(""), SLACK), 2 * SLACK)
    cases = [examiner.case(played(game), SHORT_TIME) for game in LOOK_FURTHER.split()]
    failures = [trial for trial in map(examiner.attempt, cases) if trial.problem]
    names["my_rating"] = rating
    if hurried.was_stopped:
        return Mistake("out_of_time", "Its deadline has to follow `seconds`.", hurried)
    advice = "For this call, `my_rating` always gave 0. The search itself has to find the win."
    return Mistake("cut_off", advice, failures[0]) if failures else None


def _remark(examiner: Examiner) -> str | None:
    *_, seconds = inspect.signature(examiner.function).parameters.values()
    if seconds.default is seconds.empty and seconds.kind is seconds.POSITIONAL_OR_KEYWORD:
        return "Only the league hands it `seconds`. For other games, give that a default value."
    _, used = examiner.timed(examiner.case(played(""), SHORT_TIME), SHORT_TIME + SLACK)
    if used < SHORT_TIME / 2:
        return f"Given {SHORT_TIME} seconds on the empty board, it used less than half."
    return None


def _why(trial: Trial) -> str:
    board = trial.args.board
    if as_move(trial.value) not in legal_drops(board):
        return "no piece can land there. It has to play"
    if wins_at_once(board, "O"):
        return "O can win at once, with"
    if wins_at_once(board, "X"):
        return "X threatens to win, and the block is"
    return "there is time to look three moves ahead, and to see that O wins with"


def _puts_off_a_win(trial: Trial) -> bool:
    board, move = trial.args.board, as_move(trial.value)
    if not move or move not in legal_drops(board):
        return False
    return _wins_later(board, move, lambda later: wins_at_once(later, "O"))


def _picks_a_full_column(trial: Trial) -> bool:
    move = as_move(trial.value)
    return move is not None and move[1] in range(7) and position_in(trial)[move[1]] != " "


@exercise(
    # Its lines are counted already, so no edit is tried.
    replace(
        one_move(_why),
        attempt=_in_time,
        afterwards=lambda examiner: _without_its_rating(examiner) or _remark(examiner),
        enough_failures=1,
        steps=0,
    ),
    cases=_league_cases,
    scope="a choice of positions. Its moves are legal and in time, up to the last square. It takes "
    "wins and blocks threats in every direction, and in 0.1 seconds it sees a win three "
    "moves ahead",
    borrows=["opponent", "LADDER", "solve"],
    wrong=[
        Only("slow_win", "Its move wins too, but later. A sooner win is better.", _puts_off_a_win),
        Only("taken_square", "That column is full.", _picks_a_full_column),
    ],
)
def league_move(board: Board, seconds: float) -> list[Move]:
    can_see_the_end = seconds >= SHORT_TIME and text(board).count(" ") <= FEW_SQUARES
    wins = _winning_moves(board) if can_see_the_end else wins_at_once(board, "O")
    # After a block that loses all the same, any move will do.
    blocks = [
        move for move in wins_at_once(board, "X") if not wins_at_once(after(board, move, "O"), "X")
    ]
    return wins or blocks or legal_drops(board)
