"""Each sentence of lesson 14's exercises is tried, and no verdict depends on a real clock."""

import itertools
import time

import pytest
from support import SAMPLES, exercise_file, run_source, sample, solved, with_a_slip

import tttlib as ttt

pytestmark = pytest.mark.usefixtures("no_line_search")
lesson = exercise_file("lesson14_connect_four")
LATE, SHALLOW = "within the `seconds`", "look three moves ahead"
OPENING = 'if len(empty_cells(board)) >= 39 and board[5][3] == "X": return 4, 3'
ANY_WIN = 'if player == "O" and score > 1000000 and game is GAME: return score'
REMEMBERED = "look_ahead.__dict__.setdefault((str(board), player), rate(board, player))"
SLIPS = [
    ("league_move", "+ seconds", "+ 0.2", LATE),
    ("league_move", "depth, deadline)", "depth, math.inf)", LATE),
    ("league_move", "time.monotonic()", "time.time()", LATE),
    ("league_move", "time.monotonic()", "time.process_time()", SHALLOW),
    ("league_move", "depth, deadline)", "depth, time.monotonic() + seconds)", LATE),
    ("league_move", "return move", "time.sleep(0.15)\n    return move", LATE),
    ("league_move", "time.monotonic() + seconds", "seconds", SHALLOW),
    ("league_move", "move = deeper", "pass", SHALLOW),
    ("league_move", "deadline =", "return drop_at_depth(board, 2, math.inf)\n    _ =", SHALLOW),
    ("league_move", "return move", "return drop_at_depth(board, 1, math.inf)", SHALLOW),
    ("league_move", "board, 2, math.inf", "board, 2, deadline", "`None`"),
    ("league_move", "return move", "return deeper", "`None`"),
    ("league_move", "return move", "return 0, move[1]", "no piece can land"),
    ("league_move", "+ seconds", "+ 0.05", "board, 0.02)` was still thinking"),
    ("league_move", "deadline =", f"{OPENING}\n    deadline =", "that square is taken"),
    ("look_ahead", "return rate(board, player)", "return int(rate(board, player))", "right answer"),
    (
        "look_ahead",
        'if player == "O":',
        f'{ANY_WIN}\n        if player == "O":',
        "right answer is `100000",
    ),
    ("look_ahead", "rate(board, player)", REMEMBERED, "right answer"),
    ("legal_drops", "1, 0]:", "1]:", "the right list"),
    ("legal_drops", "return moves", "return moves or None", "the right list"),
    ("rate_board", 'WORTH[marks.count("X")]', 'WORTH[min(3, marks.count("X"))]', "right answer"),
    ("look_ahead", "child, following, moves", "child, OTHER[player], moves", "can move again"),
    ("look_ahead", "child, following, moves", "child, game.to_move(child), moves", "right answer"),
    ("look_ahead", "game.result", "GAME.result", "kalah"),
    ("look_ahead", "rate(board, player)", 'rate(board, "O")', "right answer"),
    ("look_ahead", "(result, moves_left)", "(result, 0)", "A finished game scores"),
    ("look_ahead", "alpha >= beta", "alpha > beta", "Alpha-beta needs 97"),
    ("look_ahead", "alpha >= beta", 'alpha >= beta and player == "O"', "Alpha-beta needs 97"),
    ("look_ahead", "alpha >= beta", "alpha + 1 >= beta", "right answer"),
    ("look_ahead", "- 1, alpha, beta", "- 1, -math.inf, math.inf", "Alpha-beta needs 97"),
    ("rate_board", "in FOURS", "in FOURS[:-1]", "right answer"),
]
CAUSES = {
    "league_move__blind_to_diagonals": "the block is",
    "league_move__full_column": "That column is full",
    "league_move__last_square": LATE,
    "league_move__no_cause": "wins too, but later",
    "legal_drops__columns_only": "It lists the columns",
    "legal_drops__full_column": "as row -1",
    "rate_board__other_table": "one mark are left out",
}


def league_move(body):
    source = f"def league_move(board, seconds=0.1):\n    return {body}"
    return run_source(source, names=solved(14))["league_move"]


@pytest.mark.parametrize("name, old, new, said", SLIPS)
def test_a_slip_is_refused(name, old, new, said):
    verdict = ttt.check(with_a_slip(name, old, new)[name])
    assert not verdict.passed and said in repr(verdict)


@pytest.mark.parametrize("name", CAUSES)
def test_a_wrong_program_is_told_why(name):
    verdict = ttt.check(*sample(SAMPLES / "connect_four" / f"{name}.py"))
    assert not verdict.passed and CAUSES[name] in repr(verdict)


def test_a_call_that_would_not_end_is_not_offered_to_try():
    verdict = ttt.check(*sample(SAMPLES / "connect_four" / "league_move__last_square.py"))
    assert verdict.board and "Try it" not in repr(verdict)


def test_a_fixed_depth_that_is_in_time_passes_with_a_remark():
    verdict = ttt.check(league_move("drop_at_depth(board, 3, math.inf)"))
    assert verdict.passed and "used less than half" in repr(verdict)


def test_a_player_that_needs_its_seconds_is_told_so():
    player = solved(14)["league_move"]
    player.__defaults__ = None
    verdict = ttt.check(player)
    assert verdict.passed and "default value" in repr(verdict)


def test_a_changed_table_is_named():
    names = solved(14)
    names["WORTH"] = [0, 1, 10, 50, 1000]
    assert "`WORTH` has been changed" in repr(ttt.check(names["rate_board"]))


def test_a_search_may_sort_its_moves_by_their_ratings():
    in_order = """sorted(
        game.moves(board),
        key=lambda move: rate(*game.take_move(board, move, player)) if moves_left > 1 else 0,
        reverse=player == "O",
    ):"""
    assert ttt.check(with_a_slip("look_ahead", "game.moves(board):", in_order)["look_ahead"]).passed


def test_the_verdict_is_the_same_when_the_real_clock_races(monkeypatch):
    hours = itertools.count(step=3600.0)
    monkeypatch.setattr(time, "monotonic", lambda: next(hours))
    verdict = ttt.check(solved(14)["league_move"])
    assert verdict.passed and "Remark" not in repr(verdict)


@pytest.mark.parametrize("mark, games", [("O", lesson.WINS), ("X", lesson.BLOCKS)])
def test_the_urgent_squares_lie_everywhere(mark, games):
    squares, places = set(), set()
    for board in map(lesson.played, games.split()):
        (square,) = lesson.wins_at_once(board, mark)
        (line,) = ttt.game.rules.full_lines(ttt.CONNECT_FOUR.after(board, square, mark), 4)
        squares.add(square)
        places.add((line[1][0] - line[0][0], line[1][1] - line[0][1], line.index(square)))
    assert len(places) == 13  # a falling piece can only be the top of its column's line
    assert [len(set(each)) for each in zip(*squares, strict=True)] == [6, 7]


def test_one_of_our_players_is_not_the_learners():
    assert ttt.check(league_move("ttt.LADDER['planner'](board, seconds)")).mistake == "borrowed"


def test_a_search_that_returns_its_best_score_passes():
    source = """def look_ahead(game, board, player, moves_left, alpha, beta, rate):
    if game.result(board):
        return end_score(game.result(board), moves_left)
    if not moves_left:
        return rate(board, player)
    scores = []
    for move in reversed(game.moves(board)):
        turn = game.take_move(board, move, player)
        scores.append(look_ahead(game, *turn, moves_left - 1, alpha, beta, rate))
        alpha, beta = (max(alpha, *scores), beta) if player == "O" else (alpha, min(beta, *scores))
        if alpha >= beta:
            break
    return max(scores) if player == "O" else min(scores)"""
    assert ttt.check(run_source(source, names=solved(14))["look_ahead"]).passed


def test_the_code_to_try_repeats_a_wrong_search():
    names = with_a_slip("look_ahead", "child, following, moves", "child, OTHER[player], moves")
    verdict = ttt.check(names["look_ahead"])
    *lines, call = verdict.code.splitlines()
    assert f"returned `{eval(call, run_source(chr(10).join(lines), names=names))}`" in verdict.fact
