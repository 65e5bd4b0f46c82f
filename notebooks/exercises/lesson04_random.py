"""Lesson 4: listing the moves, picking one by chance, and playing a whole game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from tttlib import Board, Move, Player
from tttlib.judging import Like, Mistake, Objection, Only, Problem, brief, exercise

from . import oracle
from .judges import (
    SQUARES_IN_ANY_ORDER,
    SWAPPED,
    Function,
    as_squares,
    draw_until_all_come_up,
    one_move,
    scripted,
)
from .oracle import EXCHANGE, START, board_of, every_position, free, o_to_move, text


def _of_one_row(name: str, only: int) -> Like:
    advice = f"It lists the empty squares of the {name} row alone."
    return Like(None, advice, lambda board: [m for m in empty_cells(board) if m[0] == only])


@exercise(
    SQUARES_IN_ANY_ORDER,
    cases=every_position,
    wrong=[
        Like("swapped_row_col", SWAPPED, lambda board: free(oracle.transposed(text(board)))),
        Like("never_true", "It finds no empty square anywhere.", lambda _: [], is_vague=True),
        Like(
            "inverted",
            "It lists the taken squares, not the empty ones.",
            lambda board: sorted(set(oracle.SQUARES) - set(empty_cells(board))),
        ),
        _of_one_row("top", 0),
        _of_one_row("last", 2),
        Only(
            "wrong_type",
            "It has to return a list of `(row, col)` pairs.",
            lambda t: as_squares(t.value) is None,
            is_vague=True,
        ),
    ],
)
def empty_cells(board: Board) -> list[Move]:
    return free(text(board))


@exercise(
    replace(
        one_move(lambda _: "the moves are"), attempt=draw_until_all_come_up, enough_failures=12
    ),
    cases=o_to_move,
    scope=f"{o_to_move.__doc__}, and in each of them every empty square came up",
    borrows=["opponent"],
)
def ai_move(board: Board) -> list[Move]:
    return empty_cells(board)


@dataclass
class NamedPlayer:
    """A player that an error quotes by its name."""

    name: str
    play: Player

    def __call__(self, board: Board) -> Move:
        return self.play(board)

    def __repr__(self) -> str:
        return f"<function {self.name}>"


def _one_game(function: Function, ending: Board, moves: tuple[Move, ...]) -> Problem | None:
    """Two players lead the learner's loop through given moves, and object to its first slip."""
    position, played = START, 0

    def player(mark: str, given: Board) -> Move:
        nonlocal position, played
        if played == len(moves):
            mistake = Mistake("plays_on", "Any move can end the game, X's as well as O's.")
            raise Objection("asked for another move after this game was over.", mistake)
        if mark != "XO"[played % 2]:
            mistake = Mistake("turn_not_switched", "X moves first, and then they take turns.")
            raise Objection(f"asked {mark} for move {played + 1} of this game.", mistake)
        as_o = position if mark == "O" else position.translate(EXCHANGE)
        if given not in (board_of(position), board_of(as_o)):
            advice = "A player has to get a board with this game's moves on it, and no others."
            mistake = Mistake("mark_not_placed" if played else None, advice)
            raise Objection(f"handed {mark} a wrong board for move {played + 1}.", mistake)
        position, played = oracle.moves(position, mark)[moves[played]], played + 1
        return moves[played - 1]

    x_player = NamedPlayer("x_player", partial(player, "X"))
    result = function(x_player, NamedPlayer("o_player", partial(player, "O")))
    right = oracle.result(position)
    if not played:
        return Problem("never called the players that it was given.")
    if played < len(moves):
        return Problem(f"stopped after {played} of the {len(moves)} moves of this game.")
    if isinstance(result, str) and result == right:
        return None
    flaw = f'returned {{value}} here, but the result of this game is `"{right}"`.'
    mistake = Mistake("no_return", "The result has to be returned.") if result is None else None
    return Problem(flaw, mistake, value=brief(result))


def _game_code(name: str, ending: Board, moves: tuple[Move, ...]) -> str:
    return (
        f"x_moves, o_moves = {list(moves[::2])}, {list(moves[1::2])}\n"
        "def x_player(board): return x_moves.pop(0)  # takes the next move off the list\n"
        "def o_player(board): return o_moves.pop(0)\n"
        f"{name}(x_player, o_player)"
    )


def _every_ending() -> Iterator[tuple[Board, tuple[Move, ...]]]:
    """958 games, one for each position in which a game can end"""
    games = oracle.histories().items()
    return ((board_of(end), moves) for end, moves in games if oracle.result(end))


@exercise(scripted(_one_game, _game_code), cases=_every_ending)
def play_game(x_player: Player, o_player: Player) -> str:
    position, mark = START, "X"
    while not (result := oracle.result(position)):
        move = (x_player if mark == "X" else o_player)(board_of(position))
        position, mark = oracle.moves(position, mark)[move], oracle.RIVAL[mark]
    return result
