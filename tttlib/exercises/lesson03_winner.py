"""Lesson 3: who has won, and whether the game is over."""

from tttlib.checker.exercise import Evidence, Exercise, Like, Only, exercise
from tttlib.checker.trial import Mistake, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.kinds import ANSWER_BECAUSE, Truth
from tttlib.exercises.line_symptoms import (
    false_line,
    for_the_wrong_side,
    missed_lines,
    owned,
    winning_lines,
)
from tttlib.exercises.oracle import every_position, lines_of, text
from tttlib.game.rules import Board

BLANK_LINE = "Three empty squares are equal too, but they are no win."
HIDDEN_BY_A_BLANK_LINE = Only(
    "blank_line",
    f"It misses a win only when another line is empty. {BLANK_LINE}",
    lambda t: lines_of(t.position, " ") and winning_lines(t) and t.value != t.expected,
)


def _missed_lines(seen: Evidence) -> Mistake | None:
    """Some lines are never seen."""
    overlooked = [winning_lines(t) if t.expected else [] for t in seen.failures]
    found = [winning_lines(t) for t in seen.trials if t.expected and not t.problem]
    return None if overlooked[0] in found else missed_lines(overlooked)


def _invented_wins(seen: Evidence) -> Mistake | None:
    invented = [trial for trial in seen.failures if trial.value]
    if not invented:
        return None
    if seen.always(lambda t: t.value or not lines_of(t.position, " ")):
        if all(lines_of(t.position, " ") or oracle.result(t.position) for t in invented):
            advice = f"It says `True` whenever a line is empty. {BLANK_LINE}"
            return Mistake("blank_line", advice, invented[0])
    if mistake := false_line([(trial, trial.position) for trial in invented]):
        squares = set(mistake.marked)
        if seen.always(lambda t: t.value or not squares <= owned(t.position, t.args.player)):
            return mistake
    if len(invented) > 100 and invented[0].position.count(invented[0].args.player) < 3:
        advice = "It says `True` for a player who does not even have three marks."
        return Mistake("too_few_marks", advice, invented[0], is_vague=True)
    return None


@exercise(
    Truth,
    cases=lambda: ((position, mark) for position in oracle.boards() for mark in "XO"),
    scope=every_position.__doc__,
    truth=lambda t: f"{t.args.player} {'has' if t.expected else 'does not have'} three in a row",
    borrows=["game_result"],
    wrong=[
        *for_the_wrong_side(lambda board, player: check_winner(board, player)),
        _invented_wins,
        _missed_lines,
        HIDDEN_BY_A_BLANK_LINE,
    ],
)
def check_winner(board: Board, player: str) -> bool:
    return oracle.result(text(board)) == player


@exercise(
    Truth,
    cases=every_position,
    truth=lambda t: "no square is empty" if t.expected else "a square is still empty",
    wrong=[
        Like(None, "Its answer depends on the first square alone.", lambda b: b[0][0] != " "),
        Like(None, "Its answer depends on the top row alone.", lambda b: " " not in b[0]),
        Like(None, "Its answer depends on the last row alone.", lambda b: " " not in b[2]),
        Like(None, "Its answer depends on the last square alone.", lambda b: b[2][2] != " "),
    ],
)
def is_full(board: Board) -> bool:
    return " " not in text(board)


class GameResult(Exercise):
    def problem(self, trial: Trial) -> Problem:
        truths = {None: "the game is not over", "draw": "it is a draw"}
        truth = truths.get(trial.expected, f"{trial.expected} has won")
        return Problem(ANSWER_BECAUSE, truth=truth, right=repr(trial.expected).replace("'", '"'))


def _odd_answers(seen: Evidence) -> Mistake | None:
    odd = next((t for t in seen.failures if t.value not in ("X", "O", "draw", None)), None)
    advice = 'The only answers are `"X"`, `"O"`, `"draw"` and `None`.'
    if odd and odd.value == "None":
        advice = "That is text. The value `None` is written without quotes."
    return Mistake("wrong_type", advice, odd) if odd else None


def _blind_to(mark: str) -> Like:
    def program(board: Board) -> str | None:
        result = game_result(board)
        return result if result != mark else "draw" if is_full(board) else None

    return Like("one_mark_only", f"It misses every win of {mark}, and nothing else.", program)


@exercise(
    GameResult,
    cases=every_position,
    wrong=[
        Only(
            "blank_line",
            f"It goes wrong only when a line is empty. {BLANK_LINE}",
            lambda t: t.value == " " and lines_of(t.position, " "),
        ),
        _odd_answers,
        Like(
            "draw_before_win",
            "It goes wrong only when the last square wins. That is no draw.",
            lambda board: "draw" if is_full(board) else game_result(board),
        ),
        Like(
            "early_draw",
            "A board without a winner is a draw only once it is full.",
            lambda board: game_result(board) or "draw",
        ),
        Like(
            "no_draw_case",
            "It is wrong only on full boards that nobody has won.",
            lambda board: None if game_result(board) == "draw" else game_result(board),
        ),
        *map(_blind_to, "XO"),
        _missed_lines,
        HIDDEN_BY_A_BLANK_LINE,
    ],
)
def game_result(board: Board) -> str | None:
    return oracle.result(text(board))
