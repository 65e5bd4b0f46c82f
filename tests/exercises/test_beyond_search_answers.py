"""Lessons 12 and 13: right answers that do not look like ours."""

import pytest
from support import LESSONS, run_source, solved

import tttlib as ttt

ANSWERS = [
    """def playout(board, player, pick):
    return game_result(board) or playout(
        with_move(board, pick(empty_cells(board)), player), OTHER[player], pick)""",
    """def playout_score(board, move, playouts, pick):
    board[move[0]][move[1]] = "O"
    results = [playout(board, "X", pick) for _ in range(playouts)]
    board[move[0]][move[1]] = " "
    return (results.count("O") + results.count("draw") / 2) / playouts""",
    """def monte_carlo_move(board, playouts, pick):
    scores = {move: playout_score(board, move, playouts, pick) for move in empty_cells(board)}
    return random.choice([move for move in scores if scores[move] == max(scores.values())])""",
    """def ucb(points, visits, parent):
    return points / visits + 2**0.5 * (math.log(parent) / visits) ** 0.5 if visits else 1e999""",
    """def select_child(node):
    children = list(node["children"].values())
    total = sum(child["visits"] for child in children)
    return max(reversed(children), key=lambda c: ucb(c["points"], c["visits"], total))""",
    """def expand_node(node):
    mark, moves = OTHER[node["mover"]], empty_cells(node["board"])
    if not game_result(node["board"]):
        node["children"] = {m: new_node(with_move(node["board"], m, mark), mark) for m in moves}""",
    """def back_up(path, result):
    while path:
        node = path.pop()
        node["points"] += points_for(node["mover"], result)
        node["visits"] += 1""",
    """def explore_or_exploit(scores, explore):
    best = max(scores, key=scores.get)
    weights = [explore / len(scores) + (1 - explore) * (move == best) for move in scores]
    return random.choices(list(scores), weights)[0]""",
    """def explore_or_exploit(scores, explore):
    moves = list(scores)
    if random.SystemRandom().randint(1, 100) > 100 * explore:
        return sorted(moves, key=lambda move: -scores[move])[0]
    random.shuffle(moves)
    return moves[0]""",
    """def update_value(board, values, step):
    target = {"O": 1, "draw": 0}.get(game_result(board))
    if target is None:
        target = min(-value for value in move_values(swap_sides(board), values).values())
    values[key_of(board)] = (1 - step) * values.setdefault(key_of(board), 0) + step * target""",
    """def train(values, games, choose, update):
    for _ in range(games):
        board = new_board()
        while True:
            ttt.make_move(board, *choose(move_values(board, values)), "O")
            update(board, values)
            if game_result(board):
                break
            board = swap_sides(board)
    return values""",
]


def name_in(source):
    return source.removeprefix("def ").split("(")[0]


@pytest.mark.parametrize("source", ANSWERS, ids=name_in)
def test_it_passes(source):
    lesson = 12 if name_in(source) in LESSONS["12_monte_carlo"] else 13
    verdict = ttt.check(run_source(source, names=solved(lesson))[name_in(source)])
    assert verdict.passed, verdict
