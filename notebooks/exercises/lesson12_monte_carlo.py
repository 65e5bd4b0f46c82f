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
from tttlib.judging import (
    Drawing,
    Evidence,
    Judge,
    Like,
    Mistake,
    Objection,
    Problem,
    Trial,
    brief,
    exercise,
)

from . import oracle
from .judges import NUMBER, Function, as_squares, one_move
from .lesson10_bigger_boards import children_of
from .oracle import RIVAL, board_of, code_of, every_turn, free, o_to_move_late_first, text

Picker = Callable[[list[Move]], Move]
Node = dict[str, Any]
Side = Callable[[Node, list[Node]], str]
PLAYS_ON = Mistake("plays_on", "A finished game has no moves, even if squares are empty.")
UNUSED_PICK = Problem(
    "never called `pick`, although the game is not over.",
    Mistake("ignores_pick", "Every choice has to come from the `pick` that it is given."),
)


def _points_for(mover: str, result: str | None) -> float:
    return 0.5 if result == "draw" else float(result == mover)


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


def _ending(board: Board, marks: str, pick: Picker) -> str:
    """These marks, again and again, go on the picked squares until the game is over."""
    position, turns = text(board), itertools.cycle(marks)
    while not oracle.result(position):
        position = oracle.moves(position, next(turns))[pick(free(position))]
    return position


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


def _with_the_ending(seen: Evidence, mistake: Mistake) -> Mistake:
    first = seen.failures[0]
    marks = first.args.player + RIVAL[first.args.player]
    ending, offers = _with_picks(_ending, first.args.board, marks, first.args.pick)
    drawing = Drawing([board_of(ending)], ["how that game ends"])
    return mistake._replace(drawing=drawing) if offers else mistake


@exercise(
    Judge(observe=_one_playout, explain=_with_the_ending),
    cases=lambda: ((*turn, Pick((min, max, n)[n % 3])) for n, turn in enumerate(every_turn())),
    scope=every_turn.__doc__,
    wrong=[
        Like(
            "turn_not_switched",
            "It answers as if one side made all the moves.",
            lambda board, player, pick: oracle.result(_ending(board, player, pick)),
        ),
        Like(
            "ignores_player",
            "It answers as if the other side moved first.",
            lambda board, player, pick: playout(board, RIVAL[player], pick),
        ),
    ],
)
def playout(board: Board, player: str, pick: Picker) -> str | None:
    return oracle.result(_ending(board, player + RIVAL[player], pick))


def _one_score(function: Function, board: Board, move: Move, *args: Any) -> Any:
    goes_on = not oracle.result(oracle.moves(text(board), "O")[move])
    score, offers = _with_picks(function, board, move, *args)
    return UNUSED_PICK if goes_on and not offers else score


def _one_move_each() -> Iterator[tuple[Board, Move, int, Pick]]:
    for number, board in enumerate(o_to_move_late_first()):
        moves = free(text(board))
        yield (
            board,
            moves[number % len(moves)],
            1 + (number + 2) % 5,
            Pick(number if number % 2 else min),
        )


def _points(board: Board, move: Move, playouts: int, pick: Picker, first: str = "X") -> list[float]:
    child = board_of(oracle.moves(text(board), "O")[move])
    return [_points_for("O", playout(child, first, pick)) for _ in range(playouts)]


def _without_the_move(board: Board, _: Move, playouts: int, pick: Picker) -> float:
    return fmean(_points_for("O", playout(board, "X", pick)) for _ in range(playouts))


@exercise(
    replace(NUMBER, observe=_one_score),
    cases=_one_move_each,
    scope=f"{o_to_move_late_first.__doc__}, with one move in each",
    wrong=[
        Like(
            "wrong_side",
            "It gives X's average. This player is O.",
            lambda *a: 1 - playout_score(*a),
        ),
        Like(
            "turn_not_switched",
            "It answers as if O, after its move, moved again.",
            lambda board, move, playouts, pick: fmean(_points(board, move, playouts, pick, "O")),
        ),
        Like(
            "sum_not_average", "It gives the total, not the average.", lambda *a: sum(_points(*a))
        ),
        Like(
            "draw_not_counted",
            "It gives the share of wins. Draws count too.",
            lambda *args: fmean(points == 1 for points in _points(*args)),
        ),
        Like(None, "Its playouts start on the board without O's move.", _without_the_move),
    ],
)
def playout_score(board: Board, move: Move, playouts: int, pick: Picker) -> float:
    return fmean(_points(board, move, playouts, pick))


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


def _lowest(worths: dict[Move, float]) -> list[Move]:
    return oracle.highest({move: -worth for move, worth in worths.items()})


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
    wrong=[Like("wrong_side", "It picks the lowest score.", lambda *a: _lowest(_scores(*a)))],
)
def monte_carlo_move(board: Board, playouts: int, pick: Picker) -> list[Move]:
    return oracle.highest(_scores(board, playouts, pick))


def _counts() -> Iterator[tuple[float, int, int]]:
    """all the counts that a move can have while its parent has up to 20 visits"""
    yield from [(3, 4, 10), (0, 0, 10)]
    for visits, parent_visits in itertools.combinations(range(21), 2):
        for halves in range(2 * visits + 1):
            yield halves / 2 if halves % 2 else halves // 2, visits, parent_visits


def _average(points: float, visits: int, *_: int) -> float:
    return points / visits if visits else math.inf


@exercise(
    NUMBER,
    cases=_counts,
    wrong=[
        Like("never_explores", "It gives the average alone, with no bonus.", _average),
        Like(
            "sum_not_average",
            "It adds the bonus to the total of the points.",
            lambda points, *visits: points + ucb(0, *visits),
        ),
    ],
)
def ucb(points: float, visits: int, parent_visits: int) -> float:
    bonus = math.sqrt(2 * math.log(parent_visits) / visits) if visits else 0
    return _average(points, visits) + bonus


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
    wrong=[
        Like("wrong_side", "It picks the lowest UCB.", lambda n: _lowest(_bounds(n, n["visits"]))),
        Like(
            "never_explores",
            "It goes by the average alone.",
            lambda n: oracle.highest(_bounds(n, 1)),
        ),
    ],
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
    pairs = ((f'{name}["children"][{m}]', children[m], right["children"][m]) for m in children)
    return next(filter(None, itertools.starmap(difference, pairs)), None)


def _expanded(function: Function, board: Board, mover: str) -> Node:
    function(node := node_of(list(map(list, board)), mover, visits=2, points=1))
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


def _add_children(node: Node, mark: str, even_at_the_end: bool = False) -> None:
    if even_at_the_end or not oracle.result(text(node["board"])):
        for move, child in children_of(node["board"], mark).items():
            node["children"][move] = node_of(child, mark)


@exercise(
    Judge(
        accepts=lambda node, right: not difference("node", node, right),
        complain=_wrong_node,
        observe=_expanded,
        code=_leaf_code,
    ),
    cases=_leaves,
    wrong=[
        Like(
            "plays_on",
            PLAYS_ON.advice,
            lambda node: _add_children(node, RIVAL[node["mover"]], even_at_the_end=True),
        ),
        Like(
            "turn_not_switched",
            "A node's mover has just moved, so its children belong to the other side.",
            lambda node: _add_children(node, node["mover"]),
        ),
    ],
)
def expand_node(node: Node) -> None:
    _add_children(node, RIVAL[node["mover"]])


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


def _count(part: slice, side: Side, path: list[Node], result: str, draw: float = 0.5) -> None:
    for node in path[part]:
        node["visits"] += 1
        node["points"] += draw if result == "draw" else _points_for(side(node, path), result)


def _own_mover(node: Node, _: list[Node]) -> Any:
    return node["mover"]


WHOLE = slice(None)
PARTS = {"It leaves out the root.": slice(1, None), "It leaves out the last node.": slice(-1)}
SIDES: dict[str, Side] = {
    "the other side": lambda node, _: RIVAL[node["mover"]],
    "O": lambda *_: "O",
    "X": lambda *_: "X",
    "the last node's mover": lambda _, path: path[-1]["mover"],
}


@exercise(
    Judge(
        accepts=lambda left, right: not any(map(partial(difference, ""), left.path, right.path)),
        complain=_wrong_path,
        observe=_backed_up,
        code=_path_code,
    ),
    cases=_paths,
    wrong=[
        Like(
            "draw_not_counted",
            "It gives a draw 0 points.",
            partial(_count, WHOLE, _own_mover, draw=0),
        ),
        *(Like(None, words, partial(_count, part, _own_mover)) for words, part in PARTS.items()),
        *(
            Like(
                "wrong_side",
                f"{words} It gives nodes the points of {who}.",
                partial(_count, part, side),
            )
            for words, part in {"": WHOLE, **PARTS}.items()
            for who, side in SIDES.items()
        ),
    ],
)
def back_up(path: list[Node], result: str) -> None:
    _count(WHOLE, _own_mover, path, result)
