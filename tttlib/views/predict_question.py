"""What `predict` asks, and which guesses it takes."""

import copy
import inspect
import json
import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from tttlib.drawing.markup import brief
from tttlib.game.notation import board_text
from tttlib.game.rules import Board, Move, copy_board, is_board
from tttlib.learner_code.inspection import Function, accepts, name_of

TEXT_WIDTH = 88
NO_SQUARE = "No square"
Options = dict[str, Any]  # the values, by their labels


class Question(NamedTuple):
    text: str
    board: Board | None
    options: Options
    takes_square: bool = False
    takes_number: bool = False
    is_a_count: bool = False

    @property
    def instruction(self) -> str:
        if self.takes_square and self.takes_number:
            return "Click a square or type a number"
        if self.takes_square:
            return f'Click a square or "{NO_SQUARE}"' if self.options else "Click a square"
        return "Type a number" if self.takes_number else "Choose an answer"

    def as_text(self) -> str:
        """What shows where no widget runs."""
        parts = [textwrap.fill(f"Predict: {self.text}", TEXT_WIDTH)]
        if self.board:
            rows = board_text(self.board).split("/")
            parts.append("\n".join("    " + " ".join(row) for row in rows))
        if self.options and not self.takes_square:
            parts.append("\n".join(f"( ) {label}" for label in self.options))
        return "\n\n".join([*parts, "Run this cell in JupyterLab to enter your guess."])


def question_of(text: str, function: Function, args: Sequence[Any], options: object) -> Question:
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f"predict needs a question first, as text, not {brief(text)}.")
    if not callable(function):
        raise ValueError(
            f"predict needs a function after the question, not {brief(function)}. Do not call it "
            'yourself: write ttt.predict("...", best_move, board), with no brackets after its name.'
        )
    name = name_of(function)
    if not accepts(function, len(args)):
        raise ValueError(
            f"`{name}` cannot be called with {brief(list(args))}. List its arguments after its "
            "name, and write options= before the options."
        )
    board = next((copy_board(arg) for arg in args if is_board(arg)), None)
    if options is not None:
        return Question(text, board, _labelled(options))
    try:
        returns = inspect.signature(function, eval_str=True).return_annotation
    except Exception:  # an annotation in quotes can hold any text
        returns = None
    if returns is bool:
        return Question(text, board, _labelled([True, False]))
    if returns == bool | None:
        return Question(text, board, _labelled([True, False, None]))
    if returns in (int, float):
        return Question(text, board, {}, takes_number=True, is_a_count=returns is int)
    if returns in (str, str | None):
        raise ValueError(f'For what `{name}` returns, give options, such as options=["X", "O"].')
    if returns in (Move, Move | None, list[Move], set[Move], Board):
        if board is None:
            raise ValueError(f"`{name}` returns squares, but there is no board to click.")
        no_square = {NO_SQUARE: None} if returns == Move | None else {}
        return Question(text, board, no_square, takes_square=True)
    return Question(text, board, {}, takes_square=board is not None, takes_number=True)


def _labelled(options: object) -> Options:
    if isinstance(options, str) or not isinstance(options, Sequence) or len(options) < 2:
        raise ValueError(f"options must be a list of two or more answers, not {brief(options)}.")
    labels = [each if isinstance(each, str) else repr(each) for each in options]
    # Without quotes, " " could not be seen, and "1" could not be told from 1.
    if not all(label.strip() for label in labels) or len(set(labels)) < len(labels):
        labels = [as_code(each) for each in options]
    if repeated := [label for label in labels if labels.count(label) > 1]:
        raise ValueError(f"options holds {repeated[0]} twice.")
    return dict(zip(labels, copy.deepcopy(options), strict=True))


def as_code(value: object) -> str:
    """Text stands in double quotes, as the lessons write it."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
