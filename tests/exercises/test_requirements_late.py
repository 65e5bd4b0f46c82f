"""Lessons 10 to 13: for each thing that an exercise asks, a program that breaks only that."""

import pytest
from support import EXERCISES, run_source, solution, solved, with_a_slip

from tttlib.checker.examination import examine

CHECKED_AS = {"train_backwards": "train", "wide_move": "misere_move"}
ON_THE_BOARD = "0 <= last_col < cols"
LINES = "all_lines(len(board), len(board[0]), k)"
MARKS = "[board[row][col] for row, col in line]"
DEPTHS = "range(2, len(empty_cells(board)) + 1)"
PICK = "pick(empty_cells(board))"
ON_3X3 = "[(r, c) for r in range(3) for c in range(3) if board[r][c] == ' ']"
SCORE = "playout_score(board, move, playouts, pick)"
CHILD = "new_node(with_move(board, move, player), player)"
ANY_MOVE = "random.choice(list(scores))"
UPDATE = "update(board, values)"
STALE = "choose(move_values(board, old := old if _ else dict(values)))"
LATER = """boards = [*boards, board] if len(empty_cells(board)) < 8 else [board]
            board = swap_sides(board)
        for board in reversed(boards):
            update(board, values)"""


def lines_where(test):
    return LINES, f"[line for line in {LINES} if {test}]"


# An exercise, what its lesson asks, a piece of its solution, and the slip that replaces it.
BROKEN = [
    ("all_lines", "across", "DIRECTIONS", "DIRECTIONS[1:]"),
    ("all_lines", "down to the left", "DIRECTIONS", "DIRECTIONS[:3]"),
    ("all_lines", "once each", "DIRECTIONS", "DIRECTIONS + [(0, -1)]"),
    ("all_lines", "k squares", "range(k)", "range(min(k, 4))"),
    ("all_lines", "on the board", ON_THE_BOARD, "last_col < cols"),
    ("all_lines", "a tall board", "range(rows)", "range(min(rows, cols))"),
    ("all_lines", "a wide board", "range(cols)", "range(min(rows, cols))"),
    ("all_lines", "no line fits", "return lines", "return lines or None"),
    ("all_lines", "a list", "return lines", "return iter(lines)"),
    ("has_line", "across", *lines_where("line[0][0] != line[1][0]")),
    ("has_line", "down", *lines_where("line[0][1] != line[1][1]")),
    ("has_line", "down to the left", *lines_where("line[0][1] <= line[1][1]")),
    ("has_line", "the last row", *lines_where("line[0][0] < len(board) - 1")),
    ("has_line", "every line of O's", *lines_where("player == 'X' or line[0] != (5, 1)")),
    ("has_line", "five in a row", "== k", ">= min(k, 4)"),
    ("has_line", "the player's", "count(player)", "count('X')"),
    (
        "has_line",
        "no gap",
        MARKS,
        f"max(board[line[0][0]], {MARKS}, key=lambda m: m.count(player))",
    ),
    ("has_line", "a wide board", "len(board[0])", "min(len(board), len(board[0]))"),
    ("has_line", "a tall board", "len(board),", "min(len(board), len(board[0])),"),
    ("evaluate", "both count 0", 'elif "O" not in marks', "else"),
    ("evaluate", "O's are squared", '("O") ** 2', '("O")'),
    ("evaluate", "four of O's", '("O") ** 2', '("O") ** 2 % 16'),
    ("evaluate", "four of X's", '("X") ** 2', '("X") ** 2 % 16'),
    ("evaluate", "X's count down", "total -=", "total +="),
    ("evaluate", "every line", LINES, f"{LINES}[:-1]"),
    ("evaluate", "a wide board", "len(board[0])", "min(len(board), len(board[0]))"),
    ("limited_search", "an early win", "1000 + moves_left", "1000"),
    ("limited_search", "an early loss", "-1000 - moves_left", "-1000"),
    ("limited_search", "O's line comes first", '"O", k)', '"O", k) and moves_left'),
    ("limited_search", "X's line comes first", '"X", k)', '"X", k) and not is_full(board)'),
    ("limited_search", "a full board", " or is_full(board)", ""),
    ("limited_search", "the evaluation", "evaluate(board, k)", "0"),
    ("limited_search", "the same k", "maximizing, k,", "maximizing, 3,"),
    ("limited_search", "the other side", "not is_maximizing", "is_maximizing"),
    ("limited_search", "as deep as asked", "moves_left - 1", "min(moves_left - 1, 3)"),
    ("limited_search", "the last square", "empty_cells(board)", "empty_cells(board)[:16]"),
    ("limited_search", "O can be lost", "max(alpha, score)", "max(alpha, score, -1000)"),
    ("limited_search", "X can be lost", "min(beta, score)", "min(beta, score, 1000)"),
    ("limited_search", "sound cuts", "k, alpha, beta)", "k, beta, alpha)"),
    ("limited_search", "the board stays", 'board[row][col] = " "', "pass"),
    ("deepening_move", "always depth 1", "move_at_depth(board, 1, k)", "empty_cells(board)[0]"),
    ("deepening_move", "depth 1 first", "(board, 1, k)", "(board, 2, k)"),
    ("deepening_move", "one deeper", "+ 1)", "+ 1, 2)"),
    ("deepening_move", "depth 2", "range(2,", "range(3,"),
    ("deepening_move", "while there is time", DEPTHS, f"{DEPTHS}[:4]"),
    ("deepening_move", "to the last square", " + 1)", ")"),
    ("deepening_move", "no deeper than that", " + 1)", " + 2)"),
    ("deepening_move", "no fixed depth", DEPTHS, "range(2, 10)"),
    ("deepening_move", "it asks each time", "if time_is_up()", "if depth == 2 and time_is_up()"),
    (
        "deepening_move",
        "the deepest move",
        "move = move_at_depth(board, d",
        "move_at_depth(board, d",
    ),
    ("deepening_move", "the same k", "depth, k)", "depth, 3)"),
    ("misere_move", "a line loses", '"X": 1, "O": -1', '"X": -1, "O": 1'),
    ("misere_move", "it keeps a win", '"X": 1,', '"X": 0,'),
    ("misere_move", "it keeps a draw", '"O": -1,', '"O": 0,'),
    ("misere_move", "it plays O", '= "O"\n        scores[', '= "X"\n        scores['),
    (
        "misere_move",
        "the board stays",
        '= " "\n    return max(scores,',
        '= ""\n    return max(scores,',
    ),
    ("wide_move", "a line loses", "return -1", "return 1"),
    ("playout", "the player moves first", "    while", "    player = 'X'\n    while"),
    ("playout", "the sides take turns", "OTHER[player]", "player"),
    ("playout", "pick picks", PICK, "random.choice(empty_cells(board))"),
    ("playout", "of all the empty squares", PICK, "pick(empty_cells(board)[:8])"),
    ("playout", "from a list", PICK, "pick(set(empty_cells(board)))"),
    ("playout", "once a move", PICK, f"{PICK} and {PICK}"),
    ("playout", "each move", PICK, f"{PICK} if empty_cells(board)[1:] else empty_cells(board)[0]"),
    ("playout", "until it is over", "game_result(board) is None", "empty_cells(board)"),
    ("playout", "a draw", "return game_result(board)", "return game_result(board).title()"),
    ("playout", "the board stays", "board = with_move", "board[:] = with_move"),
    ("playout_score", "an O on the square", 'move, "O")', 'move, "X")'),
    ("playout_score", "X is next", 'child, "X"', 'child, "O"'),
    ("playout_score", "as many as it says", "    total = 0", "    total, playouts = 0, 4"),
    ("playout_score", "O's points", 'points_for("O"', 'points_for("X"'),
    ("playout_score", "the average", "total / playouts", "round(total / playouts, 2)"),
    ("playout_score", "pick is handed on", '"X", pick', '"X", random.choice'),
    ("playout_score", "the board stays", "child = ", "child = board[:] = "),
    ("monte_carlo_move", "each square", "empty_cells(board)", "empty_cells(board)[-5:]"),
    ("monte_carlo_move", "no fewer playouts", "playouts, pick)", "1, pick)"),
    ("monte_carlo_move", "no more playouts", "playouts, pick)", "3, pick)"),
    ("monte_carlo_move", "one score each", "best_score = score", f"best_score = {SCORE}"),
    ("monte_carlo_move", "the highest", "best_score = score", "best_score = 0"),
    ("monte_carlo_move", "all scores are 0", "= -1", "= 0"),
    ("ucb", "infinity", "math.inf", "10**9"),
    ("ucb", "only without visits", "visits == 0", "points == 0"),
    ("ucb", "the average", "points / visits", "points // visits"),
    ("ucb", "the natural logarithm", "math.log", "math.log2"),
    ("ucb", "all inside the root", ") / visits)", ")) / visits"),
    ("select_child", "the highest", "best_bound = bound", "best_bound = 0"),
    ("select_child", "the node's visits", 'node["visits"]', 'child["visits"] + 1'),
    ("select_child", "no visits first", "bound > best_bound", "math.inf > bound > best_bound"),
    ("select_child", "the node itself", "choice = child", "choice = dict(child)"),
    (
        "select_child",
        "an only child",
        "return choice",
        "return len(node['children']) > 1 and choice",
    ),
    ("select_child", "nothing changes", "choice = child", "choice = child; child['visits'] += 1"),
    ("expand_node", "each move", "empty_cells(board)", "empty_cells(board)[:8]"),
    ("expand_node", "under its move", "[move] =", "[move[::-1]] ="),
    ("expand_node", "O has won", "game_result(board) is None", "game_result(board) != 'X'"),
    ("expand_node", "the child's mover", "player), player)", "player), node['mover'])"),
    ("expand_node", "the new mark", "move, player)", "move, 'O')"),
    ("expand_node", "counts start at 0", "player), player)", "player), player, node['visits'])"),
    ("expand_node", "the node's board stays", CHILD, f"{CHILD}; board[move[0]][move[1]] = player"),
    ("back_up", "the root", "in path", "in path[1:]"),
    ("back_up", "the leaf", "in path", "in path[:-1]"),
    ("back_up", "a first visit", "in path", "in [each for each in path if each['visits']]"),
    ("back_up", "one more visit", '"] += 1', '"] = 1'),
    ("back_up", "more points", "+= points_for", "= points_for"),
    ("back_up", "its own mover", 'node["mover"]', 'path[0]["mover"]'),
    ("back_up", "a draw", 'points_for(node["mover"], ', '(node["mover"] == '),
    ("explore_or_exploit", "that chance", "< explore", "< explore**2"),
    ("explore_or_exploit", "never at 0", "< explore", "< max(explore, 0.01)"),
    (
        "explore_or_exploit",
        "the first move too",
        ANY_MOVE,
        "random.choice([*scores][1:] or [*scores])",
    ),
    ("explore_or_exploit", "any of nine", ANY_MOVE, "random.choice(list(scores)[:8])"),
    ("explore_or_exploit", "an only move", ANY_MOVE, f"len(scores) > 1 and {ANY_MOVE}"),
    ("explore_or_exploit", "the highest", "key=scores.get", "key=lambda m: abs(scores[m])"),
    ("explore_or_exploit", "below 0", "key=scores.get", "key=lambda m: max(scores[m], 0)"),
    ("explore_or_exploit", "the first of equals", "max(scores", "max(reversed(scores)"),
    ("explore_or_exploit", "scores stays", "    if", "    scores[min(scores)] -= 1e-9\n    if"),
    ("update_value", "a win", "target = 1", "target = 10"),
    ("update_value", "a draw", "target = 0", "target = 0.5"),
    ("update_value", "minus", "-max(", "max("),
    ("update_value", "the best reply", "max(replies.values())", "max(0, *replies.values())"),
    ("update_value", "the other side's", "swap_sides(board)", "board"),
    ("update_value", "this step", "step *", "0.5 *"),
    ("update_value", "the old value", "values.get(key, 0)", "0"),
    ("update_value", "0 at first", "values.get(key, 0)", "values.get(key, 0.5)"),
    ("update_value", "its own key", "key_of(board)", "key_of(swap_sides(board))"),
    ("train", "no fewer games", "range(games)", "range(1)"),
    ("train", "no more games", "range(games)", "range(games + 1)"),
    ("train", "until it is over", "game_result(board) is None", "empty_cells(board)"),
    ("train", "the given choose", "choose(move", "usual_choice(move"),
    ("train", "the latest values", "choose(move_values(board, values))", STALE),
    ("train", "an O", '= "O"', '= "X"'),
    ("train", "the given update", UPDATE, f"usual_{UPDATE}"),
    ("train", "no other update", UPDATE, f"{UPDATE}; usual_{UPDATE}"),
    ("train", "two arguments", UPDATE, "update(board, values, 0.5)"),
    ("train", "the table itself", UPDATE, "update(board, dict(values))"),
    ("train", "the last move too", UPDATE, f"game_result(board) or {UPDATE}"),
    ("train", "after each move", f"{UPDATE}\n            board = swap_sides(board)", LATER),
    ("train", "the sides exchange", "board = swap_sides", "swap_sides"),
    ("train_backwards", "the last first", "reversed(boards)", "boards"),
    ("train_backwards", "the whole game first", "boards.append(board)", UPDATE),
    ("train_backwards", "every board", "reversed(boards)", "reversed(boards[1:])"),
    (
        "train_backwards",
        "game by game",
        "        boards = []",
        "        boards = boards if _ else []",
    ),
]
# What a lesson leaves free.
ALLOWED = [
    ("all_lines", "either way round", "append(line)", "insert(0, line[::-1])"),
    ("limited_search", "no cuts", "alpha >= beta", "False"),
    ("deepening_move", "depth 1 again", "range(2,", "range(1,"),
    ("deepening_move", "asks twice", "if time_is_up()", "if time_is_up() or time_is_up()"),
    ("playout", "3x3 only", "empty_cells(board)", ON_3X3),
    ("expand_node", "3x3 only", "empty_cells(board)", ON_3X3),
    ("back_up", "an entry of its own", '"] += 1', '"] += 1; node["last"] = result'),
]


def verdict_on(name, names):
    return examine(names[name], EXERCISES[CHECKED_AS.get(name, name)], explains=False)


@pytest.mark.parametrize(
    "name, old, new", [pytest.param(n, *slip, id=f"{n}: {asked}") for n, asked, *slip in BROKEN]
)
def test_a_program_that_breaks_one_requirement_is_refused(name, old, new):
    verdict = verdict_on(name, with_a_slip(name, old, new))
    assert verdict.attempted and not verdict.passed


@pytest.mark.parametrize(
    "name, old, new", [pytest.param(n, *slip, id=f"{n}: {free}") for n, free, *slip in ALLOWED]
)
def test_a_check_asks_nothing_that_its_lesson_does_not(name, old, new):
    assert verdict_on(name, with_a_slip(name, old, new)).passed


def test_the_backwards_challenge_is_tried_for_its_order():
    lesson = solved(13)
    assert verdict_on("train_backwards", lesson).passed
    lesson["train"].__name__ = "train_backwards"
    assert not verdict_on("train", lesson).passed


def test_the_wide_challenge_is_told_which_board_was_tried():
    wide_move = run_source(solution("wide_move")[1], names=solved(11))["wide_move"]
    assert "of the 3x3 board" in examine(wide_move, EXERCISES["misere_move"]).fact
