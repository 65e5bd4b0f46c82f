"""The questions that a tree asks, in their order, and other trees to practise on."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from math import inf

from tttlib.ai import minimax_3x3, tree
from tttlib.ai.search import top_score
from tttlib.ai.tree import Node, Window
from tttlib.game.game import Game
from tttlib.game.rules import OTHER, empty_cells, new_board

FAR = 100  # beyond every score. Lesson 9 starts alpha and beta here.
MOVES_PLAYED = 6  # with four squares left, few trees are narrow enough
# Left to chance, most trees would be won with the next move.
TOP_SCORES = [-9, -7, 0, 0, 7, 9]
LEAVES = range(1, 21)
TRIES = 50  # some shapes allow no cut


class Kind(Enum):
    SCORE = "score"
    ALPHA = "alpha"
    BETA = "beta"
    BRANCH = "branch"  # is the next move cut? The answer is True or False.


@dataclass(frozen=True, eq=False)
class Question:
    kind: Kind
    node: Node
    answer: float
    # With pruning: the windows of the boards from the root to `node`, as the question is asked.
    windows: Mapping[Node, Window] = field(default_factory=dict)
    done: int = 0  # with pruning: how many children of `node` have their score

    @property
    def window(self) -> Window:
        return self.windows.get(self.node, Window())

    @property
    def subject(self) -> Node:
        """The board to look at."""
        return self.node.children[self.done] if self.kind is Kind.BRANCH else self.node

    @property
    def latest_score(self) -> float:
        return self.node.children[self.done - 1].score


class Quiz:
    """One go at one tree. The questions of a stage are open together."""

    def __init__(self, root: Node, prune: bool, use_depth: bool, game: Game | None = None) -> None:
        """A tree of numbers has no `game`. Its leaves are given, and its window starts endless."""
        self.root, self.game, self.prune, self.use_depth = root, game, prune, use_depth
        self.top = top_score(game) if game else 0  # the score of a win at depth 0
        self.far = FAR if game else inf
        self.is_within_far = all(abs(node.score) < FAR for node in root.walk())
        self.answered: list[Question] = []
        if prune:
            tree.prune(root)
            self.stages = list(_alpha_beta_stages(root, {root: Window(-self.far, self.far)}))
        else:
            self.stages = [[Question(Kind.SCORE, node, node.score) for node in _leaves_up(root)]]
        if game is None:
            self.stages = [[each for each in stage if each.node.children] for stage in self.stages]

    @property
    def questions(self) -> list[Question]:
        return [question for stage in self.stages for question in stage]

    @property
    def open(self) -> list[Question]:
        """What can be answered now, with the best one to start on first. Empty at the end."""
        for stage in self.stages:
            if waiting := [question for question in stage if question not in self.answered]:
                return waiting
        return []

    @property
    def scored(self) -> set[Node]:
        nodes = {each.node for each in self.answered if each.kind is Kind.SCORE}
        if self.game is None:
            nodes |= {node for node in self.root.walk() if not node.children} - self.cut
        return nodes

    @property
    def cut(self) -> set[Node]:
        """The boards that the learner has cut so far."""
        cuts = [each for each in self.answered if each.kind is Kind.BRANCH and each.answer]
        branches = [child for each in cuts for child in each.node.children[each.done :]]
        return {node for branch in branches for node in branch.walk()}

    def is_too_early(self, question: Question) -> bool:
        """True for the score of a board whose children still wait for theirs."""
        return question.kind is Kind.SCORE and not self.scored.issuperset(searched(question.node))


def searched(node: Node) -> list[Node]:
    return [child for child in node.children if not child.skipped]


def _leaves_up(root: Node) -> list[Node]:
    """The leaves from left to right, and then the other boards row by row."""
    leaves = [node for node in root.walk() if not node.children]
    parents = [node for node in root.walk() if node.children]
    return leaves + sorted(parents, key=lambda node: -node.level)


def _alpha_beta_stages(node: Node, windows: Mapping[Node, Window]) -> Iterator[list[Question]]:
    """Alpha and beta are asked for only where a move is left, so that they decide something."""
    window = windows[node]
    for done, child in enumerate(node.children):
        if done:
            before = {**windows, node: window}
            window = window.after(node.player, node.children[done - 1].score)
            yield [
                Question(Kind.ALPHA, node, window.alpha, before, done),
                Question(Kind.BETA, node, window.beta, before, done),
            ]
            yield [Question(Kind.BRANCH, node, child.skipped, {**windows, node: window}, done)]
            if child.skipped:
                break
        yield from _alpha_beta_stages(child, {**windows, node: window, child: window})
    yield [Question(Kind.SCORE, node, node.score, windows)]


def another_quiz(last: Quiz, chance: random.Random) -> Quiz:
    """Other leaves for a tree of numbers, or another position of the usual game."""
    if last.game is None:
        for _ in range(TRIES):
            branches = _refilled(last.root, chance.sample(LEAVES, len(LEAVES)))
            quiz = Quiz(tree.of_numbers(branches, last.root.player, len(LEAVES)), last.prune, False)
            if _is_instructive(quiz):
                break
        return quiz
    wanted = chance.choice(TOP_SCORES)
    while True:
        board, player = new_board(), chance.choice("XO")
        for row, col in chance.sample(empty_cells(board), MOVES_PLAYED):
            board[row][col] = player
            player = OTHER[player]
        if board != last.root.board and minimax_3x3.score(board, player) == wanted:
            root = tree.scored(last.game, tree.grow(last.game, board, player, 9), last.use_depth)
            quiz = Quiz(root, last.prune, last.use_depth, last.game)
            if _is_instructive(quiz):
                return quiz


def _refilled(node: Node, numbers: list[int]) -> object:
    return [_refilled(child, numbers) for child in node.children] or numbers.pop()


def _is_instructive(quiz: Quiz) -> bool:
    """Each side has a choice that matters. With pruning, something is cut."""
    nodes = list(quiz.root.walk())
    choosers = {node.player for node in nodes if len({each.score for each in node.children}) > 1}
    return len(choosers) == 2 and (not quiz.prune or any(node.skipped for node in nodes))
