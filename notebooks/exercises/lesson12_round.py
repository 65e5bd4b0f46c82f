"""Lesson 12: the loop that joins the four steps of the tree search."""

import copy
import random
from collections.abc import Iterator
from typing import Any

from tttlib.judging import Judge, Like, Mistake, Problem, Trial, exercise

from . import oracle
from .judges import Function
from .lesson12_monte_carlo import (
    Node,
    back_up,
    difference,
    expand_node,
    node_code,
    node_of,
    select_child,
)
from .oracle import RIVAL, every_turn, text

ELSEWHERE = "a position of another game"


def _one_round(function: Function, root: Node, result: str) -> Any:
    """The tree afterwards. Each playout ends with this result."""
    root, expanded, played_out = copy.deepcopy(root), list[Any](), list[Any]()

    def expand(node: Node) -> None:
        expanded.append(node)
        if node["board"] != ELSEWHERE:
            expand_node(node)

    def play_out(node: Node) -> str:
        played_out.append(node)
        return result

    function(root, expand, play_out)
    for name, nodes in [("expand", expanded), ("play_out", played_out)]:
        if len(nodes) != 1:
            flaw = f"has to call `{name}` once, but called it {len(nodes)} times."
            advice = "" if nodes else "Use the two functions that it is given."
            return Problem(flaw, Mistake(None, advice))
    if played_out[0] is not expanded[0]:
        return Problem("has to hand `play_out` the same node as `expand`.")
    return root


def _wrong_tree(trial: Trial) -> Any:
    return difference("root", trial.value, trial.expected)


def _tree_code(place: str, node: Node) -> Iterator[str]:
    yield f"{place} = {node_code(node)}"
    for move, child in node["children"].items():
        yield from _tree_code(f'{place}["children"][{move}]', child)


def _round_code(name: str, root: Node, result: str) -> str:
    expand = "lambda node: None" if root["board"] == ELSEWHERE else "expand_node"
    call = f'{name}(root, {expand}, lambda node: "{result}")'
    return "\n".join([*_tree_code("root", root), call, "root"])


def _path(root: Node) -> list[Node]:
    return [root, *_path(root["children"][select_child(root)[0]])] if root["children"] else [root]


def _in_another_game(node: Node) -> Node:
    children = {move: _in_another_game(child) for move, child in node["children"].items()}
    return node | {"board": ELSEWHERE, "children": children}


def _trees() -> Iterator[tuple[Node, str]]:
    """trees of up to 20 rounds, in Tic Tac Toe and in a game that it cannot look into"""
    chance = random.Random(0)
    turns = [turn for turn in every_turn() if not oracle.result(text(turn[0]))]
    for board, mark in sorted(turns[::400], key=lambda turn: text(turn[0]).count(" ")):
        root = node_of(board, RIVAL[mark])
        for _ in range(20):
            result = chance.choice(["O", "X", "draw"])
            # Between equal children, `select_child` may take any.
            if all(len(set(select_child(node))) == 1 for node in _path(root)[:-1]):
                yield from [(root, result), (_in_another_game(root), result)]
            root = _one_round(run_round, root, result)


def _backing_up(part: slice) -> Function:
    def round_of(root: Node, expand: Function, play_out: Function) -> None:
        path = _path(root)
        expand(path[-1])
        back_up(path[part], play_out(path[-1]))

    return round_of


def _only_one_level(root: Node, expand: Function, play_out: Function) -> None:
    path = _path(root)[:2]
    expand(path[-1])
    back_up(path, play_out(path[-1]))


@exercise(
    Judge(
        accepts=lambda tree, right: not difference("root", tree, right),
        complain=_wrong_tree,
        observe=_one_round,
        code=_round_code,
    ),
    cases=_trees,
    wrong=[
        Like(None, "The root is missing from its path.", _backing_up(slice(1, None))),
        Like(None, "The last node is missing from its path.", _backing_up(slice(-1))),
        Like(None, "Only the last node is backed up.", _backing_up(slice(-1, None))),
        Like("cut_off", "It walks down only one level.", _only_one_level),
    ],
)
def run_round(root: Node, expand: Function, play_out: Function) -> None:
    _backing_up(slice(None))(root, expand, play_out)
