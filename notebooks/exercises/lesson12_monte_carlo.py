"""Lesson 12: random games, and the tree search. Chance is handed in, so the checks are exact."""

import itertools
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from tttlib import Board, Move
from tttlib.judging import Judge, Like, Mistake, Objection, Problem, Trial, brief, exercise

from . import oracle
from .judges import NUMBER, Function, as_squares, one_move
from .lesson10_bigger_boards import children_of
from .oracle import RIVAL, board_of, code_of, every_turn, free, o_to_move_late_first, text

Picker = Callable[[list[Move]], Move]
Node = dict[str, Any]
PLAYS_ON = Mistake("plays_on", "A finished game has no moves, even if squares are empty.")
UNUSED_PICK = Problem(
    "never called `pick`, although the game is not over.",
    Mistake("ignores_pick", "Every choice has to come from the `pick` that it is given."),
)


def _points_for(mover: str, result: str) -> float:
    return {mover: 1.0, "draw": 0.5, RIVAL[mover]: 0.0}[result]


class Pick(NamedTuple):
    """A way to pick a move that gives the same picks every time: `min`, `max`, or a seed."""

    way: Any

    def __repr__(self) -> str:
        return self.way.__name__ if callable(self.way) else f"random.Random({self.way}).choice"


def _with_picks(function: Function, board: Board, *args: Any) -> tuple[Any, list[list[Move]]]:
    """The last argument is a Pick. Gives the answer, and each list that a move was picked from."""
    *others, (way,) = args
    choose, offers = way if callable(way) else random.Random(way).choice, []

    def pick(moves: Any) -> Any:
        if not (isinstance(moves, list | tuple) and moves):
            raise Objection(
                "handed `pick` {found}, but it needs a list of moves.", found=brief(moves)
            )
        offers.append(sorted(moves))
        return choose(offers[-1])

    return function(board, *others, pick), offers


def _miscounted(when: str, offers: list[Any], needed: list[Any]) -> Problem:
    counts = f"Its calls come to {len(offers)}, and not to {len(needed)}."
    return Problem(f"has to call `pick` {when}. {counts}") if offers else UNUSED_PICK


def _one_playout(function: Function, board: Board, *args: Any) -> Any:
    right, needed = _with_picks(playout, board, *args)
    result, offers = _with_picks(function, board, *args)
    if offers and not needed:
        return Problem("called `pick`, although the game is over.", PLAYS_ON)
    if len(offers) != len(needed) and (result == right or not offers):
        return _miscounted("once for each move", offers, needed)
    if result == right and list(map(as_squares, offers)) != needed:
        return Problem("handed `pick` a list that is not `empty_cells(board)`.")
    return result


@exercise(
    Judge(observe=_one_playout),
    cases=lambda: ((*turn, Pick((min, max, n)[n % 3])) for n, turn in enumerate(every_turn())),
    scope=every_turn.__doc__,
)
def playout(board: Board, player: str, pick: Picker) -> str:
    position = text(board)
    while not (result := oracle.result(position)):
        position, player = oracle.moves(position, player)[pick(free(position))], RIVAL[player]
    return result


def _one_score(function: Function, board: Board, move: Move, *args: Any) -> Any:
    goes_on = not oracle.result(oracle.moves(text(board), "O")[move])
    score, offers = _with_picks(function, board, move, *args)
    return UNUSED_PICK if goes_on and not offers else score


def _one_move_each() -> Iterator[tuple[Board, Move, int, Pick]]:
    for number, board in enumerate(o_to_move_late_first()):
        moves = free(text(board))
        pick = Pick(number if number % 2 else min)
        yield board, moves[number % len(moves)], 1 + (number + 2) % 5, pick


@exercise(
    replace(NUMBER, observe=_one_score),
    cases=_one_move_each,
    scope=f"{o_to_move_late_first.__doc__}, with one move in each",
)
def playout_score(board: Board, move: Move, playouts: int, pick: Picker) -> float:
    child = board_of(oracle.moves(text(board), "O")[move])
    return fmean(_points_for("O", playout(child, "X", pick)) for _ in range(playouts))


def _one_choice(function: Function, board: Board, playouts: int, pick: Pick) -> Any:
    scores, needed = _with_picks(_scores, board, playouts, pick)
    move, offers = _with_picks(function, board, playouts, pick)
    # It may stop at a move that cannot be bettered, and need not score its only move.
    may_stop = 1 in scores.values() or len(scores) == 1
    if len(offers) == len(needed) or (may_stop and len(offers) < len(needed)):
        return move
    return _miscounted("for `playouts` playouts of each square", offers, needed)


def _scores(board: Board, playouts: int, pick: Picker) -> dict[Move, float]:
    return {move: playout_score(board, move, playouts, pick) for move in free(text(board))}


@exercise(
    replace(
        one_move(lambda _: "with these playouts the highest score is that of"),
        observe=_one_choice,
        seeks_the_best=True,
    ),
    # With a seed, the scores would depend on the order in which the moves are tried.
    cases=lambda: (
        (at, 1 + n % 3, Pick((min, max)[n % 2])) for n, at in enumerate(o_to_move_late_first())
    ),
    scope=o_to_move_late_first.__doc__,
)
def monte_carlo_move(board: Board, playouts: int, pick: Picker) -> list[Move]:
    return oracle.highest(_scores(board, playouts, pick))


def _counts() -> Iterator[tuple[float, int, int]]:
    """all the counts that a move can have while its parent has up to 20 visits"""
    yield from [(3, 4, 10), (0, 0, 10)]
    for visits, parent_visits in itertools.combinations(range(21), 2):
        for halves in range(2 * visits + 1):
            yield halves / 2 if halves % 2 else halves // 2, visits, parent_visits


@exercise(
    NUMBER,
    cases=_counts,
    wrong=[
        Like(
            "sum_not_average",
            "It adds the bonus to the total of the points.",
            lambda points, *visits: points + ucb(0, *visits),
        ),
    ],
)
def ucb(points: float, visits: int, parent_visits: int) -> float:
    if visits == 0:
        return math.inf
    return points / visits + math.sqrt(2 * math.log(parent_visits) / visits)


def node_of(board: Board, mover: str, visits: int = 0, points: float = 0) -> Node:
    """As the lesson's `new_node` makes it."""
    return {"board": board, "mover": mover, "visits": visits, "points": points, "children": {}}


def node_code(node: Node) -> str:
    counts = f", visits={node['visits']}, points={node['points']:g}" if node["visits"] else ""
    board = code_of(text(node["board"])) if isinstance(node["board"], list) else repr(node["board"])
    return f'new_node({board}, "{node["mover"]}"{counts})'


def _bounds(node: Node, visits: int) -> dict[Move, float]:
    return {move: ucb(c["points"], c["visits"], visits) for move, c in node["children"].items()}


def _move_to_the_chosen(function: Function, node: Node) -> Any:
    chosen = function(node)
    moves = [move for move, child in node["children"].items() if child is chosen]
    advice = "It has to return the child itself: a node, and not its move or its UCB."
    flaw = "returned {value}, which is not one of the node's children."
    if moves or chosen is None:
        return min(moves, default=None)
    return Problem(flaw, Mistake("wrong_type", advice), value=brief(chosen))


def _wrong_child(trial: Trial) -> Problem:
    if trial.value is None:
        return Problem("returned `None`, which is not one of the node's children.")
    bounds, best = _bounds(trial.args.node, trial.args.node["visits"]), trial.expected[0]
    most = "no visit yet" if bounds[best] == math.inf else f"{bounds[best]:.4g}"
    flaw = "picked the child for {move}, whose UCB is {got:.4g}, but {best} has {most}."
    return Problem(flaw, move=trial.value, got=bounds[trial.value], best=best, most=most)


def _family_code(name: str, node: Node) -> str:
    children = node["children"].items()
    lines = [f'node["children"][{move}] = {node_code(child)}' for move, child in children]
    return "\n".join([f"node = {node_code(node)}", *lines, f"{name}(node)"])


def _families() -> Iterator[Node]:
    """over a thousand nodes with made-up counts, close calls among them"""
    chance = random.Random(0)
    turns = [turn for turn in every_turn() if not oracle.result(text(turn[0]))]
    for (board, mark), most in zip(turns[::5], itertools.cycle([1, 3, 15, 15, 200])):
        node = node_of(board, RIVAL[mark], visits=1)
        for move, child in children_of(node["board"], mark).items():
            visits = chance.randint(0, most)
            node["children"][move] = node_of(child, mark, visits, chance.randint(0, 2 * visits) / 2)
            node["visits"] += visits
        yield node


@exercise(
    # Our programs list the moves to the children that they allow.
    Judge(
        accepts=lambda move, allowed: move in allowed,
        complain=_wrong_child,
        as_answer=lambda ours: lambda node: node["children"][ours(node)[0]],
        observe=_move_to_the_chosen,
        ask=lambda ours, node: ours(node),
        code=_family_code,
        seeks_the_best=True,
    ),
    cases=_families,
)
def select_child(node: Node) -> list[Move]:
    """The children's visits together, which are one fewer, may stand for the node's own."""
    counts = node["visits"], max(node["visits"] - 1, 1)
    return [move for visits in counts for move in oracle.highest(_bounds(node, visits))]


def difference(name: str, node: Any, right: Node) -> Problem | None:
    """The first entry of a node, or of a child, that is not as it should be."""
    if node == right:
        return None
    if not isinstance(node, dict):
        return Problem(f"left {{found}} in `{name}`, which is not a node.", found=brief(node))
    for key in ("mover", "board", "visits", "points"):  # a wrong mover explains a wrong mark
        if node.get(key) != right[key]:
            flaw = f'left `{name}["{key}"]` at {{found}}, but {{right}} is right.'
            return Problem(flaw, found=brief(node.get(key)), right=brief(right[key]))
    children = node.get("children")
    if not isinstance(children, dict) or set(children) != set(right["children"]):
        flaw = f"left `{name}` with children for {{found}}, but `{[*right['children']]}` is right."
        return Problem(flaw, found=brief([*children] if isinstance(children, dict) else children))
    for move, child in children.items():
        if found := difference(f'{name}["children"][{move}]', child, right["children"][move]):
            return found
    return None


def _expanded(function: Function, board: Board, mover: str) -> Node:
    node = node_of(list(map(list, board)), mover, visits=2, points=1)
    function(node)
    return node


def _wrong_node(trial: Trial) -> Any:
    return difference("node", trial.value, trial.expected)


def _leaf_code(name: str, board: Board, mover: str) -> str:
    node = node_of(board, mover, visits=2, points=1)
    return f'node = {node_code(node)}\n{name}(node)\nnode["children"]'


def _leaves() -> Iterator[tuple[Board, str]]:
    """all 5,478 positions, for both sides"""
    turns = sorted(every_turn(), key=lambda turn: bool(oracle.result(text(turn[0]))))
    yield from ((board, RIVAL[mark]) for board, mark in turns)


@exercise(
    Judge(
        accepts=lambda node, right: not difference("node", node, right),
        complain=_wrong_node,
        observe=_expanded,
        code=_leaf_code,
    ),
    cases=_leaves,
)
def expand_node(node: Node) -> None:
    if not oracle.result(text(node["board"])):
        mark = RIVAL[node["mover"]]
        for move, child in children_of(node["board"], mark).items():
            node["children"][move] = node_of(child, mark)


def _backed_up(function: Function, path: list[Node], result: str) -> None:
    function(list(path), result)  # it may use the list up


def _wrong_path(trial: Trial) -> Any:
    nodes = zip((trial.left or trial.args).path, trial.case.left.path, strict=True)
    for place, (node, right) in enumerate(nodes):
        if found := difference(f"path[{place}]", node, right):
            why = f' The result is `"{trial.args.result}"`, and the mover `"{right["mover"]}"`.'
            return Problem(found.flaw + why, **found.facts)


def _path_code(name: str, path: list[Node], result: str) -> str:
    nodes = "".join(f"    {node_code(node)},\n" for node in path)
    return f'path = [\n{nodes}]\n{name}(path, "{result}")\npath'


def _paths() -> Iterator[tuple[list[Node], str]]:
    """paths of one to five nodes, for both sides and all three results"""
    chance = random.Random(0)
    for length, mark in itertools.product((2, 1, 3, 4, 5), "OX"):
        board, path = board_of(oracle.START), []
        for visits in reversed(range("OX".index(mark), 3 * length, 3)):  # the leaf has 0 or 1
            path.append(node_of(board, RIVAL[mark], visits, chance.randint(0, 2 * visits) / 2))
            board, mark = chance.choice(list(children_of(board, mark).values())), RIVAL[mark]
        yield from ((path, result) for result in ("O", "X", "draw"))


def _count(nodes: list[Node], result: str, side: str | None = None) -> None:
    for node in nodes:
        node["visits"] += 1
        node["points"] += _points_for(side or node["mover"], result)


@exercise(
    Judge(
        accepts=lambda left, right: not any(map(partial(difference, ""), left.path, right.path)),
        complain=_wrong_path,
        observe=_backed_up,
        code=_path_code,
    ),
    cases=_paths,
    wrong=[
        Like("wrong_side", "It gives nodes the points of O.", partial(_count, side="O")),
        Like(
            "wrong_side",
            "It leaves out the root. It gives nodes the points of the last node's mover.",
            lambda path, result: _count(path[1:], result, path[-1]["mover"]),
        ),
    ],
)
def back_up(path: list[Node], result: str) -> None:
    _count(path, result)
