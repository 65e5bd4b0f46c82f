"""Marks an answer, and has the words for each step. A wrong number gets a fact about it."""

import re
from enum import Enum
from typing import NamedTuple

from tttlib.ai.tree import Node, signed
from tttlib.views.score_tree_quiz import Kind, Question, Quiz, searched

SEARCH, CUT = "Search", "Cut"
_NUMBER = re.compile(
    r"\s*(?P<sign>[-+−–—]?)\s*(?:(?P<digits>\d{1,12}([.,]\d{1,6})?)|inf|infinity|∞)\s*"
)


class Reason(Enum):
    """The values are the words, with gaps that `_words` fills."""

    NOT_A_NUMBER = "Type a {kind}, with a minus sign if it is below zero."
    TOO_EARLY = "This board takes its score from its children. Score the boards below it first."

    DRAWN = "A score {side} zero means that {favoured} wins, but nobody has won here."
    NOT_DRAWN = "0 is the score of a draw, but {winner} has won here."
    OTHER_WINNER = "A score {side} zero means that {favoured} wins, but {winner} has won here."
    NOT_A_SCORE = "In this tree the only scores are +1, 0 and −1."
    NO_DEPTH = "{given} leaves out the depth. A win is worth one less for each move that it takes."
    OTHER_DEPTH = (
        "{given} is a win for {winner} at depth {depth}. Count the moves from the top board down "
        "to this one."
    )
    TOO_LARGE = "No score is that far from zero. A later win is worth less, so it is nearer to 0."

    WORST_CHILD = "It is {player}'s turn, and {given} is the {worst} child. {wish}"
    MIDDLE_CHILD = "One child scores {given}, but {player} has a better move. {wish}"
    INHERITED = (
        "{given} is this board's {own}, which came from above. Your code may return that. "
        "On the tree, write the score of the best child that was searched."
    )
    SUM = "{given} is the sum of the children's scores. But {player} can play only one move."
    SIGN_TURNED = "No {child} scores {given}. A score keeps its sign on its way up."
    ONE_OFF = "No {child} scores {given}. The depth counts only once, at the leaf."
    NO_CHILD = "No {child} scores {given}. A board takes the score of one of its children."

    NOT_THEIR_TURN = "It is {player}'s turn on this board, so only {own} can change here."
    NOT_UPDATED = "{given} is the old {own}. {player} has just found something better than that."
    WRONG_WAY = "{given} is the child's score, but {own} never goes {backwards}."
    NEITHER = "{given} is neither the old {own} nor the score of the child that was just searched."

    STILL_OPEN = "Alpha is below beta, so the window is still open. This move could still matter."
    CLOSED = "Here `alpha >= beta`, so the window is closed. This move cannot matter any more."


class Objection(NamedTuple):
    reason: Reason
    words: str


def mark(quiz: Quiz, question: Question, text: str) -> Objection | None:
    """Record a right answer in the quiz, or return what is wrong with it."""
    given = _read(question, text, quiz.far)
    if given is None or (quiz.game and given % 1):
        kind = "whole number" if quiz.game else "number"
        return Objection(Reason.NOT_A_NUMBER, Reason.NOT_A_NUMBER.value.format(kind=kind))
    if quiz.is_too_early(question):
        return Objection(Reason.TOO_EARLY, Reason.TOO_EARLY.value)
    if given == question.answer:
        quiz.answered.append(question)
        return None
    reason = _reason(question, given, quiz)
    return Objection(reason, _words(reason, question.node, given, quiz.top))


def _read(question: Question, text: str, far: float) -> float | None:
    if question.kind is Kind.BRANCH:
        return text == CUT
    number = _NUMBER.fullmatch(text.lower())
    if not number or (question.kind is Kind.SCORE and not number["digits"]):
        return None
    size = (
        float(number["digits"].replace(",", ".")) if number["digits"] else far
    )  # textbooks start alpha and beta at infinity
    return size if number["sign"] in ("", "+") else -size


def _reason(question: Question, given: float, quiz: Quiz) -> Reason:
    if question.kind is Kind.BRANCH:
        return Reason.CLOSED if question.answer else Reason.STILL_OPEN
    if question.kind is not Kind.SCORE:
        return _window_reason(question, given)
    if question.node.children:
        return _parent_reason(question, given, quiz.use_depth)
    return _leaf_reason(question.answer, given, quiz)


def _leaf_reason(score: float, given: float, quiz: Quiz) -> Reason:
    if score == 0:
        return Reason.DRAWN
    if given == 0:
        return Reason.NOT_DRAWN
    if (given > 0) != (score > 0):
        return Reason.OTHER_WINNER
    if not quiz.use_depth:
        return Reason.NOT_A_SCORE
    if abs(given) == quiz.top:
        return Reason.NO_DEPTH
    return Reason.OTHER_DEPTH if abs(given) < quiz.top else Reason.TOO_LARGE


def _parent_reason(question: Question, given: float, use_depth: bool) -> Reason:
    scores = [child.score for child in searched(question.node)]
    if given in scores:
        return Reason.WORST_CHILD if given in (min(scores), max(scores)) else Reason.MIDDLE_CHILD
    # Lesson 9's `alphabeta` returns the edge of the window when no child improves on it.
    if question.node.player == "O" and given == question.window.alpha > max(scores):
        return Reason.INHERITED
    if question.node.player == "X" and given == question.window.beta < min(scores):
        return Reason.INHERITED
    if given == sum(scores):
        return Reason.SUM
    if -given in scores:
        return Reason.SIGN_TURNED
    if use_depth and any(score and abs(given - score) == 1 for score in scores):
        return Reason.ONE_OFF
    return Reason.NO_CHILD


def _window_reason(question: Question, given: float) -> Reason:
    is_alpha = question.kind is Kind.ALPHA
    if is_alpha != (question.node.player == "O"):
        return Reason.NOT_THEIR_TURN
    if given == (question.window.alpha if is_alpha else question.window.beta):
        return Reason.NOT_UPDATED
    return Reason.WRONG_WAY if given == question.latest_score else Reason.NEITHER


def _words(reason: Reason, node: Node, given: float, top: int) -> str:
    is_max = node.player == "O"
    return reason.value.format(
        given=f"{given:+.13g}".replace("-", "−") if given else "0",  # `signed` rounds large ones
        side="above" if given > 0 else "below",
        favoured="O" if given > 0 else "X",
        depth=f"{top - abs(given):g}",
        winner=node.result,
        player=node.player,
        wish="O wants a high score." if is_max else "X wants a low score.",
        worst="lowest" if is_max else "highest",
        own="alpha" if is_max else "beta",
        backwards="down" if is_max else "up",
        child="child" if searched(node) == node.children else "child that was searched",
    )


def headline(quiz: Quiz) -> str:
    if not quiz.open:
        return f"Done: the top board scores {signed(quiz.root.score)}."
    if not quiz.prune:
        return f"{len(quiz.answered)} of {len(quiz.questions)} boards scored."
    return {
        Kind.SCORE: "What does this board score?",
        Kind.ALPHA: "What are alpha and beta now?",
        Kind.BETA: "What are alpha and beta now?",
        Kind.BRANCH: "Search this move, or cut it?",
    }[quiz.open[0].kind]


def instruction(quiz: Quiz) -> str:
    if not quiz.open:
        return _meaning(quiz)
    if not quiz.prune:
        start = (
            "with the leaves, where the game is over," if quiz.game else "just above the leaves,"
        )
        return (
            f"Start {start} and work upwards. "
            "Type each score in the box under its board, and press Enter."
        )
    question = quiz.open[0]
    alpha, beta = map(signed, question.window)
    if question.kind is Kind.BRANCH:
        return (
            f"The board in the frame is the next move that {question.node.player} could try. "
            f"On the board above it, alpha is {alpha} and beta is {beta}."
        )
    if question.kind is not Kind.SCORE:
        return (
            f"It is {question.node.player}'s turn on the board in the frame. So far its alpha was "
            f"{alpha} and its beta was {beta}. A child has just scored "
            f"{signed(question.latest_score)}. Fill in both boxes, with Enter after each."
        )
    if not question.node.children:
        return "The search has come down to a leaf. Type its score in the box, and press Enter."
    return (
        "The search below the board in the frame is over. Take its score from the children that "
        "were searched, and type only the number."
    )


def reminders(quiz: Quiz) -> list[str]:
    """The rules, which stay on the screen."""
    top = quiz.top
    if quiz.use_depth:
        scores = f"A win for O scores `{top} - depth`, a win for X `depth - {top}`, and a draw 0."
    else:
        scores = "A win for O scores +1, a win for X −1, and a draw 0."
    if not quiz.game:
        scores = "O takes its highest child, and X its lowest."
    if not quiz.prune:
        rest = "Any other board takes its best child's score, for the player to move."
        return [scores, rest] if quiz.game else [scores]
    window = (
        f"At the top, alpha (α) starts at {signed(-quiz.far)} and beta (β) at {signed(quiz.far)}. "
        f"{'' if quiz.game else 'Type `inf` for ∞. '}A child starts with its "
        "parent's. Alpha can go up at O's turns, and beta down at X's. The window closes when "
        "`alpha >= beta`."
    )
    return [scores, window]


def confirmation(question: Question) -> str:
    """Why a right answer is right."""
    if question.kind is Kind.SCORE:
        return _why_score(question.node)
    if question.kind is Kind.BRANCH:
        return _why_cut(question) if question.answer else "The window is open, so we go on."
    name = question.kind.value
    old = question.window.alpha if question.kind is Kind.ALPHA else question.window.beta
    verb = "stays" if question.answer == old else "becomes"
    return f"{name.capitalize()} {verb} {signed(question.answer)}."


def _why_score(node: Node) -> str:
    score = signed(node.score)
    if not node.children:
        result = node.result
        return "A draw scores 0." if result == "draw" else f"This win for {result} scores {score}."
    if len(node.children) == 1:
        why = f"{node.player} has only one move, and it scores {score}."
    else:
        best = "highest" if node.player == "O" else "lowest"
        among = "" if searched(node) == node.children else " that was searched"
        why = f"{node.player} takes the {best} child{among}, {score}."
    if node.bound:
        limit = "at least" if node.bound == "≥" else "at most"
        why += f" Moves below were cut, so this is a bound: the true score is {limit} {score}."
    return why


def _why_cut(question: Question) -> str:
    alpha, beta = map(signed, question.window)
    if question.node.player == "O":
        return (
            f"O can get at least {alpha} here, but higher up X is already sure of at most {beta}. "
            "So X gains nothing by coming here."
        )
    return (
        f"X can get {beta} or less here, but higher up O is already sure of at least {alpha}. "
        "So O gains nothing by coming here."
    )


def _meaning(quiz: Quiz) -> str:
    score = quiz.root.score
    winner = "O" if score > 0 else "X"
    if not quiz.game:
        meaning = "That is the leaf at which best play ends."
    elif score == 0:
        meaning = "If both sides play their best, the game is a draw."
    elif not quiz.use_depth:
        meaning = f"If both sides play their best, {winner} wins."
    elif abs(score) == quiz.top - 1:
        meaning = f"If {winner} plays its best, it wins with the next move."
    else:
        meaning = (
            f"If both sides play their best, {winner} wins after {quiz.top - abs(score):g} moves, "
            "counting the moves of both."
        )
    if not quiz.prune:
        return meaning
    if not quiz.cut:
        return f"{meaning} With the moves in this order, nothing could be cut."
    total = len(list(quiz.root.walk()))
    return (
        f"{meaning} You cut {len(quiz.cut)} of the {total} boards, and a search of all {total} "
        "gives the same score."
    )
