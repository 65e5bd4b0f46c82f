"""`predict`: the learner commits to a guess, and only then is the answer worked out."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from tttlib.checker.learner_record import PREDICTION, Entry, add_to_the_record, recorded, version_of
from tttlib.drawing.boards import each_square
from tttlib.drawing.markup import paragraphs, to_html
from tttlib.game.rules import Move
from tttlib.learner_code.inspection import Function
from tttlib.learner_code.state import fingerprint
from tttlib.views.panel import FOLDER, Grid, Panel, button, looks, side_column
from tttlib.views.predict_question import Question, question_of
from tttlib.views.prediction import Answer, Prediction, beside_guess
from tttlib.views.typed_number import POINT_FOR_THOUSANDS, read_number

UNANSWERED = Answer("")
# By the question: the code that it was about, the guess, and the answer. Shift+Enter after a
# commit runs the cell again, and must not wipe them.
_COMMITTED: dict[str, tuple[list[Any], str, Answer]] = {}


def predict(
    question: str, function: Function, *args: Any, options: Sequence[Any] | None = None
) -> widgets.Widget:
    """Ask for a guess at `function(*args)`, and call it only once the guess is committed.

    The guess is one of `options`. Without them, the function's return annotation decides:
    True or False, a number, or a square of the first board among `args`.
    """
    return PredictionPanel(question_of(question, function, args, options), function, args)


class PredictionPanel(Panel):
    """A guess is a text: an option's label, a square, or a typed number.

    No button is ever disabled: it would lose the focus.
    """

    def __init__(self, question: Question, function: Function, args: Sequence[Any]) -> None:
        self._question, self._prediction = question, Prediction(question, function, args)
        self._code, self._version = fingerprint(function, *args), version_of(function, *args)
        self._guess, self._is_locked = "", False
        self._grid = Grid(self._choose_square)
        self._choices = [button(label, partial(self._choose, label)) for label in question.options]
        # Sent once, on leaving the box. Sent key by key, the last digits can arrive after a click.
        self._box = widgets.Text(placeholder="Your number", continuous_update=False)
        self._box.observe(self._on_typing, "value")
        self._commit_button = button("Commit", self._commit).add_class("ttt-submit")
        self._status = widgets.HTML()
        heading = widgets.HTML(f'<b class="ttt-tag">Predict</b> {to_html(question.text)}')
        parts = [heading.add_class("ttt-question")]
        if question.board:
            parts.append(widgets.Box([self._grid.box]).add_class("ttt-frame"))
        boxes = [self._box] if question.takes_number else []
        controls = widgets.Box([*self._choices, *boxes, self._commit_button])
        parts.append(side_column(controls.add_class("ttt-answers"), self._status))
        style = f"<style>{(FOLDER / 'predict.css').read_text(encoding='utf-8')}</style>"
        super().__init__("Prediction", *parts, widgets.HTML(style, layout={"display": "none"}))
        self.add_class("ttt-predict")
        self._draw()
        self._restore()

    def _restore(self) -> None:
        """An earlier guess: from this kernel, or else from the record."""
        if repr(self) in _COMMITTED:
            code, guess, answer = _COMMITTED[repr(self)]
            if code == self._code:
                self._lock(guess)
                self._draw(answer)
            return
        for entry in recorded(PREDICTION):
            is_this_one = entry.about == self._question.text and entry.version == self._version
            if is_this_one and self._is_a_guess(entry.guess):
                return self._reveal(entry.guess)

    def _is_a_guess(self, text: str) -> bool:
        question = self._question
        squares = [str(square) for square, _ in each_square(question.board or [])]
        if text in question.options or (question.takes_square and text in squares):
            return True
        return question.takes_number and read_number(text) is not None

    def __repr__(self) -> str:
        return self._question.as_text()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # ipywidgets would cut the text after 110 characters.
        return {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}

    def _choose_square(self, square: Move) -> None:
        if self._question.takes_square:
            self._choose(str(square))

    def _choose(self, guess: str) -> None:
        if not self._is_locked:
            self._box.value = ""
            self._guess = guess
            self._draw()

    def _on_typing(self, _: object) -> None:
        if not self._is_locked:
            self._guess = self._box.value.strip()
            self._draw()

    def _commit(self) -> None:
        if self._is_locked:
            return
        if self._question.is_a_count and POINT_FOR_THOUSANDS.fullmatch(self._guess):
            whole = self._guess.replace(".", "")
            problem = f"That point could mean thousands. Write {whole}, or another whole number."
        elif self._is_a_guess(self._guess):
            return self._reveal(self._guess)
        elif self._guess:
            problem = "That does not read as one number. Write it like 12, -3, 0.25 or 1/4."
        else:
            problem = f"{self._question.instruction} first."
        self._say(f'<p class="ttt-problem">{problem}</p>')

    def _reveal(self, guess: str) -> None:
        self._lock(guess)
        self._say(beside_guess(guess) + '<p class="ttt-working">Working it out...</p>')
        try:
            answer = self._prediction.answer(guess)
        except KeyboardInterrupt:
            self._say(beside_guess(guess) + paragraphs("Interrupted. Run this cell to try again."))
            return
        if answer.is_final:
            _COMMITTED[repr(self)] = self._code, guess, answer
            about = self._question.text
            add_to_the_record(Entry(PREDICTION, about, self._version, answer.matches, guess))
        self._draw(answer)

    def _lock(self, guess: str) -> None:
        self._guess, self._is_locked = guess, True
        self._box.value, self._box.disabled = guess, True
        self._commit_button.description = "Committed"
        self._commit_button.add_class("ttt-locked")

    def _say(self, html: str) -> None:
        self._status.value = f'<div role="status">{html}</div>'

    def _draw(self, answer: Answer = UNANSWERED) -> None:
        question = self._question
        prompt = f"{question.instruction}, then press Commit."
        if self._guess:
            prompt = f"Your guess: {self._guess}. You can change it until you commit."
        self._say(answer.html or f'<p class="ttt-caption">{to_html(prompt)}</p>')
        for label, made in zip(question.options, self._choices, strict=True):
            made._dom_classes = looks(
                option=True,
                lines="\n" in label,
                chosen=label == self._guess,
                answer=label in answer.right,
                inert=self._is_locked,
            )
        if board := answer.new_board or question.board:
            classes = {
                (row, col): looks(
                    top=row == 0,
                    left=col == 0,
                    chosen=str((row, col)) == self._guess,
                    answer=str((row, col)) in answer.right,
                    inert=self._is_locked or not question.takes_square,
                )
                for (row, col), _ in each_square(board)
            }
            self._grid.draw(board, classes, labels={})
