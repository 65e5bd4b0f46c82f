"""Lesson 7: a board of buttons, and levels."""

from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from tttlib.checker import truth
from tttlib.checker.boards import SWAPPED
from tttlib.checker.choices import best_cases, judge_best
from tttlib.checker.exercise import (
    EVERY_POSITION,
    PLAYER_POSITIONS,
    Call,
    Case,
    Evidence,
    Exercise,
    Mistake,
    Trial,
)
from tttlib.checker.moves import examine_random, free, judge_move, judge_smart, smart_case
from tttlib.notation import board_code, board_text
from tttlib.referee import accepts
from tttlib.rules import Board, Move

# With this many draws, chance alone strays beyond the tolerance less than once in 10**11 checks.
DIAL_DRAWS, DIAL_TOLERANCE = 2000, 0.08
FIRST_SQUARE = "lambda board: ttt.empty_cells(board)[0]"


def _flat(board: Any) -> str:
    return "".join(str(mark) for row in board for mark in row)


def _text(position: str) -> str:
    return f"`{board_text([list(position[i : i + 3]) for i in (0, 3, 6)])}`"


def _labels(buttons: Any) -> str:
    return "".join(str(button.description).strip()[:1] or " " for button in buttons)


def _draw(function: Callable[..., Any], case: Case) -> tuple[str, str]:
    board, buttons = case.board(), tuple(SimpleNamespace(description="?") for _ in range(9))
    function(board, buttons)
    return _labels(buttons), _flat(board)


def _judge_draw(trial: Trial) -> str | None:
    labels, board = trial.value
    if board != trial.case.position:
        return "changed the board that it was given, but should only read it."
    if labels != board:
        return f"left the buttons showing {_text(labels)} here. A `?` is one that it did not set."
    return None


def _diagnose_draw(seen: Evidence) -> Mistake | None:
    if seen.always(lambda t: t.value[0] == "".join(t.case.position[i::3] for i in range(3))):
        return SWAPPED._replace(advice="Rows and columns are exchanged. Each row takes 3 buttons.")
    if seen.always(lambda t: t.value[0] == t.case.position.replace(" ", "?")):
        return Mistake("stale_buttons", "Set the empty squares too, or an old game's marks stay.")
    return None


def _first_square(board: Board) -> Move:
    # On a full board, any answer will do: the judge sees that it was asked.
    return truth.SQUARES[max(0, _flat(board).find(" "))]


def _after_click(position: str, square: Move) -> str:
    if truth.result(position) or square not in truth.moves(position, "X"):
        return position
    position = truth.moves(position, "X")[square]
    return position if truth.result(position) else position.replace(" ", "O", 1)


def _turn_cases() -> Iterator[Case]:
    for position, history in truth.histories().items():
        if len(history) % 2 == 0 or truth.result(position):
            for square in truth.SQUARES:
                yield Case(position, square, _after_click(position, square))


def _take_turn(function: Callable[..., Any], case: Case) -> tuple[str, bool, int]:
    board, asked_late = case.board(), []

    def opponent(given: Board) -> Move:
        asked_late.append(truth.result(_flat(given)) is not None)
        return _first_square(given)

    function(board, *case.args, opponent)
    return _flat(board), any(asked_late), len(asked_late)


def _judge_turn(trial: Trial) -> str | None:
    board, asked_late, times_asked = trial.value
    if times_asked > 1:
        return "asked the opponent more than once. It may answer differently each time."
    if asked_late:
        return "asked the opponent for a move when the game was over."
    if board == trial.case.expected:
        return None
    return (
        f"left {_text(board)} after a click on {trial.case.args} here, but should leave "
        f"{_text(trial.case.expected)}. The opponent in this test takes the first empty square."
    )


def _diagnose_turn(seen: Evidence) -> Mistake | None:
    first = seen.failures[0]
    if truth.result(first.case.position) or first.value[1]:
        advice = "Ask whether the game is over twice: before X's move, and before O's."
        return Mistake("plays_on", advice)
    if first.case.args not in free(first.case):
        return Mistake("taken_square", "A click on a taken square must not give anybody a move.")
    return None


def _game_cases() -> Iterator[Case]:
    for start in range(9):
        position, clicks, seen = truth.START, [(start + i) % 9 for i in range(9)], []
        for click in clicks:
            seen.append(position := _after_click(position, truth.SQUARES[click]))
        yield Case("", tuple(clicks), seen)


def _click_through(function: Callable[..., Any], case: Case) -> str | None:
    """Click every square of one game, and return the first complaint."""
    games = [function(_first_square), function(_first_square)]
    buttons, others = map(_buttons_in, games)
    try:
        if len(buttons) != 9:
            return f"has to return a box that holds nine buttons, but returned {len(buttons)}."
        for count, (click, expected) in enumerate(zip(case.args, case.expected, strict=True), 1):
            # Button.click would hide an error in the log.
            for callback in buttons[click]._click_handlers.callbacks:
                if not accepts(callback, 1):
                    return (
                        "has a callback that a button cannot call. Hand over the function without "
                        "calling it, and give it a last parameter for the clicked button."
                    )
                callback(buttons[click])
            if _labels(buttons) != expected:
                clicks = ", ".join(str(truth.SQUARES[each]) for each in case.args[:count])
                return (
                    f"made a board that shows {_text(_labels(buttons))} after clicking {clicks}: "
                    f"it should show {_text(expected)}. The opponent takes the first empty square."
                )
        for callback in others[4]._click_handlers.callbacks:
            callback(others[4])
        if _labels(others) != "O   X    " or _labels(buttons) != case.expected[-1]:
            return "made two games that share a board or buttons. Create both inside the function."
        return None
    finally:
        for button in buttons + others:
            button.close()


def _buttons_in(widget: Any) -> list[Any]:
    """The squares: the first box with exactly nine buttons, so a "New game" button is fine."""
    children = getattr(widget, "children", ())
    own = [child for child in children if hasattr(child, "_click_handlers")]
    below = [_buttons_in(child) for child in children]
    return next((each for each in [own, *below] if len(each) == 9), own + sum(below, []))


def _level_cases() -> Iterator[Case]:
    for case in best_cases():
        yield case._replace(args=("hard",))
        yield smart_case(case.position)._replace(args=("medium",))
        yield Case(case.position, ("easy",), free(case))


def _judge_level(trial: Trial) -> str | None:
    judges = {"easy": judge_move, "medium": judge_smart}
    return judges.get(trial.case.args[0], judge_best)(trial)


def _examine_level(call: Call, case: Case) -> Trial:
    # Medium has to differ from hard: where nothing is urgent, it can pick any square.
    quiet = case.args == ("medium",) and case.position == "X        "
    return examine_random(call, case) if case.args == ("easy",) or quiet else call(case)


def _dial_cases() -> Iterator[Case]:
    cases = list(best_cases())
    yield from (case._replace(args=(1,)) for case in cases)
    yield from (Case(case.position, (0,), free(case)) for case in cases)
    yield from (Case("X        ", (skill,), free(Case("X        "))) for skill in (0.25, 0.5, 0.75))


def _examine_dial(call: Call, case: Case) -> Trial:
    (skill,) = case.args
    if skill in (0, 1):
        return call(case) if skill else examine_random(call, case)
    trials = [call(case) for _ in range(DIAL_DRAWS)]
    share = sum(trial.move == (1, 1) for trial in trials) / DIAL_DRAWS
    wanted = skill + (1 - skill) / 8
    if abs(share - wanted) > DIAL_TOLERANCE:
        problem = f"picked the one best move {share:.0%} of the time, where {wanted:.0%} is right."
        return Trial(case, share, problem=problem)
    return next((trial for trial in trials if trial.problem), trials[0])


EXERCISES = [
    Exercise(
        "draw_board",
        "board, buttons",
        EVERY_POSITION,
        lambda: map(Case, truth.boards()),
        _judge_draw,
        _diagnose_draw,
        drive=_draw,
        code=lambda name, case: f"{name}({board_code(case.board())}, buttons)",
        returns=False,
    ),
    Exercise(
        "take_turn",
        "board, row, col, opponent",
        "every click in every position that X can meet",
        _turn_cases,
        _judge_turn,
        _diagnose_turn,
        drive=_take_turn,
        code=lambda name, case: (
            f"board = {board_code(case.board())}\n"
            f"{name}(board, {case.args[0]}, {case.args[1]}, {FIRST_SQUARE})\nttt.show(board)"
        ),
        returns=False,
    ),
    Exercise(
        "make_game",
        "opponent",
        "nine whole games, played by clicking its buttons",
        _game_cases,
        lambda trial: trial.value,
        drive=_click_through,
        code=lambda name, _: f"game = {name}({FIRST_SQUARE})\ngame.children[0].click()\ngame",
        returns=False,
        enough_failures=1,
    ),
    Exercise(
        "choose_move",
        "board, level",
        f"{PLAYER_POSITIONS}, at each level",
        _level_cases,
        _judge_level,
        examine=_examine_level,
        enough_failures=1,
    ),
    Exercise(
        "dial_move",
        "board, skill",
        f"{PLAYER_POSITIONS} at skills 0 and 1, and mixes the two in the right shares",
        _dial_cases,
        lambda trial: (judge_best if trial.case.args == (1,) else judge_move)(trial),
        examine=_examine_dial,
        enough_failures=1,
    ),
]
