import html
import time

import pytest
from support import Screen, run_source

import tttlib as ttt
from tttlib.views import play as game


def first_square(board):
    return ttt.empty_cells(board)[0]


def test_two_people_win_undo_and_score():
    screen = Screen(ttt.play(None)).click(0, 3, 1, 4, 2, 8)
    assert screen.marks == "XXXOO...." and "X wins" in screen.text and "X <b>1</b>" in screen.text
    assert [i for i, s in enumerate(screen.squares) if "ttt-won" in s._dom_classes] == [0, 1, 2]
    assert [i for i, s in enumerate(screen.squares) if "ttt-last" in s._dom_classes] == [2]
    screen.control("Undo").click()
    assert screen.marks == "XX.OO...." and "X <b>0</b>" in screen.text
    screen.click(2).control("New game").click()
    assert screen.marks == "." * 9 and "X <b>1</b>" in screen.text


def test_sides_levels_and_undo_against_a_function():
    seen = []
    screen = Screen(ttt.play(lambda board: seen.append(board) or first_square(board), you="O"))
    assert screen.click(4).marks == "XX..O...." and seen[-1] == ttt.parse_board("O../.X./...")
    for _ in range(3):
        screen.control("Undo").click()
    assert screen.marks == "X........"
    screen.control("You play").value = "X"
    screen.control("Opponent").value = "hard"
    assert screen.click(0).marks == "X...O...."


def test_boards_share_nothing_and_a_taken_square_is_no_move():
    one, two = Screen(ttt.play(first_square)), Screen(ttt.play(first_square))
    assert one.click(4, 0).marks == "O...X...." and "taken" in one.text and two.marks == "." * 9


def test_hints():
    screen = Screen(ttt.play(None, board=ttt.parse_board("XO./XOX/...")))
    screen.control("Show where").value = True
    assert [s.description for s in screen.squares[6:]] == ["win in 3", "win in 1", "loss in 2"]


def test_a_click_queued_behind_a_slow_reply_is_dropped(monkeypatch):
    monkeypatch.setattr(game, "QUEUE_DRAINS", 60)
    statuses = []

    def slow(board):
        statuses.append(screen.text)
        time.sleep(0.15)
        return first_square(board)

    screen = Screen(ttt.play(slow))
    assert screen.click(4, 8).marks == "O...X...." and "thinking" in statuses[0]


@pytest.mark.parametrize(
    "body, said",
    [
        ("raise ValueError('<b>')", "ValueError: &lt;b&gt;"),
        ("print('thinking hard')", "thinking hard"),
        ("board[0][0] = 'O'", "<code>None</code>"),
        ("return 1, 1", "taken"),
        ("return -1, 0", "off the board"),
        ("while True: pass", "stopped"),
        ("pass", "not written"),
    ],
)
def test_a_broken_opponent_is_explained_and_the_game_goes_on(body, said, impatient):
    screen = Screen(ttt.play(run_source(f"def f(board):\n    {body}")["f"])).click(4)
    assert said in screen.text and screen.marks == "....X...."
    time.sleep(game.QUEUE_DRAINS + 0.02)
    assert screen.click(0).marks == "O...X...."


def test_the_learners_rules_run_the_board():
    def overwrite(board, row, col, player):
        board[row][col] = player
        return True

    assert Screen(ttt.play(None, make_move=overwrite)).click(0, 0).marks == "O........"
    blind = Screen(ttt.play(None, check_winner=lambda board, player: False))
    assert blind.click(0, 3, 1, 4, 2, 8).marks == "XXXOO...O"
    vandal = Screen(ttt.play(None, make_move=lambda board, *_: board.pop())).click(0)
    assert vandal.marks == "." * 9 and "size" in vandal.text
    crash = Screen(ttt.play(None, check_winner=lambda board, player: board[3])).click(0, 1)
    assert crash.marks == "XO......." and "IndexError" in crash.text


def test_a_rule_shows_what_it_printed_and_a_crash_leaves_no_mark():
    def half_done(board, row, col, player):
        print("marking", row, col)
        board[row][col] = player
        return board[row + 2] != []

    screen = Screen(ttt.play(None, make_move=half_done)).click(0, 4)
    assert screen.marks == "X........" and "marking 1 1" in screen.text
    assert "half_done(ttt.parse_board(\"X../.../...\"), 1, 1, 'O')" in html.unescape(screen.text)
    taken = Screen(ttt.play(None, make_move=ttt.make_move)).click(0, 0)
    assert "returned <code>False</code>, and did not change the board" in taken.text


@pytest.mark.parametrize("rule, marks", [("make_move", "."), ("check_winner", "X")])
def test_an_unwritten_rule_is_named_once(rule, marks):
    screen = Screen(ttt.play(None, **{rule: run_source("def mine(*_): pass")["mine"]})).click(0)
    assert screen.marks[0] == marks and screen.text.count("is not written yet") == 1


@pytest.mark.parametrize(
    "options", [{"opponent": "expert"}, {"you": "x"}, {"make_move": True}, {"rows": 16}, {"k": 4}]
)
def test_bad_options(options):
    with pytest.raises(ValueError):
        ttt.play(**options)


def test_a_broken_function_for_numbers_is_reported_and_the_game_goes_on():
    screen = Screen(ttt.play(None, numbers=lambda board: 1 / 0))
    assert screen.click(4).marks == "....X...." and "ZeroDivisionError" in screen.text
    assert "not a dictionary" in Screen(ttt.play(None, numbers=lambda board: [1])).text


def test_connect_four_knows_its_name_and_a_full_column():
    screen = Screen(ttt.play(None, game=ttt.CONNECT_FOUR)).click(*[0] * 7)
    assert "That column is full." in screen.text and "O to move" not in screen.text
    assert repr(screen.widget).startswith("<Connect Four board")
