"""The answer to a prediction: the call, how it compares with the guess, and the words for that."""

import math
import random
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from tttlib.drawing.boards import each_square
from tttlib.drawing.markup import code_block, first_lines, paragraphs, to_html
from tttlib.game.rules import Board, as_move, as_number, is_board, is_whole, size_of
from tttlib.learner_code.guard import Guard, Outcome
from tttlib.learner_code.inspection import Function, is_stub, name_of, names_used
from tttlib.learner_code.shortcut import has_own_chance
from tttlib.learner_code.state import own_functions, private_copy
from tttlib.views.predict_question import NO_SQUARE, Options, Question, as_code
from tttlib.views.typed_number import read_number

SECONDS, SECONDS_TO_SHOW = 30, 5
MOST_LINES, MOST_CHARACTERS = 30, 400
MATCHES, ROUNDED = "Your guess matches.", "Your guess matches, after rounding."
AMONG = "Your guess is one of them."
BY_CHANCE = "It uses chance, so the result can differ from call to call."


class Answer(NamedTuple):
    html: str
    right: Sequence[str] = ()  # the options and squares that fit the result
    new_board: Board | None = None
    is_final: bool = True
    matches: bool | None = None  # None if nothing could be compared, or chance had a say


class Prediction:
    """A call that is prepared when a cell runs, and made later as if no time had passed."""

    def __init__(self, question: Question, function: Function, args: Sequence[Any]) -> None:
        self._function, self._args = private_copy((function, args))
        self._question, self._luck = question, random.getstate()
        self._name = f"`{name_of(function)}`" if name_of(function, default="") else "The function"

    def answer(self, guess: str) -> Answer:
        functions = own_functions((self._function, self._args))
        if stubs := [name_of(f) for f in functions if is_stub(f) and f.__name__ != "<lambda>"]:
            words = f"`{stubs[0]}` was not written when this cell ran. Once it is, run this again."
            return Answer(beside_guess(guess) + paragraphs(words), is_final=False)
        with Guard(seed=0) as guard:
            random.setstate(self._luck)
            outcome = guard.call(self._function, self._args, SECONDS)
            is_seeded = "seed" in names_used(functions, "LOAD_GLOBAL")
            has_drawn = random.getstate() != self._luck or has_own_chance(self._function)
            # The value's own __eq__ and __repr__ are the learner's code too.
            details = [guess, outcome, has_drawn and not is_seeded]
            answer, _, fault = guard.call(self._report, details, SECONDS_TO_SHOW)
        if fault:
            words = f"The result cannot be shown: the attempt {fault.what}."
            return Answer(beside_guess(guess) + paragraphs(words))
        return answer  # type: ignore[no-any-return]

    def _report(self, guess: str, outcome: Outcome, by_chance: bool) -> Answer:
        question, (value, printed, fault) = self._question, outcome
        caption, shown, new_board = f"{self._name} returned", _text(value), None
        right: list[str] = []
        if question.takes_number and (number := read_number(guess)) is not None:
            sentence = _compare_numbers(guess, number, value)
        elif question.board and question.takes_square and not fault:
            left = next(filter(is_board, self._args), None)
            if value is None and left != question.board and not question.options:
                value = left  # it works on the board that it was given
            if is_board(value) and size_of(value) == size_of(question.board):
                before, new_board = each_square(question.board), value
                value = [at for at, mark in each_square(new_board) if (at, mark) not in before]
                caption, shown = f"{self._name} changed", ", ".join(map(str, value)) or "no square"
            sentence, right = _compare_squares(guess, value)
        else:
            sentence, right = _compare_options(guess, question.options, outcome)
        if fault:
            html = beside_guess(guess) + paragraphs(f"{self._name} {fault.account}")
        else:
            html = beside_guess(guess, _column(caption, _large(shown)))
        if printed.strip():
            html += _column("It printed", code_block(first_lines(printed, MOST_LINES)))
        is_match = sentence in (MATCHES, ROUNDED, AMONG)
        if by_chance and not fault:
            words = f"Your guess matches this run. {BY_CHANCE}" if is_match else BY_CHANCE
            return Answer(html + paragraphs(words), right, new_board)
        html += f'<p class="ttt-{"match" if is_match else "differs"}">{escape(sentence)}</p>'
        return Answer(html, right, new_board, matches=is_match if sentence else None)


def _compare_numbers(guess: str, number: float, value: object) -> str:
    result = as_number(value)
    if result is None:
        return ""
    if math.isclose(number, result, rel_tol=1e-12, abs_tol=1e-12):
        return MATCHES
    fewest_places = 0 if abs(result) >= 10 else 1  # 1 is no fair guess at 0.58
    if any(number == round(result, places) for places in range(fewest_places, 12)):
        return ROUNDED
    return f"You guessed {guess}, and the result is {_text(value)}."


def _compare_squares(guess: str, value: Any) -> tuple[str, list[str]]:
    """A sentence, and the guesses that fit."""
    if as_move(value):
        value = [value]
    elif value is None:
        value = []
    if not (isinstance(value, list | tuple | set) and all(map(as_move, value))):
        return "", []
    right = [str(as_move(square)) for square in value] or [NO_SQUARE]
    if guess in right:
        return AMONG if len(right) > 1 else MATCHES, right
    # It may be just as good, so it is not called wrong.
    return f"You chose {guess}, and the result is {', '.join(right).lower()}.", right


def _compare_options(guess: str, options: Options, outcome: Outcome) -> tuple[str, list[str]]:
    value, printed, fault = outcome
    if fault:  # "IndexError" can be the very thing to predict
        value = fault.error_type.__name__ if fault.error_type else fault
    elif value is None and printed and None not in options.values():
        value = printed.removesuffix("\n")
    as_numbers = {}
    for label in options:
        if (number := read_number(label)) is not None:
            as_numbers[label] = _compare_numbers(label, number, value)
    # The strictest test that any option passes decides: 1 fits "1" only if 1 is absent.
    right = (
        [label for label, option in options.items() if repr(option) == repr(value)]
        or [label for label, option in options.items() if (option == value) is True]
        or [label for label, option in options.items() if str(option) == str(value)]
        or [label for label in as_numbers if as_numbers[label] == MATCHES]
        or [label for label in as_numbers if as_numbers[label] == ROUNDED]
    )
    if not right:
        return "" if fault else "None of the options is exactly that.", []
    if guess not in right:
        return "That differs from your guess.", right
    return ROUNDED if as_numbers.get(guess) == ROUNDED else MATCHES, right


def beside_guess(guess: str, result: str = "") -> str:
    """The guess, and to its right what it is compared with."""
    return f'<div class="ttt-pair">{_column("Your guess", _large(guess))}{result}</div>'


def _text(value: object) -> str:
    if is_whole(value):
        return f"{value:,}"
    if isinstance(value, float):
        rounded = float(f"{value:.6g}")
        return repr(rounded) if rounded == value else f"about {rounded}"
    text = as_code(value)
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + "..."


def _column(caption: str, content: str) -> str:
    return f'<div><div class="ttt-caption">{to_html(caption)}</div>{content}</div>'


def _large(text: str) -> str:
    look = "ttt-value" if len(text) <= 30 and "\n" not in text else "ttt-long-value"
    return f'<div class="{look}">{escape(text)}</div>'
