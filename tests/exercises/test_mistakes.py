"""Each name of a mistake, beside a wrong program that earns it."""

import re

import pytest
from exercises import test_cases, test_samples
from support import ROOT, SAMPLES, run_source, solution, solved, with_a_slip

import tttlib as ttt

# An exercise, a piece of its solution, the slip that replaces it, and the mistake.
SLIPS = [
    ("game_result", "is_full(board)", "is_full", "early_draw"),
    ("game_result", 'check_winner(board, "O")', "False", "one_mark_only"),
    ("ai_smart_move", '(board, "O")', '(board, "X")', "never_wins"),
    ("count_games", "return 1", "return 0", "base_case"),
    ("minimax", "10 - depth", "9 - depth", "wrong_score"),
    ("best_move", "best_score = -100", "best_score = 100", "start_never_beaten"),
    ("draw_board", "3 * row + col", "3 * col + row", "swapped_row_col"),
    ("take_turn", "    if game_result(board) is None:", "    if True:", "plays_on"),
    ("make_game", "partial(handle, row, col)", "lambda b: handle(row, col, b)", None),
    ("make_game", "board = new_board()", "board = globals().setdefault('b', new_board())", None),
    ("choose_move", "ai_smart_move(", "best_move(", "not_random"),
    ("dial_move", "< skill", "< skill * skill", None),
    ("find_forks", ">= 2", ">= 1", "one_threat"),
    ("find_forks", "not check_winner(child, player) and", "", "win_is_no_fork"),
    ("safe_moves", "score <= 0", "score >= 0", "ignores_player"),
    ("safe_moves", "score <= 0", "score < 0", "draw_not_safe"),
    ("win_chance", " / len(children)", "", "sum_not_average"),
    ("win_chance", "OTHER[player]", "player", "turn_not_switched"),
    ("best_chance", " or empty_cells(board)", "", "no_safe_move"),
    ("cached_minimax", "(board), depth,", "(board),", "keeps_state"),
    ("cached_minimax", "append(cached_", "append(plain_", "no_saving"),
    ("rotate", "[2][col], board[1][col], board[0]", "[0][col], board[1][col], board[2]", "mirrors"),
    (
        "rotate",
        "[[board[2][col], board[1][col], board[0][col]]",
        "[[r[2 - col] for r in board]",
        "wrong_direction",
    ),
    ("canonical", "mirror(board)", "board", "missing_symmetry"),
    ("alphabeta", "alpha >= beta", "False", "no_saving"),
    ("alphabeta", "alpha >= beta", "alpha + 9 >= beta", "unsound_pruning"),
    ("cached_alphabeta", "is_maximizing, alpha, beta)", "is_maximizing)", "unsound_pruning"),
    ("cached_alphabeta", "= cached_alphabeta(", "= alphabeta(", "no_saving"),
    ("cached_alphabeta", "alpha >= beta", "False", "no_saving"),
    ("all_lines", "0 <= last_col", "last_col", "off_the_board"),
    ("has_line", "== k", "!= k", "always_true"),
    ("limited_search", "1000 + moves_left", "1000", "base_case"),
    ("deepening_move", "if time_is_up()", "if time_is_up", "cut_off"),
    ("playout", "pick(empty", "random.choice(empty", "ignores_pick"),
    ("playout", "OTHER[player]", "player", "turn_not_switched"),
    ("playout_score", 'points_for("O"', 'points_for("X"', "wrong_side"),
    ("playout_score", 'child, "X"', 'child, "O"', "turn_not_switched"),
    ("playout_score", " / playouts", "", "sum_not_average"),
    ("playout_score", '"X", pick', '"X", random.choice', "ignores_pick"),
    ("playout_score", 'points_for("O", ', '("O" == ', "draw_not_counted"),
    ("monte_carlo_move", "= playout_score", "= 1 - playout_score", "wrong_side"),
    ("monte_carlo_move", "playouts, pick)", "playouts, random.choice)", "ignores_pick"),
    ("ucb", "+ math.sqrt", "+ 0 * math.sqrt", "never_explores"),
    ("ucb", "points / visits", "points", "sum_not_average"),
    ("select_child", 'node["visits"])', "1)", "never_explores"),
    ("select_child", "choice = child", "choice = bound", "wrong_type"),
    ("expand_node", "game_result(board) is None", "True", "plays_on"),
    ("expand_node", 'OTHER[node["mover"]]', 'node["mover"]', "turn_not_switched"),
    ("back_up", 'node["mover"]', '"O"', "wrong_side"),
    ("back_up", 'node["mover"]', 'OTHER[node["mover"]]', "wrong_side"),
    ("back_up", 'points_for(node["mover"], ', '(node["mover"] == ', "draw_not_counted"),
    ("explore_or_exploit", "< explore", "< 1", "always_explores"),
    ("explore_or_exploit", "< explore", "< 0", "never_explores"),
    ("explore_or_exploit", "< explore", "> explore", "inverted"),
    ("explore_or_exploit", "max(", "min(", "wrong_side"),
    ("explore_or_exploit", "scores, key=scores.get", "scores.values()", "wrong_type"),
    ("update_value", "-max(", "max(", "wrong_side"),
    ("update_value", "swap_sides(board)", "board", "wrong_side"),
    ("update_value", "-max(", "-min(", "min_max_swapped"),
    ("update_value", "target = 0", "return", "draw_not_counted"),
    ("train", "update(board", 'game_result(board) == "draw" or update(board', "draw_not_counted"),
    ("train", "range(games)", "range(games + 1)", "plays_on"),
]
# An exercise, the parameters and the body of a function, and the mistake.
PROGRAMS = [
    ("new_board", "", "return [[' '] * 3] * 3", "shared_rows"),
    ("new_board", "rows=[[' '] * 3 for _ in 'abc']", "return rows", "keeps_state"),
    ("print_board", "b", "print(*map('|'.join, b), sep='\\n')", "no_dividers"),
    ("print_board", "b", "return '\\n-----\\n'.join(map('|'.join, b))", "returns_not_prints"),
    ("is_full", "b", "return not ttt.is_full(b)", "inverted"),
    ("is_full", "b, extra", "return True", "wrong_parameters"),
    ("is_full", "b", "return bord", "undefined_name"),
    ("is_full", "b", "return 1 / 0", "crash"),
    ("is_full", "b", "return ___ not in b", "blank_left"),
    ("league_move", "b, seconds", "__import__('time').sleep(1)", "out_of_time"),
    ("is_full", "b", "exit()", "exits"),
    ("is_full", "b", "while True: print('again')", "print_flood"),
    ("play_game", "x, o", "o(ttt.new_board())", "turn_not_switched"),
    (
        "find_winning_move",
        "b, p",
        "return ttt.find_winning_move(b, p) or ttt.empty_cells(b)[0]",
        "always_moves",
    ),
    (
        "find_winning_move",
        "b, p",
        "c = [*map(list, b)]\n"
        "    for m in ttt.empty_cells(b):\n"
        "        if ttt.make_move(c, *m, p) and ttt.check_winner(c, p): return m",
        "marks_pile_up",
    ),
    ("ai_smart_move", "b", "return ttt.ai_move(b)", "ignores_threats"),
    (
        "best_move",
        "b",
        "return ttt.best_move(b) if b[0][0] == ' ' else ttt.empty_cells(b)[0]",
        "can_be_beaten",
    ),
    (
        "best_move",
        "b",
        "return (1, 2) if b == ttt.parse_board('XOX/XO./O.X') else ttt.best_move(b)",
        "misses_win",
    ),
    ("misere_move", "b", "return ttt.best_move(b)", "usual_rules"),
]


@pytest.mark.parametrize("name, old, new, mistake", SLIPS)
def test_a_slip_in_a_solution(name, old, new, mistake, check_for):
    verdict = check_for(mistake, with_a_slip(name, old, new)[name])
    assert verdict.attempted and not verdict.passed and verdict.mistake == mistake


@pytest.mark.parametrize("name, parameters, body, mistake", PROGRAMS)
def test_a_small_program(name, parameters, body, mistake, check_for):
    function = run_source(f"import tttlib as ttt\ndef {name}({parameters}):\n    {body}")[name]
    assert check_for(mistake, function).mistake == mistake


def test_an_expert_that_calls_win_chance_is_not_told_to_take_the_average(no_line_search):
    _, source = solution("best_chance")
    names = run_source(source.replace("(best_chance(", "(win_chance("), names=solved(8))
    assert "plays at random after this move" in repr(ttt.check(names["best_chance"]))


def test_a_player_that_returns_a_function_is_told_to_call_it():
    names = run_source("import tttlib as ttt\ndef ai_smart_move(board):\n    return ttt.ai_move")
    assert "To call it" in repr(ttt.check(names["ai_smart_move"]))


@pytest.mark.parametrize(
    "name, old, new, words",
    [
        ("playout_score", "playout(child", "playout(board", "without O's move"),
        ("select_child", '"].values()', '"]', "tuple indices"),
        ("update_value", "key_of(board)", "key_of(swap_sides(board))", "the sides exchanged"),
        ("update_value", "values.get(key, 0)", "values[key]", "no such key"),
        ("train", "choose(move", "usual_choice(move", "had not asked the `choose`"),
    ],
)
def test_a_slip_without_a_name_is_described(name, old, new, words, no_line_search):
    assert words in repr(ttt.check(with_a_slip(name, old, new)[name]))


def test_base_cases_alone_are_said_to_work(no_line_search):
    _, source = solution("minimax")
    verdict = ttt.check(run_source(source.split("    # Step")[0], names=solved(6))["minimax"])
    assert verdict.mistake == "no_return" and "The base cases work" in repr(verdict)


def test_a_window_that_is_not_handed_on_is_not_blamed_on_the_given_header():
    names = with_a_slip("alphabeta", "is_maximizing, alpha, beta)", "is_maximizing)")
    verdict = ttt.check(names["alphabeta"])
    assert verdict.mistake == "no_saving" and "= 100" not in (verdict.line or "")


def test_a_crash_in_a_sound_helper_shows_the_line_that_called_it(no_line_search):
    names = with_a_slip("evaluate", "len(board[0]), k)", "board[0], k)")
    names["all_lines"] = names["all_lines"].__wrapped__
    assert "`evaluate` called it: `for line in all_lines(" in repr(ttt.check(names["evaluate"]))


def test_every_documented_mistake_has_a_program_and_no_other_exists():
    page = (ROOT / "docs/checks.md").read_text(encoding="utf-8")
    section = page[page.index("## Mistakes") : page.index("## A judge of your own")]
    documented = set(re.findall(r"`(\w+)`", section)) - {"mistake", "None"}
    earned = {row[-1] for row in SLIPS + PROGRAMS} | {row[0] for row in test_cases.WRONG.values()}
    earned |= set(map(test_samples.mistake_of, SAMPLES.rglob("wrong/*.py")))
    earned |= {ttt.check(None).mistake, "cell_failed"}  # see test_in_a_notebook.py
    assert earned - {None} == documented
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tttlib/**/*.py"))
    assert set(re.findall(r'Mistake\(\s*"(\w+)"', source)) <= documented
