"""The checker's promises: verdicts, runaway code, and shortcuts that hide nothing."""

import _thread
import builtins
import random
import sys
import threading

import numpy as np
import pytest
from support import EXERCISES, SAMPLES, run_source, sample, solved

import tttlib as ttt
from tttlib.checker import all_cases
from tttlib.drawing import progress
from tttlib.game.rules import after

pytestmark = pytest.mark.usefixtures("no_line_search")

PLAIN = """
from tttlib import check_winner
from tttlib import empty_cells
{top}
def minimax(board, depth, is_maximizing):
    {first}
    if check_winner(board, "O"):
        return 10 - depth
    if check_winner(board, "X"):
        return depth - 10
    scores = []
    for r, c in empty_cells(board):
        board[r][c] = "O" if is_maximizing else "X"
        scores.append(minimax(board, depth + 1, not is_maximizing))
        board[r][c] = " "
    score = (max if is_maximizing else min)(scores, default=0)
    {last}
    return score

def best_move(board):
    def score(move):
        child = [row[:] for row in board]
        child[move[0]][move[1]] = "O"
        return minimax(child, 1, False)
    return max(empty_cells(board), key=score)
"""


def plain(top="", first="", last=""):
    return run_source(PLAIN.format(top=top, first=first, last=last))


def player(body):
    source = "import random, sys\ndef ai_move(board):\n" + "".join(
        f"    {x}\n" for x in body.split("\n")
    )
    return run_source(source)["ai_move"]


def test_the_three_outcomes():
    passed = ttt.check(ttt.ai_smart_move)
    assert passed and (passed.board, passed.mistake) == (None, None) and "4,520" in repr(passed)
    for body in ["pass", "...", '"""To do."""', "raise NotImplementedError"]:
        stub = ttt.check(player(body))
        assert not stub and stub.board is None and repr(stub).startswith("Not attempted")
    failed = ttt.check(sample(SAMPLES / "wrong/check_winner__missing_line.py")[0])
    assert not failed and failed.board == ttt.parse_board("OOX/.X./X..")
    assert "<svg" in failed._repr_html_() and "top right to bottom left" in repr(failed)


@pytest.mark.parametrize("name", ["check_winner__missing_line", "minimax__cache_without_depth"])
def test_the_line_to_paste_reproduces_the_failure(name):
    path = SAMPLES / f"wrong/{name}.py"
    ttt.check(function := sample(path)[0])
    text = repr(ttt.check(function))  # a cache that the first check filled changes nothing
    names = {"ttt": ttt, **sample(path)[0].__globals__}
    results = [eval(line, names) for line in text.split("Try it yourself:")[1].strip().splitlines()]
    assert f"returned `{results[-1]}`" in text


SWALLOWS = """while True:
  try:
    while True:
      try:
        {}
      except:
        pass
  except:
    pass"""


@pytest.mark.parametrize(
    "body, mistake",
    [
        ("while True: pass", "endless_loop"),
        (SWALLOWS.format("while True: random.random()"), "endless_loop"),
        (SWALLOWS.format("input()"), "asks_for_input"),
        ("while True: print('again')", "print_flood"),
        ("return ai_move(board)", "runaway_recursion"),
        ("exit()", "exits"),
        ("sys.exit(1)", "exits"),
        ("return bord", "undefined_name"),
        ("return random.randint(3)", "crash"),
    ],
)
def test_runaway_code_is_stopped_and_everything_put_back(body, mistake, impatient, capsys):
    def state():
        numpy_state = np.random.get_state()[1].tolist()
        return (
            sys.stdout,
            sys.stdin,
            builtins.input,
            random.getstate(),
            numpy_state,
            threading.active_count(),
        )

    before = state()
    verdict = ttt.check(player(body))
    assert verdict.mistake == mistake and verdict.board == ttt.new_board()
    assert "in `ai_move`" in repr(verdict).replace("In `", "in `") and "guard" not in repr(verdict)
    assert state() == before and capsys.readouterr().out == ""


def test_interrupt_works():
    stdout = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        ttt.check(lambda board: _thread.interrupt_main() or sum(1 for _ in iter(int, 1)), "ai_move")
    assert sys.stdout is stdout


def test_misuse_gets_plain_words():
    assert ttt.check((1, 1)).mistake == ttt.check(None).mistake == "not_a_function"
    assert ttt.check(lambda board: 0, "minimax").mistake == "wrong_parameters"
    with pytest.raises(ValueError, match='"check_winner"'):
        ttt.check(ttt.check_winner, "check_winer")


def test_remarks():
    for name in ["is_valid_move__no_range_check", "check_winner__none_for_false"]:
        assert "Remark" in repr(ttt.check(*sample(SAMPLES / f"right/{name}.py")))


def test_a_crash_shows_the_learners_line():
    text = repr(ttt.check(*sample(SAMPLES / "wrong/check_winner__index_error.py")))
    assert "Line 12" in text and "board[k][3 - k]" in text


def test_a_broken_helper_is_blamed():
    names = plain(first="if depth > 2: return 0")
    verdict = ttt.check(names["best_move"])
    assert verdict.mistake == "broken_helper" and "cause is your `minimax`" in repr(verdict)
    names = plain(top="def check_winner(board, player): return [player] * 3 in board")
    assert "cause is your `check_winner`" in repr(ttt.check(names["best_move"]))


def test_an_unusual_but_harmless_helper_is_not_blamed():
    lazy = "cells = empty_cells\ndef empty_cells(board): yield from cells(board)"
    verdict = ttt.check(plain(top=lazy, first="if depth > 2: return 0")["best_move"])
    assert "cause is your `minimax`" in repr(verdict)


def test_a_typo_in_the_draw_case_is_not_called_a_missing_one():
    assert (
        ttt.check(plain(last="if not scores: return zero")["minimax"]).mistake == "undefined_name"
    )


def test_a_failure_that_depends_on_luck_says_so():
    assert "by luck" in repr(ttt.check(*sample(SAMPLES / "wrong/ai_smart_move__never_blocks.py")))


def test_minimax_is_shown_at_its_deepest_wrong_position():
    verdict = ttt.check(*sample(SAMPLES / "wrong/minimax__best_starts_at_zero.py"))
    assert len(ttt.empty_cells(verdict.board)) == 2 and "(-8, -8)" in repr(verdict)


def test_the_harm_of_a_wrong_best_move():
    def cautious(board):  # never loses, but settles for a draw
        def score(move):
            value = ttt.minimax(after(board, move, "O"), 1, False)
            return (value == 0, value)

        return max(ttt.empty_cells(board), key=score)

    assert ttt.check(cautious, "best_move").mistake == "misses_win"
    assert "loses the game below" in repr(ttt.check(solved(6)["bot_a"], "best_move"))


@pytest.mark.parametrize(
    "change",
    [
        {"last": "if depth == 3 and len(scores) == 4 and board[1][1] == ' ': return 1"},
        {"last": "if len(scores) == 9: return 1"},
        {
            "top": "seen = {}",
            "last": "if len(scores) == 5: return seen.setdefault(str(board), score)",
        },
        {
            "top": "seen = {0: 0}",
            "last": "if len(scores) == 5: return seen.setdefault(str(board), score)",
        },
        {
            "top": "calls = 0",
            "first": "global calls; calls += 1",
            "last": "if calls > 250_000: return 0",
        },
    ],
)
def test_the_shortcut_hides_no_mistake_in_early_positions(change, no_line_search):
    verdict = ttt.check(plain(**change)["minimax"])
    assert not verdict.passed and verdict.board is not None


def test_a_search_that_the_shortcut_does_not_fit_is_checked_in_full(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    names = plain(top="calls = 0", first="global calls; calls += 1")
    minimax = names["minimax"]
    assert ttt.check(names["best_move"]) and names["minimax"] is minimax
    assert names["calls"] == 0 and "of 4,520" in capsys.readouterr().err


def test_debugging_prints_in_a_search_are_fine(capsys):
    assert ttt.check(plain(first="print(depth)")["best_move"]) and capsys.readouterr().out == ""


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_no_answer_however_odd_breaks_the_checker(name, monkeypatch):
    monkeypatch.setattr(all_cases, "SECONDS_TO_DIAGNOSE", 0.02)
    odd = [
        None,
        "",
        "X" * 20,
        [],
        [[]],
        {},
        7,
        float("nan"),
        (9, 9),
        (0, 0),
        np.ones((3, 3)),
        object(),
    ]
    for answer in odd:
        verdict = ttt.check(lambda *args, answer=answer: answer, name)
        assert not verdict.passed and "Not yet" in verdict._repr_html_()


@pytest.mark.parametrize("body", ["return ___ not in board", "return board.___(' ') == 0"])
def test_a_hints_gap_that_was_left_in_is_named(body):
    names = run_source(f"___ = ''\ndef is_full(board):\n    {body}")  # as IPython has it
    verdict = ttt.check(names["is_full"])
    assert verdict.mistake == "blank_left" and "`is_full` still holds a `___`" in repr(verdict)


def test_no_pattern_is_claimed_when_there_was_no_time_for_all_cases(monkeypatch, no_line_search):
    source = "def is_full(board):\n    return board[0][0] == ' ' or board[1][1] != ' '"
    monkeypatch.setattr(all_cases, "SECONDS_TO_DIAGNOSE", -1)
    verdict = ttt.check(run_source(source)["is_full"])
    assert not verdict.passed and verdict.mistake is None and "every time" not in repr(verdict)
