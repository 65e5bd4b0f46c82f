"""The answer to a prediction: the call, how it compares with the guess, and the words for that."""

import contextlib
import io
import json
import math
import random
import re
import reprlib
from collections.abc import Callable, Sequence
from fractions import Fraction
from html import escape
from typing import Any, NamedTuple

from tttlib.drawing.boards import face_of, side_by_side
from tttlib.drawing.markup import code_block, first_lines, paragraphs, to_html
from tttlib.drawing.sketch import image_html
from tttlib.game.choice import game_of
from tttlib.game.rules import Board, Move, as_move, as_number, is_board, is_whole
from tttlib.learner_code.guard import Guard, Outcome
from tttlib.learner_code.inspection import Function, is_own, is_stub, name_of, names_used
from tttlib.learner_code.shortcut import has_own_chance
from tttlib.learner_code.state import private_copy, reachable

SECONDS, SECONDS_TO_SHOW = 30, 5
MOST_LINES, MOST_PICTURES, MOST_CHARACTERS, LONGEST_NUMBER = 30, 12, 400, 40
MATCHES, ROUNDED = "Your guess matches.", "Your guess matches, after rounding."
AMONG = "Your guess is one of them."
BY_CHANCE = "It uses chance, so the result can differ from call to call."
_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 25
_SHORT.maxstring = _SHORT.maxother = MOST_CHARACTERS


class Guess(NamedTuple):
    """An option, a square, or a typed number."""

    label: str
    value: Any
    precision: Fraction | None = None  # of a number: 1/100 for 0.58, and 0 for 7/12


class Answer(NamedTuple):
    html: str
    options: Sequence[Guess] = ()  # those that fit the result
    squares: Sequence[Move] = ()  # those that it names
    new_board: Board | None = None
    is_final: bool = True
    matches: bool | None = None  # None if nothing could be compared, or chance had a say


class Prediction:
    """A call that is prepared when a cell runs, and made later as if no time had passed."""

    def __init__(self, function: Function, args: Sequence[Any], options: Sequence[Guess]) -> None:
        self._function, self._args = private_copy((function, args))
        self._luck, self._options = random.getstate(), options
        self._name = function_name(function)

    def answer(self, guess: Guess, board: Board | None) -> Answer:
        """`board` is given if the question asks for one of its squares."""
        functions = list(filter(is_own, reachable(self._function, self._args)))
        if stubs := [name_of(f) for f in functions if is_stub(f) and f.__name__ != "<lambda>"]:
            words = f"`{stubs[0]}` was not written when this cell ran. Once it is, run this again."
            return Answer(beside_guess(guess) + paragraphs(words), is_final=False)
        with Guard(seed=0) as guard:
            random.setstate(self._luck)
            outcome = guard.call(self._function, self._args, SECONDS)
            pictures = "".join(guard.pictures[:MOST_PICTURES])
            is_seeded = "seed" in names_used(functions, "LOAD_GLOBAL")
            has_drawn = random.getstate() != self._luck or has_own_chance(self._function)
            # The value's own __eq__ and __repr__ are the learner's code too.
            details = [guess, board, outcome, pictures, has_drawn and not is_seeded]
            answer, _, fault = guard.call(self._report, details, SECONDS_TO_SHOW)
        if fault:
            words = f"The result cannot be shown: the attempt {fault.what}."
            return Answer(beside_guess(guess) + paragraphs(words))
        return answer  # type: ignore[no-any-return]

    def _report(
        self, guess: Guess, board: Board | None, outcome: Outcome, pictures: str, by_chance: bool
    ) -> Answer:
        value, printed, fault = outcome
        caption, shown = f"{self._name} returned", _picture(value) or _large(_text(value))
        if guess.precision is not None:
            answer = Answer(_number_sentence(guess, value))
        elif board and not fault:
            answer = self._compare_squares(guess, board, value)
        else:
            answer = self._compare_options(guess, outcome)
        if answer.new_board:
            changed = _SHORT.repr(list(answer.squares))[1:-1]
            caption, shown = f"{self._name} changed", _large(changed or "no square")
        elif fault or (value is None and (printed.strip() or pictures)):
            shown = ""
        html = beside_guess(guess, caption, shown)
        if fault:
            html += paragraphs(f"{self._name} {fault.account}")
        if printed := printed.replace("[a picture]\n", "").rstrip():
            html += _column("It printed", code_block(first_lines(printed, MOST_LINES)))
        is_match = answer.html in (MATCHES, ROUNDED, AMONG)
        verdict = f'<p class="ttt-{"match" if is_match else "differs"}">{escape(answer.html)}</p>'
        if by_chance and not fault:
            verdict = paragraphs("Your guess matches this run. " * is_match + BY_CHANCE)
        matches = is_match if answer.html and not by_chance else None
        return answer._replace(html=html + pictures + verdict, matches=matches)

    def _compare_squares(self, guess: Guess, before: Board, value: Any) -> Answer:
        afterwards, new_board = next(filter(is_board, self._args), before), None
        if value is None and afterwards != before and not self._options:
            value = afterwards  # it works on the board that it was given
        if is_board(value) and list(map(len, value)) == list(map(len, before)):
            every = [(r, c) for r, row in enumerate(before) for c in range(len(row))]
            new_board, value = value, [(r, c) for r, c in every if value[r][c] != before[r][c]]
        named = [] if value is None else [value] if as_move(value) else value
        if not (isinstance(named, list | tuple | set | frozenset) and all(map(as_move, named))):
            return Answer("")
        squares = list(dict.fromkeys(filter(None, map(as_move, named))))
        if guess.value in squares or (guess.value is None and not squares):
            sentence = AMONG if len(squares) > 1 else MATCHES
        else:  # it may be just as good, so it is not called wrong
            result = ", ".join(map(str, squares)) or "no square"
            sentence = f"You chose {guess.label}, and the result is {result}."
        return Answer(sentence, () if squares else self._options, squares, new_board)

    def _compare_options(self, guess: Guess, outcome: Outcome) -> Answer:
        value, printed, fault = outcome
        if fault:  # "IndexError" can be the very thing to predict
            value = fault.error_type.__name__ if fault.error_type else fault
        fitting = _nearest(self._options, value)
        if not fitting and isinstance(value, list | set | frozenset):
            fitting = [each for item in value for each in _nearest(self._options, item)]
        if not fitting and value is None and printed:
            fitting = _nearest(self._options, printed.removesuffix("\n"))
        if not fitting:
            return Answer("" if fault else "None of the options is exactly that.")
        if guess.label not in [each.label for each in fitting]:
            return Answer("That differs from your guess.", fitting)
        if _is_number(value) and not _nearest(fitting, value, allow_rounding=False):
            return Answer(ROUNDED, fitting)
        return Answer(MATCHES if len(fitting) == 1 else AMONG, fitting)


def _nearest(options: Sequence[Guess], value: Any, allow_rounding: bool = True) -> list[Guess]:
    """Those that pass the strictest test that any passes: True fits 1 only if 1 is absent."""
    tests: list[Callable[[Any], bool]] = [
        lambda option: type(option) is type(value) and repr(option) == repr(value),
        lambda option: _is_equal(option, value),
        lambda option: str(option).replace("`", "") == str(value),
        lambda option: _number_sentence(read_number(str(option)), value) == MATCHES,
        lambda option: (
            allow_rounding and _number_sentence(read_number(str(option)), value) == ROUNDED
        ),
    ]
    fitting = []
    for test in tests:
        for option in options:
            with contextlib.suppress(ValueError):  # text that is no number, or a NumPy array
                if test(option.value):
                    fitting.append(option)
        if fitting:
            break
    return fitting


def _is_equal(option: Any, value: Any) -> bool:
    if isinstance(option, list | tuple) and isinstance(value, list | tuple):
        return len(option) == len(value) and all(map(_is_equal, option, value))
    return bool(option == value)


def _number_sentence(guess: Guess, value: Any) -> str:
    if not _is_number(value):
        return ""
    if math.isclose(guess.value, value, rel_tol=1e-12, abs_tol=1e-12):
        return MATCHES
    precision = float(guess.precision or 0)
    is_fine_enough = precision < 1 or abs(value) >= 10  # 1 is no fair guess at 0.58
    if is_fine_enough and abs(float(guess.value) - float(value)) <= precision / 2 + 1e-12:
        return ROUNDED
    return f"You guessed {guess.label}, and the result is {_text(value)}."


def _is_number(value: Any) -> bool:
    return as_number(value) is not None


def read_number(typed: str, expected: type | None = None) -> Guess:
    """Raise a ValueError, in words for the learner, unless the text has one clear meaning."""
    label = " ".join(typed.split())
    if len(label) > LONGEST_NUMBER:
        raise ValueError(f"That is too long. Use at most {LONGEST_NUMBER} characters.")
    text = re.sub("[\u2010-\u2015\u2212]", "-", label).removesuffix("%").strip()
    scale = 100 if label.endswith("%") else 1
    # The course writes 1,500 and 1.5. Many countries write them the other way round.
    if either_way := re.fullmatch(r"([+-]?[1-9]\d{0,2})([.,])(\d{3})", text):
        whole, mark, rest = either_way.groups()
        if (mark, expected) == (".", int) or ((mark, expected) == (",", float) and rest != "000"):
            small = f"{whole}.{rest}0" if rest[-1] != "0" else f"{float(f'{whole}.{rest}'):g}"
            raise ValueError(f"{text} can be read in two ways. Write {whole}{rest} or {small}.")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(([, ]\d{3})+(\.\d+)?|(\.\d{3}){2,})", text):
        text = re.sub(r"[, ]" if text.count(".") < 2 else r"\.", "", text)
    if not re.fullmatch(r"[+-]?(\d+/0*[1-9]\d*|\d+\.?|\d*[.,]\d+)", text):
        raise ValueError("That does not read as one number. Write it like 12, -3, 0.25 or 1/4.")
    text = text.replace(",", ".")
    precision = Fraction("/" not in text, 10 ** len(text.partition(".")[2]))
    return Guess(label, Fraction(text) / scale, precision / scale)


def function_name(function: Function) -> str:
    return f"`{name_of(function)}`" if name_of(function, default="") else "The function"


def as_code(value: object) -> str:
    """Text stands in double quotes, as the lessons write it."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def beside_guess(guess: Guess, caption: str = "", content: str = "") -> str:
    """The guess, and to its right what it is compared with."""
    other = _column(caption, content) if content else ""
    return f'<div class="ttt-pair">{_column("Your guess", _large(guess.label))}{other}</div>'


def _text(value: Any) -> str:
    if is_whole(value) and _is_number(value):
        return f"{value:,}"
    if isinstance(value, float):
        rounded = float(f"{value:.6g}")
        return repr(rounded) if rounded == value or value != value else f"about {rounded!r}"
    if isinstance(value, str) and len(value) <= MOST_CHARACTERS:
        return value if "\n" in value.strip() else as_code(value)
    return _SHORT.repr(value)


def _picture(value: Any) -> str:
    if is_board(value):
        return side_by_side([face_of(game_of(None, value), value, True)], [{}], cell=26).svg
    if isinstance(value, type):
        return ""
    if hasattr(value, "savefig") and not hasattr(value, "description"):
        value.savefig(image := io.BytesIO(), format="png")
        return image_html(image.getvalue(), "image/png", "A chart")
    for method in ("_repr_html_", "_repr_svg_"):
        if hasattr(value, method) and isinstance(html := getattr(value, method)(), str):
            return html
    return ""


def _column(caption: str, content: str) -> str:
    return f'<div><div class="ttt-caption">{to_html(caption)}</div>{content}</div>'


def _large(text: str) -> str:
    look = "ttt-value" if len(text) <= 30 and "\n" not in text else "ttt-long-value"
    return f'<div class="{look}">{escape(text)}</div>'
