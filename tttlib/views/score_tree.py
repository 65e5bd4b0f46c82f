"""`score_tree`: a game tree with blanks, which the learner fills in."""

import random
from collections.abc import Sequence
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from tttlib.ai import tree
from tttlib.ai.search import top_score
from tttlib.ai.tree import Node, signed
from tttlib.drawing.boards import GREY
from tttlib.drawing.markup import paragraphs, to_html
from tttlib.drawing.sketch import Picture, Point, Text
from tttlib.drawing.tree_sketch import BEST, Layout
from tttlib.drawing.trees import grown, is_no_board
from tttlib.game.choice import game_of
from tttlib.game.game import AnyMove, Game, Position
from tttlib.views import score_tree_words as words
from tttlib.views.panel import FOLDER, Panel, button, side_column, status_line
from tttlib.views.score_tree_quiz import FAR, Kind, Question, Quiz, another_quiz
from tttlib.views.score_tree_words import CUT, SEARCH, mark

MOST_ENDS, MOST_LEAVES = 14, 16  # for boards, and for numbers
MOST_LEVELS = 12
COLUMN, BOARD = 62, 51  # pixels: small enough to leave room for the words beside the tree
BOX_WIDTH, BOX_HEIGHT = 40, 17  # of a drawn box, which a real one covers in the widget
BUTTONS_HEIGHT = 22  # the second button under a board of the last row
SHIFT = {Kind.ALPHA: -24, Kind.BETA: 40}  # two boxes share the space under one board
TOO_LARGE = "It is too large to score by hand. Start nearer the end of the game."
LETTERS = {Kind.ALPHA: "α", Kind.BETA: "β"}


def score_tree(
    board: Position,
    prune: bool = False,
    *,
    player: str | None = None,
    order: Sequence[AnyMove] = (),
    use_depth: bool = True,
    game: Game | None = None,
) -> widgets.Widget:
    """Return the board's game tree with blanks for the scores. Fill them in from the leaves up.

    With `prune`, you follow alpha-beta: you keep alpha and beta, and decide which moves are cut.
    The squares in `order` are tried first. With `use_depth=False` the scores are +1, 0 and -1.
    For a board you can give lists of numbers, such as [[3, 12], [2, 4]], with `player`
    "max" or "min".
    """
    if prune not in (True, False):
        raise ValueError(f"prune must be True or False, not {prune!r}.")
    if game is None and is_no_board(board):
        if order:
            raise ValueError("order is for boards, and not for a tree of numbers.")
        return TreeToScore(Quiz(tree.of_numbers(board, player, MOST_LEAVES), prune, False))
    game = game_of(game, board)
    player = game.whose_turn(board, player)
    game.require_unfinished(board, player)
    if top_score(game) > FAR:
        raise ValueError(f"score_tree needs a board with fewer than {FAR} squares.")
    if tree.count_ends(game, board, player, MOST_LEVELS, MOST_ENDS) > MOST_ENDS:
        raise ValueError(f"This tree has more than {MOST_ENDS} leaves. {TOO_LARGE}")
    root = grown(game, board, player, MOST_LEVELS, order)
    if not all(node.result or node.children for node in root.walk()):
        raise ValueError(f"This tree is more than {MOST_LEVELS} moves deep. {TOO_LARGE}")
    if any(node.level >= top_score(game) for node in root.walk()):
        use_depth = False  # a late win would score 0 or less
    return TreeToScore(Quiz(tree.scored(game, root, use_depth), prune, use_depth, game))


class Sheet(anywidget.AnyWidget):
    """A picture with boxes and buttons on it. It sends each answer with its blank's `key`."""

    _esm = (FOLDER / "score_tree.js").read_text(encoding="utf-8")
    _css = (FOLDER / "score_tree.css").read_text(encoding="utf-8")
    page = traitlets.Dict().tag(sync=True)


class TreeToScore(Panel):
    def __init__(self, quiz: Quiz) -> None:
        self._sheet, self._task, self._rules = Sheet(), widgets.HTML(), widgets.HTML()
        self._sheet.on_msg(lambda _, message, __: self._answer(message["key"], message["text"]))
        again = button("Start again", self._start_again)
        another = button(
            "Another tree", lambda: self._start(another_quiz(self._quiz, random.Random()))
        )
        has_others = quiz.game is None or quiz.game.is_classic
        buttons = widgets.HBox([again, another] if has_others else [again])
        column = side_column(self._task, self._rules, buttons)
        blank_tree = QuizPicture(quiz)
        super().__init__(
            f"Tree to score, from {blank_tree.layout.name(quiz.root)}", self._sheet, column
        )
        self.add_class("ttt-score-tree")
        self._goes = 0
        self._blank_tree = blank_tree.draw().svg
        self._start(quiz)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where no widget runs, as on GitHub, the tree shows with its blanks empty."""
        return {**super()._repr_mimebundle_(**options), "image/svg+xml": self._blank_tree}

    def _start_again(self) -> None:
        self._quiz.answered.clear()
        self._start(self._quiz)

    def _start(self, quiz: Quiz) -> None:
        self._quiz, self._picture = quiz, QuizPicture(quiz)
        self._goes += 1
        self._refused: dict[Question, str] = {}  # the last wrong answer to each question
        reminders = self._picture.layout.worded(paragraphs(*words.reminders(quiz)))
        self._rules.value = f'<div class="ttt-rules">{reminders}</div>'
        self._draw("")

    def _key(self, question: Question) -> str:
        """Never used twice, so an answer that arrives late cannot land on another question."""
        return f"{self._goes}-{self._quiz.questions.index(question)}"

    def _answer(self, key: str, text: str) -> None:
        question = next((each for each in self._quiz.open if self._key(each) == key), None)
        if question is None:
            return
        if objection := mark(self._quiz, question, text):
            if not self._quiz.is_too_early(question):  # an early number may well be right
                self._refused[question] = text
            self._draw(_remark("wrong", "Not yet.", objection))
        else:
            self._draw(_remark("right", "Right.", words.confirmation(question)))

    def _draw(self, remark: str) -> None:
        quiz, layout = self._quiz, self._picture.layout
        task = f'{paragraphs(words.instruction(quiz))}<div role="alert">{remark}</div>'
        task = f'{status_line(words.headline(quiz))}<div class="ttt-task">{task}</div>'
        self._task.value = layout.worded(task)
        self._sheet.page = {
            "svg": self._picture.draw().svg,
            "width": layout.width,
            "blanks": [self._blank(question) for question in quiz.open],
        }

    def _blank(self, question: Question) -> dict[str, Any]:
        x, y = self._picture.spot(question)
        node, layout = question.subject, self._picture.layout
        return {
            "key": self._key(question),
            "label": f"{question.kind.value} of {layout.name(node)} at depth {node.level}",
            "x": x,
            "y": y,
            "choices": [SEARCH, CUT] if question.kind is Kind.BRANCH else [],
            "refused": self._refused.get(question),
        }


def _remark(style: str, verdict: str, text: str) -> str:
    return f'<p class="ttt-{style}"><b>{verdict}</b> {to_html(text)}</p>'


class QuizPicture:
    """The tree as far as the learner has come, and where its boxes and buttons stand."""

    def __init__(self, quiz: Quiz) -> None:
        self._quiz = quiz
        self.layout = Layout(quiz.root, quiz.game, COLUMN, BOARD)
        if quiz.prune:
            self.layout.height += BUTTONS_HEIGHT

    def spot(self, question: Question) -> Point:
        """The middle of the box for its answer."""
        x, y = self.layout.places[question.subject].under
        return x + SHIFT.get(question.kind, 0), y + 3

    def draw(self) -> Picture:
        quiz = self._quiz
        path = quiz.open[0].windows if quiz.open else {}
        sketch = self.layout.sketch(self._labels(), quiz.cut, path, quiz.use_depth)
        for question in quiz.open:
            if question.kind is not Kind.BRANCH:
                x, y = self.spot(question)
                sketch.frame((x, y - 1.5), BOX_WIDTH, BOX_HEIGHT, GREY, 0.7)
        if path:
            self.layout.frame(sketch, quiz.open[0].subject)
            sketch.texts += self._window_texts(quiz.open[0])
        return sketch.picture()

    def _labels(self) -> dict[Node, str]:
        """What stands under each board. An empty label leaves room for a box, or for a window."""
        quiz, cut = self._quiz, self._quiz.cut
        labels = {node: "?" for node in quiz.root.walk() if node not in cut}
        labels |= {child: "cut" for node in labels for child in node.children if child in cut}
        labels |= {node: node.bound + signed(node.score) for node in quiz.scored}
        for question in quiz.open:
            labels |= dict.fromkeys([question.subject, *question.windows], "")
        return labels

    def _window_texts(self, question: Question) -> list[Text]:
        """Alpha and beta, under each board whose search is going on."""
        texts = []
        for node, (alpha, beta) in question.windows.items():
            if node is not question.subject:
                words = self.layout.worded(f"α {signed(alpha)}, β {signed(beta)}")
                texts.append(Text(self.layout.places[node].under, words, 8.5, BEST, bold=True))
        if question.kind in LETTERS:
            for each in next(stage for stage in self._quiz.stages if question in stage):
                x, y = self.spot(each)
                texts.append(Text((x - 31, y), LETTERS[each.kind], 10, BEST, bold=True))
                if each in self._quiz.answered:
                    answer = self.layout.worded(signed(each.answer))
                    texts.append(Text((x, y), answer, 10, BEST, bold=True))
        return texts
