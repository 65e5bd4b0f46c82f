"""Lesson 7, part 1: a board of buttons."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple
from unittest import mock

from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Evidence, Mistake, ScriptedExercise
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.vocabulary import EVERY_POSITION, SWAPPED, Square, free, position_of
from tttlib.game.notation import board_code, board_text
from tttlib.game.rules import Board, Move
from tttlib.learner_code.inspection import Function, accepts

FIRST_SQUARE = "def first_square(board): return ttt.empty_cells(board)[0]"


class ButtonFlaw(Flaw):
    WRONG_LABELS = "left the buttons showing {shown} here. Each `description` was `?` before."
    NO_TEXT = 'gave a button the text `""` here.'
    ASKED_TWICE = "asked the opponent more than once. It may answer differently each time."
    ASKED_LATE = "asked the opponent for a move when the game was over."
    WRONG_TURN = (
        "left {left} after a click on ({args.row}, {args.col}) here, but should leave {right}. "
        "The opponent in this test takes the first empty square."
    )
    NOT_NINE = (
        "has to return a box with nine blank buttons, but before any click {count} are blank."
    )
    BAD_CALLBACK = (
        "has a callback that a button cannot call. A button passes one argument: itself. Hand "
        "over a function that needs just that one, without calling it. `partial` fills in others."
    )
    WRONG_SCREEN = (
        "made a board that shows {shown} after clicking {clicks}: it should show {right}. "
        "The opponent takes the first empty square."
    )
    SHARED_GAMES = "made two games that are not separate: playing one changes the other."


class DrawBoard(ScriptedExercise):
    """Make nine buttons show the board. A trial's value is their texts."""

    signature = "draw_board(board, buttons)"
    scope = EVERY_POSITION
    returns = False

    def cases(self) -> Iterator[Case]:
        return map(Case, oracle.boards_telling_first())

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        board, buttons = case.board(), _nine_buttons()
        for button in buttons:
            button.description = "?"

        def draw() -> list[str]:
            examiner.function(board, buttons)
            return [button.description for button in buttons]

        return examiner.run(case, draw, (), board)

    def setting(self) -> contextlib.AbstractContextManager[object]:
        return _off_the_page()

    def judge(self, trial: Trial) -> Problem | None:
        if _labels(trial.value) != trial.position:
            return Problem(ButtonFlaw.WRONG_LABELS, shown=_text(_labels(trial.value)))
        return Problem(ButtonFlaw.NO_TEXT) if "" in trial.value else None

    def code_to_try(self, name: str, case: Case) -> str:
        return f"{name}({board_code(case.board())}, buttons)"

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: t.value and _labels(t.value) == oracle.transposed(t.position)):
            return SWAPPED._replace(advice="Rows and columns are always exchanged.")
        if seen.always(lambda t: t.value and _labels(t.value) == t.position.replace(" ", "?")):
            advice = "It never sets an empty square, so the marks of an old game would stay."
            return Mistake("stale_buttons", advice)
        if seen.all_failures(lambda t: t.flaw is ButtonFlaw.NO_TEXT):
            advice = (
                "A browser ignores an empty text, and goes on showing the button's old mark. "
                'An empty square needs `" "`, one space.'
            )
            return Mistake("stale_buttons", advice)
        return None


class Turn(NamedTuple):
    left: str
    asked_in: list[str]  # the positions in which the opponent was asked


class TakeTurn(ScriptedExercise):
    """Play X's click and O's reply, and do nothing on a taken square or a finished game."""

    signature = "take_turn(board, row, col, opponent)"
    scope = "every click in every position that X can meet"
    returns = False

    def cases(self) -> Iterator[Case]:
        for position, history in oracle.histories().items():
            if len(history) % 2 == 0 or oracle.result(position):
                for square in oracle.SQUARES:
                    yield Case(position, Square(*square), _after_click(position, square))

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        board, asked_in = case.board(), []

        def opponent(given: Board) -> Move:
            asked_in.append(position_of(given))
            return _first_square(given)

        def click() -> Turn:
            examiner.function(board, *case.args, opponent)
            return Turn(position_of(board), asked_in)

        return examiner.run(case, click, ())

    def judge(self, trial: Trial) -> Problem | None:
        left, asked_in = trial.value
        if len(asked_in) > 1:
            return Problem(ButtonFlaw.ASKED_TWICE)
        if asked_in and oracle.result(asked_in[0].ljust(9)):
            return Problem(ButtonFlaw.ASKED_LATE)
        if left != trial.expected:
            return Problem(ButtonFlaw.WRONG_TURN, left=_text(left), right=_text(trial.expected))
        return None

    def code_to_try(self, name: str, case: Case) -> str:
        return (
            f"{FIRST_SQUARE}\nboard = {board_code(case.board())}\n"
            f"{name}(board, {case.args.row}, {case.args.col}, first_square)\nttt.show(board)"
        )

    def diagnose(self, seen: Evidence) -> Mistake | None:
        first = seen.failures[0]
        if oracle.result(first.position) or first.flaw is ButtonFlaw.ASKED_LATE:
            return Mistake("plays_on", "Once the game is over, nobody may move.", first)
        if first.args not in free(first.position):
            advice = "A click on a taken square must not give anybody a move."
            return Mistake("taken_square", advice, first)
        return None


class Clicks(NamedTuple):
    squares: list[Move]


class MakeGame(ScriptedExercise):
    """Return a box of nine buttons that plays a game of its own against the opponent."""

    signature = "make_game(opponent)"
    scope = "nine whole games, played by clicking its buttons"
    returns = False
    enough_failures = 1

    def cases(self) -> Iterator[Case]:
        for start in range(9):
            clicks = oracle.SQUARES[start:] + oracle.SQUARES[:start]
            _, *screens = itertools.accumulate(clicks, _after_click, initial=oracle.START)
            yield Case("", Clicks(clicks), screens)

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        return examiner.run(case, _play_two_games, (examiner.function, case))

    def setting(self) -> contextlib.AbstractContextManager[object]:
        return _off_the_page()

    def judge(self, trial: Trial) -> Problem | None:
        problem: Problem | None = trial.value
        return problem

    def code_to_try(self, name: str, case: Case) -> str:
        return f"{FIRST_SQUARE}\n{name}(first_square)"


def _play_two_games(make_game: Function, case: Case) -> Problem | None:
    """Click every square of one game, and then one square of another."""
    buttons = _squares_in(make_game(_first_square))
    if len(buttons) != 9:
        return Problem(ButtonFlaw.NOT_NINE, count=len(buttons))
    for count, (row, col) in enumerate(case.args.squares):
        if not _click(buttons[3 * row + col]):
            return Problem(ButtonFlaw.BAD_CALLBACK)
        if _screen(buttons) != case.expected[count]:
            return Problem(
                ButtonFlaw.WRONG_SCREEN,
                shown=_text(_screen(buttons)),
                clicks=", ".join(map(str, case.args.squares[: count + 1])),
                right=_text(case.expected[count]),
            )
    others = _squares_in(make_game(_first_square))
    if len(others) != 9 or set(buttons) & set(others):
        return Problem(ButtonFlaw.SHARED_GAMES)
    _click(others[4])
    if _screen(others) != "O   X    " or _screen(buttons) != case.expected[-1]:
        return Problem(ButtonFlaw.SHARED_GAMES)
    return None


def _click(button: Any) -> bool:
    """False if a callback cannot take the button. Button.click would hide errors in the log."""
    for callback in [] if button.disabled else button._click_handlers.callbacks:
        if not accepts(callback, 1):
            return False
        callback(button)
    return True


def _squares_in(widget: Any) -> list[Any]:
    """The buttons without a text, so that one for "New game" is no square."""
    if children := getattr(widget, "children", None):
        return [square for child in children for square in _squares_in(child)]
    is_button = hasattr(widget, "_click_handlers")
    return [widget] if is_button and not widget.description.strip() and not widget.icon else []


def _off_the_page() -> contextlib.AbstractContextManager[object]:
    """Widgets made in here are real, but tell no browser about themselves."""
    return mock.patch("ipywidgets.Widget.open", lambda _: None)


@cache
def _nine_buttons() -> tuple[Any, ...]:
    import ipywidgets

    with _off_the_page():
        return tuple(ipywidgets.Button() for _ in range(9))


def _text(position: str) -> str:
    return f"`{board_text([list(position[i : i + 3]) for i in (0, 3, 6)])}`"


def _screen(buttons: list[Any]) -> str:
    return _labels(button.description for button in buttons)


def _labels(texts: Iterable[str]) -> str:
    return "".join(text.strip()[:1] or " " for text in texts)


def _first_square(board: Board) -> Move:
    # On a full board, any answer will do: the judge sees that it was asked.
    return oracle.SQUARES[max(0, position_of(board).find(" "))]


def _after_click(position: str, square: Move) -> str:
    if oracle.result(position) or square not in oracle.moves(position, "X"):
        return position
    position = oracle.moves(position, "X")[square]
    return position if oracle.result(position) else position.replace(" ", "O", 1)


EXERCISES = [DrawBoard(), TakeTurn(), MakeGame()]
