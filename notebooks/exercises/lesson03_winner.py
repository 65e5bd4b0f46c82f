"""Lesson 3: who has won, and whether the game is over."""

from tttlib import Board
from tttlib.judging import Evidence, Judge, Like, Mistake, Only, Pattern, Problem, Trial, exercise

from . import oracle
from .judges import ANSWER_BECAUSE, yes_or_no
from .line_symptoms import false_line, for_the_wrong_side, missed_lines, owned, winning_lines
from .oracle import every_position, lines_of, position_in, text

BLANK_LINE = "Three empty squares are equal too, but they are no win."
HIDDEN_BY_A_BLANK_LINE = Only(
    "blank_line",
    f"It misses a win only when another line is empty. {BLANK_LINE}",
    lambda t: lines_of(position_in(t), " ") and winning_lines(t) and t.value != t.expected,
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
    if seen.always(lambda t: t.value or not lines_of(position_in(t), " ")):
        if all(lines_of(position_in(t), " ") or oracle.result(position_in(t)) for t in invented):
            advice = f"It says `True` whenever a line is empty. {BLANK_LINE}"
            return Mistake("blank_line", advice, invented[0])
    if mistake := false_line([(trial, position_in(trial)) for trial in invented]):
        squares = set(mistake.marked)
        if seen.always(lambda t: t.value or not squares <= owned(position_in(t), t.args.player)):
            return mistake
    if len(invented) > 100 and position_in(invented[0]).count(invented[0].args.player) < 3:
        advice = "It says `True` for a player who does not even have three marks."
        return Mistake("too_few_marks", advice, invented[0], is_vague=True)
    return None


@exercise(
    yes_or_no(
        lambda t: f"{t.args.player} {'has' if t.expected else 'does not have'} three in a row"
    ),
    cases=lambda: ((board, mark) for board in every_position() for mark in "XO"),
    scope=every_position.__doc__,
    borrows=["game_result"],
    wrong=[
        *for_the_wrong_side(lambda board, player: check_winner(board, player)),
        Pattern(_invented_wins),
        Pattern(_missed_lines),
        HIDDEN_BY_A_BLANK_LINE,
    ],
)
def check_winner(board: Board, player: str) -> bool:
    return oracle.result(text(board)) == player


@exercise(
    yes_or_no(lambda t: "no square is empty" if t.expected else "a square is still empty"),
    cases=every_position,
    wrong=[
        Like(None, "Its answer depends on the first square alone.", lambda b: b[0][0] != " "),
        Like(None, "Its answer depends on the top row alone.", lambda b: " " not in b[0]),
        Like(None, "Its answer depends on the last row alone.", lambda b: " " not in b[2]),
        Like(None, "Its answer depends on the last square alone.", lambda b: b[2][2] != " "),
    ],
)
def is_full(board: Board) -> bool:
    return " " not in text(board)


def _wrong_result(trial: Trial) -> Problem:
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
    Judge(complain=_wrong_result),
    cases=every_position,
    wrong=[
        Only(
            "blank_line",
            f"It goes wrong only when a line is empty. {BLANK_LINE}",
            lambda t: t.value == " " and lines_of(position_in(t), " "),
        ),
        Pattern(_odd_answers),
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
        Pattern(_missed_lines),
        HIDDEN_BY_A_BLANK_LINE,
    ],
)
def game_result(board: Board) -> str | None:
    return oracle.result(text(board))
