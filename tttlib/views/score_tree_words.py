"""Marks an answer, and has the words for each step. A wrong number gets a fact about it."""

import re
from math import copysign

from tttlib.ai.tree import Node, signed
from tttlib.views.score_tree_quiz import FAR, Kind, Question, Quiz, searched
from tttlib.views.typed_number import read_number

SEARCH, CUT = "Search", "Cut"
STILL_OPEN = "Alpha is below beta, so the window is still open. This move could still matter."
CLOSED = "Here `alpha >= beta`, so the window is closed. This move cannot matter any more."
BEST_OF = {"O": max, "X": min}
EDGES = {"O": Kind.ALPHA, "X": Kind.BETA}  # the one that each side can move


def mark(quiz: Quiz, question: Question, text: str) -> str | None:
    """Record a right answer in the quiz, or say what is wrong with it."""
    given = text == CUT if question.kind is Kind.BRANCH else _read(text, question, quiz)
    if given is None or (quiz.game and given % 1):
        kind = "whole number" if quiz.game else "number"
        return f"Type a {kind}, with a minus sign if it is below zero."
    if quiz.is_too_early(question):
        return "This board takes its score from its children. Score the boards below it first."
    if given == question.answer:
        quiz.answered.append(question)
        return None
    if question.kind is Kind.BRANCH:
        return STILL_OPEN if given else CLOSED
    if question.kind is not Kind.SCORE:
        return _wrong_window(question, given)
    if question.node.children:
        return _wrong_parent(question, given, quiz.use_depth)
    return _wrong_leaf(question.node, given, quiz)


def _read(text: str, question: Question, quiz: Quiz) -> float | None:
    """Textbooks start alpha and beta at infinity, and lesson 9 at 100. Either will do."""
    given = read_number(text)
    if question.kind is Kind.SCORE:
        return given
    if endless := re.fullmatch(r"(\W*)(?:∞|inf|infinity)", text.strip().lower()):
        sign = read_number(endless[1] + "1")
        return None if sign is None else copysign(quiz.far, sign)
    if given in (-FAR, FAR) and quiz.is_within_far:
        return copysign(quiz.far, given)
    return given


def _wrong_leaf(leaf: Node, given: float, quiz: Quiz) -> str:
    truth = f"{leaf.result} has won here" if leaf.score else "nobody has won here"
    if given == 0:
        return f"0 is the score of a draw, but {truth}."
    if given * leaf.score <= 0:
        side, favoured = ("above", "O") if given > 0 else ("below", "X")
        return f"A score {side} zero means that {favoured} wins, but {truth}."
    if not quiz.use_depth:
        return "In this tree the only scores are +1, 0 and −1."
    if abs(given) > quiz.top:
        return "No score is that far from zero. A later win is worth less, so it is nearer to 0."
    if abs(given) == quiz.top:
        return f"{signed(given)} leaves out the depth. Each move takes one off a win's worth."
    return (
        f"{signed(given)} is a win for {leaf.result} at depth {quiz.top - abs(given):g}. "
        "Count the moves from the top board down to this one."
    )


def _wrong_parent(question: Question, given: float, use_depth: bool) -> str:
    node, said, (alpha, beta) = question.node, signed(given), question.window
    player, scores = node.player, [child.score for child in searched(node)]
    wish = "O wants a high score." if player == "O" else "X wants a low score."
    if given in (min(scores), max(scores)):
        worst = "lowest" if player == "O" else "highest"
        return f"It is {player}'s turn, and {said} is the {worst} child. {wish}"
    if given in scores:
        return f"One child scores {said}, but {player} has a better move. {wish}"
    # Lesson 9's `alphabeta` returns the edge of the window when no child improves on it.
    edge = alpha if player == "O" else beta
    if given == edge and edge == BEST_OF[player](edge, *scores):
        return (
            f"{said} is this board's {EDGES[player].value}, which came from above. Your code may "
            "return that. On the tree, write the score of the best child that was searched."
        )
    if given == sum(scores):
        return f"{said} is the sum of the children's scores. But {player} can play only one move."
    fact = f"No {_child(node)} scores {said}"
    if -given in scores:
        return f"{fact}. A score keeps its sign on its way up."
    if use_depth and any(score and abs(given - score) == 1 for score in scores):
        return f"{fact}. The depth counts only once, at the leaf."
    return f"{fact}. A board takes the score of one of its children."


def _child(node: Node) -> str:
    return "child" if searched(node) == node.children else "child that was searched"


def _wrong_window(question: Question, given: float) -> str:
    player, said = question.node.player, signed(given)
    own = EDGES[player].value
    if question.kind is not EDGES[player]:
        return f"It is {player}'s turn on this board, so only {own} can change here."
    if given == getattr(question.window, own):
        return f"{said} is the old {own}. {player} has just found something better than that."
    if given == question.latest_score:
        backwards = "down" if player == "O" else "up"
        return f"{said} is the child's score, but {own} never goes {backwards}."
    return f"{said} is neither the old {own} nor the score of the child that was just searched."


def headline(quiz: Quiz) -> str:
    if not quiz.open:
        return f"Done: the top board scores {signed(quiz.root.score)}."
    if not quiz.prune:
        return f"{len(quiz.answered)} of {len(quiz.questions)} boards scored."
    asked = {Kind.SCORE: "What does this board score?", Kind.BRANCH: "Search this move, or cut it?"}
    return asked.get(quiz.open[0].kind, "What are alpha and beta now?")


def instruction(quiz: Quiz) -> str:
    if not quiz.open:
        return _meaning(quiz)
    if not quiz.prune:
        start = "with the leaves, where the game is over" if quiz.game else "just above the leaves"
        return (
            f"Start {start}, and work upwards. "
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
    typing = "For ∞, type `inf` or 100. " if quiz.is_within_far else "For ∞, type `inf`. "
    window = (
        f"At the top, alpha (α) starts at {signed(-quiz.far)} and beta (β) at {signed(quiz.far)}. "
        f"{'' if quiz.game else typing}A child starts with its parent's. Alpha can go up at "
        "O's turns, and beta down at X's. The window closes when `alpha >= beta`."
    )
    return [scores, window]


def confirmation(question: Question) -> str:
    """Why a right answer is right."""
    if question.kind is Kind.SCORE:
        return _why_score(question.node)
    if question.kind is Kind.BRANCH:
        return _why_cut(question) if question.answer else "The window is open, so we go on."
    name = question.kind.value
    verb = "stays" if question.answer == getattr(question.window, name) else "becomes"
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
        why = f"{node.player} takes the {best} {_child(node)}, {score}."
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
