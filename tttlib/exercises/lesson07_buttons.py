"""Lesson 7, part 1: a board of buttons."""

import itertools
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, NamedTuple

from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Evidence, Mistake, ScriptedExercise
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.vocabulary import EVERY_POSITION, Square, free, position_of
from tttlib.game.notation import board_code, board_text
from tttlib.game.rules import Board, Move
from tttlib.learner_code.inspection import Function, accepts

FIRST_SQUARE = "lambda board: ttt.empty_cells(board)[0]"


class ButtonFlaw(Flaw):
    WRONG_LABELS = "left the buttons showing {shown} here. A `?` is one that it did not set."
    ASKED_TWICE = "asked the opponent more than once. It may answer differently each time."
    ASKED_LATE = "asked the opponent for a move when the game was over."
    WRONG_TURN = (
        "left {left} after a click on ({args.row}, {args.col}) here, but should leave {right}. "
        "The opponent in this test takes the first empty square."
    )
    NOT_NINE = "has to return a box that holds nine buttons, but returned {count}."
    BAD_CALLBACK = (
        "has a callback that a button cannot call. Hand over the function without "
        "calling it, and give it a last parameter for the clicked button."
    )
    WRONG_SCREEN = (
        "made a board that shows {shown} after clicking {clicks}: it should show {right}. "
        "The opponent takes the first empty square."
    )
    SHARED_GAMES = "made two games that share a board or buttons. Create both inside the function."


class DrawBoard(ScriptedExercise):
    """Make nine buttons show the board. A trial's value is what they show."""

    signature = "draw_board(board, buttons)"
    scope = EVERY_POSITION
    returns = False

    def cases(self) -> Iterator[Case]:
        return map(Case, oracle.boards())

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        board, buttons = case.board(), tuple(SimpleNamespace(description="?") for _ in range(9))

        def draw() -> str:
            examiner.function(board, buttons)
            return _labels(buttons)

        return examiner.run(case, draw, (), board)

    def judge(self, trial: Trial) -> Problem | None:
        if trial.value == trial.position:
            return None
        return Problem(ButtonFlaw.WRONG_LABELS, shown=_text(trial.value))

    def code_to_try(self, name: str, case: Case) -> str:
        return f"{name}({board_code(case.board())}, buttons)"

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: t.value == "".join(t.position[col::3] for col in range(3))):
            return Mistake(
                "swapped_row_col", "Rows and columns are exchanged. Each row takes 3 buttons."
            )
        if seen.always(lambda t: t.value == t.position.replace(" ", "?")):
            return Mistake(
                "stale_buttons", "Set the empty squares too, or an old game's marks stay."
            )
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
            f"board = {board_code(case.board())}\n"
            f"{name}(board, {case.args.row}, {case.args.col}, {FIRST_SQUARE})\nttt.show(board)"
        )

    def diagnose(self, seen: Evidence) -> Mistake | None:
        first = seen.failures[0]
        if oracle.result(first.position) or first.flaw is ButtonFlaw.ASKED_LATE:
            advice = "Ask whether the game is over twice: before X's move, and before O's."
            return Mistake("plays_on", advice)
        if first.args not in free(first.position):
            return Mistake(
                "taken_square", "A click on a taken square must not give anybody a move."
            )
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

    def judge(self, trial: Trial) -> Problem | None:
        problem: Problem | None = trial.value
        return problem

    def code_to_try(self, name: str, case: Case) -> str:
        return f"game = {name}({FIRST_SQUARE})\ngame.children[0].click()\ngame"


def _play_two_games(make_game: Function, case: Case) -> Problem | None:
    """Click every square of one game, and then one square of another."""
    buttons, others = (_buttons_in(make_game(_first_square)) for _ in range(2))
    try:
        if len(buttons) != 9:
            return Problem(ButtonFlaw.NOT_NINE, count=len(buttons))
        for count, (row, col) in enumerate(case.args.squares):
            if not _click(buttons[3 * row + col]):
                return Problem(ButtonFlaw.BAD_CALLBACK)
            if _labels(buttons) != case.expected[count]:
                return Problem(
                    ButtonFlaw.WRONG_SCREEN,
                    shown=_text(_labels(buttons)),
                    clicks=", ".join(map(str, case.args.squares[: count + 1])),
                    right=_text(case.expected[count]),
                )
        _click(others[4])
        if _labels(others) != "O   X    " or _labels(buttons) != case.expected[-1]:
            return Problem(ButtonFlaw.SHARED_GAMES)
        return None
    finally:
        for button in buttons + others:
            button.close()


def _click(button: Any) -> bool:
    """False if a callback cannot take the button. Button.click would hide errors in the log."""
    for callback in button._click_handlers.callbacks:
        if not accepts(callback, 1):
            return False
        callback(button)
    return True


def _buttons_in(widget: Any) -> list[Any]:
    """The squares: the first box with exactly nine buttons, so a "New game" button is fine."""
    children = getattr(widget, "children", ())
    own = [child for child in children if hasattr(child, "_click_handlers")]
    below = [_buttons_in(child) for child in children]
    return next((each for each in [own, *below] if len(each) == 9), own + sum(below, []))


def _text(position: str) -> str:
    return f"`{board_text([list(position[i : i + 3]) for i in (0, 3, 6)])}`"


def _labels(buttons: Any) -> str:
    return "".join(str(button.description).strip()[:1] or " " for button in buttons)


def _first_square(board: Board) -> Move:
    # On a full board, any answer will do: the judge sees that it was asked.
    return oracle.SQUARES[max(0, position_of(board).find(" "))]


def _after_click(position: str, square: Move) -> str:
    if oracle.result(position) or square not in oracle.moves(position, "X"):
        return position
    position = oracle.moves(position, "X")[square]
    return position if oracle.result(position) else position.replace(" ", "O", 1)


EXERCISES = [DrawBoard(), TakeTurn(), MakeGame()]
