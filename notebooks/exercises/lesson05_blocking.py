"""Lesson 5: finding a win, and a player that wins or blocks."""

from collections import Counter
from dataclasses import replace

from tttlib import Board, Move
from tttlib.judging import Evidence, Like, Mistake, Only, Pattern, Problem, Trial, as_move, exercise

from . import oracle
from .judges import ENOUGH_MOVES, POOR_MOVE, illegal_move, one_move, poor_move
from .line_symptoms import false_line, for_the_wrong_side, missed_lines
from .oracle import free, o_to_move, open_for_both, position_in, text, winning_moves

OUR_PLAYERS = ["best_move", "opponent", "solve"]


def _urgent_for(trial: Trial) -> str:
    """The side whose winning square is the right answer."""
    marks = getattr(trial.args, "player", "OX")
    return next((mark for mark in marks if winning_moves(position_in(trial), mark)), "")


def _overlooked_wins(seen: Evidence) -> Mistake | None:
    if not seen.all_failures(lambda t: t.flaw is POOR_MOVE):
        return None
    needed = {trial.expected[0] for trial in seen.failures if len(trial.expected) == 1}
    if len(needed) == 1 and seen.all_failures(lambda t: needed <= set(t.expected)):
        return Mistake(None, f"It goes wrong only when {needed.pop()} is a right square.")
    overlooked = []
    for trial in seen.failures:
        mark = _urgent_for(trial)
        children = oracle.moves(position_in(trial), mark).values()
        overlooked.append([line for child in children for line in oracle.lines_of(child, mark)])
    return missed_lines(overlooked)


def _invented_wins(seen: Evidence) -> Mistake | None:
    invented = []
    for trial in seen.failures:
        children = oracle.moves(position_in(trial), trial.args.player)
        if (move := as_move(trial.value)) in children:
            invented.append((trial, children[move]))
    mistake = false_line(invented) if len(invented) > ENOUGH_MOVES else None
    return mistake if mistake and len(mistake.marked) == 3 else None


def _with_piled_marks(board: Board, player: str) -> list[Move]:
    for row, col in free(text(board)):
        board[row][col] = player
        if oracle.result(text(board)) == player:
            return [(row, col)]
    return []


def _why_winning(trial: Trial) -> str:
    return f"{trial.args.player} wins at"


def _no_winning_move(trial: Trial) -> Problem:
    if not trial.expected:
        return Problem("returned {value} here, but {args.player} has no win, so it is `None`.")
    illegal = None if trial.value is None else illegal_move(trial)
    return illegal or poor_move(trial, _why_winning)


@exercise(
    replace(one_move(_why_winning), complain=_no_winning_move),
    cases=open_for_both,
    borrows=["ai_smart_move", *OUR_PLAYERS],
    wrong=[
        Like("never_true", "It finds no win anywhere.", lambda *_: [], is_vague=True),
        *for_the_wrong_side(lambda board, player: find_winning_move(board, player)),
        Like("marks_pile_up", "It answers as if its trial marks stayed.", _with_piled_marks),
        Pattern(_overlooked_wins),
        Pattern(_invented_wins),
        Like(
            "always_moves",
            "When no square wins, it has to return `None`.",
            lambda board, player: find_winning_move(board, player) or free(text(board)),
        ),
    ],
)
def find_winning_move(board: Board, player: str) -> list[Move]:
    return winning_moves(text(board), player)


def _ignored_threats(seen: Evidence) -> Mistake | None:
    missed, asked = (Counter(map(_urgent_for, each)) for each in (seen.failures, seen.trials))
    # Even a random move is right some of the time.
    ignored = "".join(mark for mark in "OX" if missed[mark] > asked[mark] / 3)
    if not ignored or len(ignored) < len(missed):
        return None
    wins, blocks = (f"{missed[mark]:,} of {asked[mark]:,}" for mark in "OX")
    name = {"X": "never_blocks", "O": "never_wins", "OX": "ignores_threats"}[ignored]
    return Mistake(name, f"It misses {wins} wins, and {blocks} blocks.", is_vague=True)


def why_smart(trial: Trial) -> str:
    return "O wins at" if _urgent_for(trial) == "O" else "O has to block X at"


@exercise(
    one_move(why_smart),
    cases=o_to_move,
    borrows=OUR_PLAYERS,
    wrong=[
        Only(
            "blocks_before_winning",
            "Whenever it misses a win, it blocks instead. It plays O, and O's win comes first.",
            lambda t: as_move(t.value) in winning_moves(position_in(t), "X"),
        ),
        Pattern(_overlooked_wins),
        Pattern(_ignored_threats),
    ],
)
def ai_smart_move(board: Board) -> list[Move]:
    return find_winning_move(board, "O") or find_winning_move(board, "X") or free(text(board))
