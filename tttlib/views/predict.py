"""`predict`: the learner commits to a guess, and only then is the answer worked out."""

import contextlib
import copy
import functools
import inspect
import itertools
import textwrap
import typing
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from types import NoneType, SimpleNamespace, UnionType
from typing import Any

import ipywidgets as widgets

from tttlib.checker.learner_record import PREDICTION, Entry, add_to_the_record, recorded, version_of
from tttlib.drawing.markup import brief, paragraphs, to_html
from tttlib.game import rules
from tttlib.game.rules import EMPTY, Board, Move, is_board
from tttlib.learner_code.inspection import Function, accepts, name_of
from tttlib.learner_code.state import fingerprint
from tttlib.views.panel import FOLDER, Grid, Panel, button, looks, side_column
from tttlib.views.prediction import (
    Answer,
    Guess,
    Prediction,
    as_code,
    beside_guess,
    function_name,
    read_number,
)

TEXT_WIDTH = 88
NO_SQUARE = "No square"
UNANSWERED = Answer("")
# By the question: the code that it was about, the guess, and the answer. Shift+Enter after a
# commit runs the cell again, and must not wipe them.
_COMMITTED: dict[str, tuple[list[Any], Guess, Answer]] = {}


def predict(
    question: str, function: Function, *args: Any, options: Sequence[Any] | None = None
) -> widgets.Widget:
    """Ask for a guess at `function(*args)`, and call it only once the guess is committed.

    The guess is one of `options`. Without them, the function's return annotation decides:
    True or False, a number, or a square of the first board among `args`.
    """
    asked = _question_of(question, function, args, options)
    prediction = Prediction(function, args, asked.options)
    return PredictionPanel(
        asked, prediction, fingerprint(function, *args), version_of(function, *args)
    )


@dataclass(frozen=True)
class Question:
    text: str
    board: Board | None
    options: Sequence[Guess] = ()
    takes_square: bool = False
    takes_number: bool = False
    number_type: type | None = None

    @property
    def instruction(self) -> str:
        if self.takes_square and self.takes_number:
            return "Click a square or type a number"
        if self.takes_square:
            return f'Click a square or "{NO_SQUARE}"' if self.options else "Click a square"
        return "Type a number" if self.takes_number else "Choose an answer"

    def as_text(self) -> str:
        """What shows where no widget runs."""
        lines = f"Predict: {self.text}".splitlines()
        parts = ["\n".join(textwrap.fill(line, TEXT_WIDTH) for line in lines)]
        if self.board:
            rows = [" ".join(mark.replace(EMPTY, ".") for mark in row) for row in self.board]
            parts.append(textwrap.indent("\n".join(rows), "    "))
        if self.options and not self.takes_square:
            labels = [option.label.replace("\n", "\n    ") for option in self.options]
            parts.append("\n".join(f"( ) {label}" for label in labels))
        return "\n\n".join([*parts, "Run this cell in JupyterLab to enter your guess."])


class PredictionPanel(Panel):
    """The controls and their state. No button is ever disabled: it would lose the focus."""

    def __init__(
        self, question: Question, prediction: Prediction, code: list[Any], version: str
    ) -> None:
        self._question, self._prediction = question, prediction
        self._code, self._version = code, version
        self._guess: Guess | None = None
        self._locked_text: str | None = None  # what the box held at the commit
        self._grid = Grid(self._choose_square)
        self._choices = [
            button(option.label, functools.partial(self._choose, option))
            for option in question.options
        ]
        # Sent once, on leaving the box. Sent key by key, the last digits can arrive after a click.
        self._box = widgets.Text(placeholder="Your number", continuous_update=False)
        self._box.observe(lambda _: self._on_typing(), "value")
        self._commit_button = button("Commit", self._commit).add_class("ttt-submit")
        self._status = widgets.HTML()
        heading = widgets.HTML(f'<b class="ttt-tag">Predict</b> {to_html(question.text)}')
        boxes = [self._box] if question.takes_number else []
        controls = widgets.Box([*self._choices, *boxes, self._commit_button])
        frame = widgets.Box([self._grid.box]).add_class("ttt-frame")
        style = f"<style>{(FOLDER / 'predict.css').read_text(encoding='utf-8')}</style>"
        super().__init__(
            "Prediction",
            heading.add_class("ttt-question"),
            *([frame] if question.board else []),
            side_column(controls.add_class("ttt-answers"), self._status),
            widgets.HTML(style, layout={"display": "none"}),
        )
        self.add_class("ttt-predict")
        self._draw()
        if (earlier := _COMMITTED.get(repr(self))) and earlier[0] == code:
            self._lock(earlier[1])
            self._draw(earlier[2])
        elif not earlier and (guess := self._guess_of_an_earlier_kernel()):
            self._reveal(guess)

    def _guess_of_an_earlier_kernel(self) -> Guess | None:
        question = self._question
        squares = itertools.product(*map(range, rules.size_of(question.board or [[]])))
        choices = [*(Guess(str(square), square) for square in squares), *question.options]
        for entry in recorded(PREDICTION):
            if (entry.about, entry.version) == (question.text, self._version):
                chosen = [each for each in choices if each.label == entry.guess]
                with contextlib.suppress(ValueError):
                    return chosen[0] if chosen else read_number(entry.guess, question.number_type)
        return None

    def __repr__(self) -> str:
        return self._question.as_text()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # ipywidgets would cut the text after 110 characters.
        return {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}

    @property
    def _is_locked(self) -> bool:
        return self._locked_text is not None

    def _choose_square(self, square: Move) -> None:
        if self._question.takes_square:
            self._choose(Guess(str(square), square))

    def _choose(self, guess: Guess) -> None:
        if not self._is_locked:
            self._box.value = ""
            self._guess = guess
            self._draw()

    def _on_typing(self) -> None:
        if self._is_locked:
            self._box.value = self._locked_text
            return
        if self._box.value.strip():
            self._guess = None
        self._draw()

    def _commit(self) -> None:
        if self._is_locked:
            return
        try:
            guess = self._entered_guess()
        except ValueError as error:
            self._say(f'<p class="ttt-problem">{to_html(str(error))}</p>')
            return
        self._reveal(guess)

    def _reveal(self, guess: Guess) -> None:
        self._lock(guess)
        self._say(beside_guess(guess) + '<p class="ttt-working">Working it out...</p>')
        try:
            board = self._question.board if self._question.takes_square else None
            answer = self._prediction.answer(guess, board)
        except KeyboardInterrupt:
            self._say(beside_guess(guess) + paragraphs("Interrupted. Run this cell to try again."))
            return
        if answer.is_final:
            _COMMITTED[repr(self)] = self._code, guess, answer
            about = self._question.text
            add_to_the_record(Entry(PREDICTION, about, self._version, answer.matches, guess.label))
        self._draw(answer)

    def _lock(self, guess: Guess) -> None:
        if guess.precision is not None and not self._box.value:  # it was typed earlier
            self._box.value = guess.label
        self._guess, self._locked_text, self._box.disabled = guess, self._box.value, True
        self._commit_button.description = "Committed"
        self._commit_button.add_class("ttt-locked")

    def _entered_guess(self) -> Guess:
        if self._box.value.strip():
            return read_number(self._box.value, self._question.number_type)
        if self._guess is None:
            raise ValueError(f"{self._question.instruction} first.")
        return self._guess

    def _prompt(self) -> str:
        if self._guess is None:
            text = f"{self._question.instruction}, then press Commit."
        else:
            text = f"Your guess: {self._guess.label}. You can change it until you commit."
        return f'<p class="ttt-caption">{to_html(text)}</p>'

    def _say(self, html: str) -> None:
        self._status.value = f'<div role="status">{html}</div>'

    def _draw(self, answer: Answer = UNANSWERED) -> None:
        self._say(answer.html or self._prompt())
        chosen = self._guess.label if self._guess else None
        for option, made in zip(self._question.options, self._choices, strict=True):
            made._dom_classes = looks(
                option=True,
                lines="\n" in option.label,
                chosen=option.label == chosen,
                answer=any(option.label == each.label for each in answer.options),
                inert=self._is_locked,
            )
        if board := answer.new_board or self._question.board:
            classes = {
                (row, col): looks(
                    top=row == 0,
                    left=col == 0,
                    chosen=str((row, col)) == chosen,
                    answer=(row, col) in answer.squares,
                    inert=self._is_locked or not self._question.takes_square,
                )
                for row in range(len(board))
                for col in range(len(board[0]))
            }
            self._grid.draw(board, classes=classes)


def _question_of(text: str, function: Function, args: Sequence[Any], options: Any) -> Question:
    _require_a_call(text, function, args)
    name = function_name(function)
    board = next((rules.copy_board(arg) for arg in args if is_board(arg)), None)
    if options is not None:
        return Question(text, board, _labelled(options))

    kinds = _returned_types(function)
    may_be_none = NoneType in kinds
    kinds = [kind for kind in kinds if kind is not NoneType]
    if kinds == [bool]:
        answers = [True, False, None] if may_be_none else [True, False]
        return Question(text, board, _labelled(answers))
    if kinds and all(kind in (int, float) for kind in kinds):
        number_type = float if float in kinds else int
        return Question(text, board, takes_number=True, number_type=number_type)
    if kinds and all(map(_stands_for_squares, kinds)):
        if board is None:
            raise ValueError(
                f"{name} returns a square or a board, but there is no board to click. "
                "Pass a board after the function, or give options=[...]."
            )
        no_square = [Guess(NO_SQUARE, None)] if may_be_none else []
        return Question(text, board, no_square, takes_square=True)
    if str in kinds:
        raise ValueError(f'{name} returns text, so give options, such as options=["X", "O"].')
    return Question(text, board, takes_square=board is not None, takes_number=True)


def _require_a_call(text: object, function: object, args: Sequence[Any]) -> None:
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f"predict needs a question first, as text, not {brief(text)}.")
    if not callable(function):
        raise ValueError(
            f"predict needs a function after the question, not {brief(function)}. Do not call it "
            'yourself: write ttt.predict("...", best_move, board), with no brackets after its name.'
        )
    if not accepts(function, len(args)):
        count = "1 argument" if len(args) == 1 else f"{len(args)} arguments"
        raise ValueError(
            f"`{name_of(function)}` cannot be called with {count}. List its arguments after its "
            "name, and write options= before the options."
        )


def _labelled(options: Any) -> list[Guess]:
    if isinstance(options, str) or not isinstance(options, Sequence) or len(options) < 2:
        raise ValueError(f"options must be a list of two or more answers, not {brief(options)}.")
    labels = [each.replace("`", "") if isinstance(each, str) else repr(each) for each in options]
    # Without quotes, " " could not be seen, and "1" could not be told from 1.
    if any(map(_needs_quotes, labels)) or len(set(labels)) < len(labels):
        labels = [as_code(each) for each in options]
    if repeated := [label for label in labels if labels.count(label) > 1]:
        raise ValueError(f"options holds {repeated[0]} twice.")
    return [Guess(*pair) for pair in zip(labels, copy.deepcopy(options), strict=True)]


def _needs_quotes(label: str) -> bool:
    is_several_lines = "\n" in label.strip()
    return not is_several_lines and (not label or label != label.strip())


def _returned_types(function: Function) -> list[Any]:
    """The alternatives in the return annotation. Empty if there is none that can be read."""
    try:
        annotation = inspect.signature(function).return_annotation
        names = vars(typing) | vars(rules) | getattr(inspect.unwrap(function), "__globals__", {})
        holder = SimpleNamespace(__annotations__={"return": annotation})
        annotation = typing.get_type_hints(holder, names)["return"]
    except Exception:  # an annotation in quotes can hold any text
        return []
    if annotation is inspect.Signature.empty:
        return []
    if typing.get_origin(annotation) in (typing.Union, UnionType):
        return list(typing.get_args(annotation))
    return [annotation]


def _stands_for_squares(kind: Any) -> bool:
    """True for `Move`, for a collection of them, and for `Board`."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if not (isinstance(origin, type) and issubclass(origin, Collection) and inner):
        return False
    is_a_board = origin is list and typing.get_args(inner[0]) == (str,)
    return is_a_board or _is_move(kind) or (_is_move(inner[0]) and inner[1:] in ((), (...,)))


def _is_move(kind: Any) -> bool:
    return typing.get_origin(kind) is tuple and typing.get_args(kind) == (int, int)
