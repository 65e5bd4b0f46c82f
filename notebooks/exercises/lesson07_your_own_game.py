"""Lesson 7: a board of buttons, and opponents of different strength."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from typing import Any
from unittest import mock

from tttlib import Board, Move, Player
from tttlib.judging import (
    Case,
    Examiner,
    Judge,
    Like,
    Mistake,
    Objection,
    Problem,
    Trial,
    as_move,
    exercise,
)

from . import oracle
from .judges import Function, draw_until_all_come_up, one_move, scripted
from .lesson04_random import NamedPlayer, empty_cells
from .lesson05_blocking import ai_smart_move, why_smart
from .lesson06_minimax import best_move, why_best
from .oracle import (
    SQUARES,
    START,
    board_of,
    code_of,
    free,
    o_to_move_late_first,
    quoted,
    text,
    written,
)

FIRST_SQUARE = "def first_square(board): return ttt.empty_cells(board)[0]"
OPPONENT = "The opponent in this test takes the first empty square."
PLAYS_ON = Mistake("plays_on", "Once the game is over, nobody may move.")
TAKEN = Mistake("taken_square", "A click on a taken square must not give anybody a move.")
# With this many draws, chance alone strays beyond the tolerance less than once in 10**11 checks.
DIAL_DRAWS, DIAL_TOLERANCE = 2000, 0.08
CORNER, CENTRE = "X        ", (1, 1)  # the only best reply to that opening
LEVELS = {"hard": best_move, "medium": ai_smart_move, "easy": empty_cells}


# Widgets made in such a function are real, but tell no browser about themselves.
unseen = mock.patch("ipywidgets.Widget.open", lambda _: None)


@cache
@unseen
def _nine_buttons() -> tuple[Any, ...]:
    import ipywidgets

    return tuple(ipywidgets.Button() for _ in range(9))


def _labels(texts: Iterable[str]) -> str:
    return "".join(text.strip()[:1] or " " for text in texts)


def _shown_by(buttons: Sequence[Any]) -> str:
    return _labels(button.description for button in buttons)


def _code(position: str) -> str:
    return f"`{written(position)}`"


def _texts_drawn(function: Function, board: Board) -> list[str]:
    for button in _nine_buttons():
        button.description = "?"
    function(board, _nine_buttons())
    return [button.description for button in _nine_buttons()]


def _our_labels(program: Function, board: Board) -> str:
    buttons = [SimpleNamespace(description="?") for _ in range(9)]  # real ones are slow
    program(board, buttons)
    return _shown_by(buttons)


def _wrong_texts(trial: Trial) -> Problem:
    if (shown := _labels(trial.value)) != trial.expected:
        flaw = "left the buttons showing {shown} here. Each `description` was `?` before."
        return Problem(flaw, shown=_code(shown))
    if "" not in trial.value:
        return Problem("gave the buttons the texts {value} here. Each has to be just a mark.")
    advice = 'A browser ignores an empty text, and keeps the old mark. Use `" "`, one space.'
    return Problem('gave a button the text `""` here.', Mistake("stale_buttons", advice))


def _draw_marks_only(board: Board, buttons: Sequence[Any]) -> None:
    for button, mark in zip(buttons, text(board), strict=True):
        button.description = mark.strip() or button.description


@exercise(
    Judge(
        accepts=lambda texts, right: texts == list(right),
        complain=_wrong_texts,
        observe=_texts_drawn,
        ask=_our_labels,
        code=lambda name, board: f"{name}({code_of(text(board))}, buttons)",
    ),
    cases=oracle.telling_first,
    wrong=[
        Like(
            "swapped_row_col",
            "Rows and columns are always exchanged.",
            lambda board, buttons: draw_board(board_of(oracle.transposed(text(board))), buttons),
        ),
        Like(
            "stale_buttons", "It never sets an empty square, so old marks stay.", _draw_marks_only
        ),
    ],
)
def draw_board(board: Board, buttons: Sequence[Any]) -> None:
    for button, mark in zip(buttons, text(board), strict=True):
        button.description = mark


def _first_square(board: Board) -> Move:
    if oracle.result(text(board).ljust(9)):
        raise Objection("asked the opponent for a move when the game was over.", PLAYS_ON)
    return SQUARES[text(board).ljust(9).index(" ")]


def _after_click(position: str, square: Move) -> str:
    board = board_of(position)
    take_turn(board, *square, _first_square)
    return text(board)


def _mistake_in(position: str, square: Move) -> Mistake | None:
    """What it is to change anything on this click."""
    return PLAYS_ON if oracle.result(position) else None if square in free(position) else TAKEN


def _one_turn(function: Function, board: Board, row: int, col: int) -> Problem | None:
    before, asked_in = text(board), []

    def opponent(given: Board) -> Move:
        asked_in.append(text(given))
        return _first_square(given)

    function(board, row, col, NamedPlayer("opponent", opponent))
    if len(asked_in) > 1:
        return Problem("asked the opponent more than once, though its answer may change.")
    if board == board_of(right := _after_click(before, (row, col))):
        if asked_in and right == before:
            return Problem("asked the opponent for a move, though the square is taken.", TAKEN)
        if not asked_in and right.count("O") > before.count("O"):
            return Problem("made a move for O without asking the opponent.")
        return None
    flaw = "left {left} after a click on ({args.row}, {args.col}) here, but should leave {right}."
    mistake = _mistake_in(before, (row, col))
    return Problem(f"{flaw} {OPPONENT}", mistake, left=quoted(board), right=_code(right))


def _turn_code(name: str, board: Board, row: int, col: int) -> str:
    return (
        f"{FIRST_SQUARE}\nboard = {code_of(text(board))}\n"
        f"{name}(board, {row}, {col}, first_square)\nttt.show(board)"
    )


def _every_click() -> Iterator[tuple[Board, int, int]]:
    """every click in every position that X can meet"""
    for position, history in oracle.histories().items():
        if len(history) % 2 == 0 or oracle.result(position):
            yield from ((board_of(position), *square) for square in SQUARES)


@exercise(
    replace(scripted(_one_turn, _turn_code), ask=lambda ours, *args: ours(*args, _first_square)),
    cases=_every_click,
)
def take_turn(board: Board, row: int, col: int, opponent: Player) -> None:
    if not oracle.result(text(board)) and (row, col) in free(text(board)):
        board[row][col] = "X"
        if not oracle.result(text(board)):
            row, col = opponent(board)
            board[row][col] = "O"


@unseen
def _three_games(function: Function, clicks: tuple[Move, ...]) -> Problem | None:
    """Click through one game, and then once in each of two more."""
    opponent = NamedPlayer("opponent", _first_square)
    buttons, position = _squares_in(function(opponent)), START
    if len(buttons) != 9:
        return Problem(f"has to return a box with nine blank buttons, and not {len(buttons)}.")
    for count, square in enumerate(clicks, 1):
        mistake, position = _mistake_in(position, square), _after_click(position, square)
        if (shown := _click(buttons, square)) != position:
            flaw = "made a board that shows {shown} after clicking {clicks}, and not {right}."
            so_far = ", ".join(map(str, clicks[:count]))
            return Problem(
                f"{flaw} {OPPONENT}",
                mistake,
                shown=_code(shown),
                clicks=so_far,
                right=_code(position),
            )
    games = [_squares_in(function(each)) for each in (opponent, lambda _: (2, 2))]
    after = [_click(game, CENTRE) for game in games if len(game) == 9]
    if after == ["O   X    ", "    X   O"] and _shown_by(buttons) == position:
        return None
    return Problem(
        "plays one game rightly, but not two more beside it, against different opponents. "
        "Each game needs its own board, buttons and opponent."
    )


def _click(buttons: list[Any], square: Move) -> str:
    """What the board then shows. Button.click would hide errors in the log."""
    button = buttons[SQUARES.index(square)]
    for callback in [] if button.disabled else button._click_handlers.callbacks:
        try:
            inspect.signature(callback, follow_wrapped=False).bind(button)
        except TypeError:
            raise Objection(
                "has a callback that a button cannot call. A button passes one argument: itself. "
                "Hand over a function that needs just that one. `partial` fills in others."
            ) from None
        callback(button)
    return _shown_by(buttons)


def _squares_in(widget: Any) -> list[Any]:
    """The buttons without a text, so that one for "New game" is no square."""
    if children := getattr(widget, "children", None):
        return [square for child in children for square in _squares_in(child)]
    is_button = hasattr(widget, "_click_handlers")
    return [widget] if is_button and not widget.description.strip() else []


def _whole_games() -> Iterator[tuple[tuple[Move, ...]]]:
    """wins, losses and draws, with clicks on taken squares and after the end"""
    games: list[tuple[str, tuple[Move, ...]]] = [(START, ())]
    endings: dict[tuple[Any, ...], tuple[Move, ...]] = {}
    for position, clicks in games:
        if result := oracle.result(position):
            endings.setdefault((result, clicks[0]), clicks)
        else:
            games += [(_after_click(position, move), (*clicks, move)) for move in free(position)]
    for clicks in endings.values():
        o_reply = _first_square(board_of(oracle.moves(START, "X")[clicks[0]]))
        yield ((clicks[0], clicks[0], o_reply, *clicks[1:], *SQUARES),)


def _game_code(name: str, clicks: tuple[Move, ...]) -> str:
    return f"{FIRST_SQUARE}\n{name}(first_square)"


@exercise(replace(scripted(_three_games, _game_code), enough_failures=1), cases=_whole_games)
def make_game(opponent: Player) -> Any:
    import ipywidgets

    board, buttons = board_of(START), [ipywidgets.Button() for _ in SQUARES]

    def handle(clicked: Any) -> None:
        take_turn(board, *SQUARES[buttons.index(clicked)], opponent)
        draw_board(board, buttons)

    for button in buttons:
        button.on_click(handle)
    return ipywidgets.GridBox(buttons)


def _at_one_level(examiner: Examiner, case: Case) -> Trial:
    # Where nothing is urgent, medium can pick any square.
    is_urgent = any(oracle.winning_moves(text(case.args.board), mark) for mark in "XO")
    if case.args.level == "easy" or (case.args.level == "medium" and not is_urgent):
        return draw_until_all_come_up(examiner, case)
    return examiner.call(case)


def _why_at_this_level(trial: Trial) -> str:
    return why_best(trial) if trial.args.level == "hard" else why_smart(trial)


@exercise(
    replace(one_move(_why_at_this_level), attempt=_at_one_level, enough_failures=1),
    cases=lambda: ((board, level) for board in o_to_move_late_first() for level in LEVELS),
    scope=f"{o_to_move_late_first.__doc__}, at each level",
    borrows=["opponent"],
)
def choose_move(board: Board, level: str) -> list[Move]:
    return LEVELS[level](board)


def _at_one_skill(examiner: Examiner, case: Case) -> Trial:
    if case.args.skill == 0:
        return draw_until_all_come_up(examiner, case)
    if case.args.skill == 1:
        return examiner.call(case)
    picks = []
    for _ in range(int(DIAL_DRAWS * max(examiner.effort, 0.25))):
        if (trial := examiner.call(case)).problem:
            return trial
        picks.append(as_move(trial.value))
    share, right = (moves.count(CENTRE) / len(moves) for moves in (picks, case.value))
    if abs(share - right) > DIAL_TOLERANCE:
        flaw = f"picked the one best move {share:.0%} of the time, where {right:.0%} is right."
        trial.problem = Problem(flaw)
    return trial


def _dial_settings() -> Iterator[tuple[Board, float]]:
    yield from ((board, skill) for skill in (1, 0) for board in o_to_move_late_first())
    yield from ((board_of(CORNER), skill) for skill in (0.25, 0.5, 0.75))


def _why_at_full_skill(trial: Trial) -> str:
    return f"at skill 1 every move has to be a best one: {why_best(trial)}"


@exercise(
    replace(one_move(_why_at_full_skill), attempt=_at_one_skill, enough_failures=1),
    cases=_dial_settings,
    scope=f"{o_to_move_late_first.__doc__} at skills 0 and 1, "
    "and mixes the two in the right shares",
)
def dial_move(board: Board, skill: float) -> list[Move]:
    """It lists each move as often as it should come up."""
    best, every = best_move(board), empty_cells(board)
    if skill in (0, 1):
        return best if skill else every
    return best * round(4 * skill * len(every)) + every * round(4 * (1 - skill) * len(best))
