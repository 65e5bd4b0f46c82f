"""Seeded slips in every solution. One that passes its check has to behave like the solution."""

import contextlib
import inspect
import io
import random
import re
from types import SimpleNamespace

import pytest
from support import EXERCISES, LESSONS, run_source, solution, solved

import tttlib as ttt
from tttlib.game.rules import after, seen_by

MUTANTS, INPUTS = 5, 150
# These have slips of their own: a weaker player may pass, or the arguments cannot be made up here.
SLIPS_ELSEWHERE = {"run_round", "my_rating", "look_ahead", "league_move", *LESSONS["15_network"]}
EXCHANGES = {
    **{"==": "!=", "!=": "==", " > ": " >= ", " >= ": " < ", " < ": " > ", " <= ": " < "},
    **{" + ": " - ", " - ": " + ", "+=": "=", " * ": " + ", " and ": " or ", " or ": " and "},
    **{"0": "1", "1": "2", "2": "1", "3": "2", "True": "False", "False": "True", "not ": ""},
    **{'"X"': '"O"', '"O"': '"X"', '" "': '"X"', "max(": "min(", "min(": "max(", "return ": ""},
    **{"row": "col", "col": "row", "alpha": "beta", "player": '"X"', "break": "pass"},
}


def mutants(name):
    number, source = solution(name)
    start = source.index("### BEGIN SOLUTION")
    code = re.sub(r'#.*|""".*"""', lambda text: " " * len(text[0]), source)
    found = [
        source[: place.start()] + new + source[place.end() :]
        for old, new in EXCHANGES.items()
        for place in re.finditer(re.escape(old), code)
        if place.start() > start
    ]
    random.Random(name).shuffle(found)
    for text in found:
        with contextlib.suppress(SyntaxError):
            yield text, run_source(text, names=solved(number))[name]


def random_node(board, mover, chance, has_children=False):
    moves = range(4 if has_children else 0)
    children = {move: random_node(board, mover, chance) for move in moves}
    counts = {"visits": chance.randint(5, 30), "points": 5 * chance.random()}
    return {"board": board, "mover": mover, **counts, "children": children}


def random_arguments(name, function, chance):
    """By the names of the parameters, and from none of the checker's own cases."""
    parameters = inspect.signature(function).parameters
    is_large = "k" in parameters and name != "deepening_move"
    board, player = ttt.new_board(*((4, 5) if is_large else (3, 3))), "X"
    for _ in range(chance.randint(10 if is_large else 3, 16 if is_large else 8)):
        child = after(board, chance.choice(ttt.empty_cells(board)), player)
        if ttt.game_result(child) and re.search("move|mended|find_forks|playout_score", name):
            break
        board, player = child, "O" if player == "X" else "X"
        if ttt.game_result(board):
            break
    values = {
        "board": seen_by(board, player)
        if {"player", "row", "depth"}.isdisjoint(parameters)
        else board,
        "player": player,
        "is_maximizing": player == "O",
        **{key: chance.randint(0, 2) for key in ("row", "col", "moves_left", "depth")},
        **{key: chance.randint(3, 7) for key in ("rows", "cols", "squares")},
        "k": 4 if is_large else 3,
        "level": chance.choice(["easy", "medium", "hard"]),
        "skill": chance.random(),
        "time_is_up": lambda: False,
        "buttons": [SimpleNamespace(description="?") for _ in range(9)],
        **dict.fromkeys(["opponent", "x_player", "o_player"], ttt.ai_move),
        "move": chance.choice(ttt.empty_cells(board) or [None]),
        "pick": min if name == "monte_carlo_move" else random.choice,
        "result": chance.choice(["X", "O", "draw"]),
        **{key: chance.randint(1, 4) for key in ("playouts", "points", "games")},
        "visits": chance.choice([0, 4, 7]),
        "parent_visits": chance.randint(8, 99),
        "node": random_node(board, player, chance, has_children=name == "select_child"),
        "path": [random_node(board, mover, chance) for mover in "XOX"],
        "scores": {move: chance.random() for move in ttt.empty_cells(ttt.new_board())},
        **{key: chance.random() for key in ("explore", "step")},
        "values": {},
        "choose": lambda scores: random.choice(list(scores)),
        "update": lambda board, values: values.update({str(board): len(values)}),
    }
    if name == "update_value":  # O has just moved
        values["board"] = seen_by(board, "O" if player == "X" else "X")
    return [values[each] for each in parameters if each in values]


def behaviour(name, function, seed):
    """What a call does, apart from what its exercise leaves free."""
    args, printed = random_arguments(name, function, random.Random(seed)), io.StringIO()
    random.seed(seed)
    with contextlib.redirect_stdout(printed):
        value = function(*args)
    if name == "make_game":
        for button in random.sample(value.children, 9):
            button.click()
    if name in ("make_game", "draw_board"):
        return [button.description for button in (value.children if value else args[1])]
    if name.startswith(("best_move", "mended")):  # any best move will do
        value = ttt.minimax(after(args[0], value, "O"), 1, False)
    if name == "monte_carlo_move":  # so will any move with the best score
        value = function.__globals__["playout_score"](args[0], value, 1, min)
    if name == "all_lines":  # in any order
        value = sorted(map(sorted, value))
    if name == "print_board":  # so will a frame
        return printed.getvalue().strip("-\n")
    if name in ("expand_node", "update_value", "train"):
        value = [each for each in args if isinstance(each, dict)]
    return value or None, args[:1] if isinstance(args and args[0], list) else None


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in EXERCISES if name not in SLIPS_ELSEWHERE])
def test_a_mutant_that_changes_behaviour_never_passes(name, no_line_search, impatient):
    """Mutants are drawn until five have been refused. Each that passes on the way is compared."""
    ours, refused, drawn = solved(solution(name)[0])[name], 0, list(mutants(name))
    for text, mutant in drawn:
        if ttt.check(mutant, name).passed:
            for seed in range(INPUTS):
                assert behaviour(name, mutant, seed) == behaviour(name, ours, seed), text
        elif (refused := refused + 1) == MUTANTS:
            break
    assert refused >= min(MUTANTS, max(1, len(drawn) // 2))
