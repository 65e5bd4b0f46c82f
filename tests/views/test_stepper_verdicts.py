"""The stepper says what happened, and calls a return wrong only if it is."""

import re

import pytest
from support import Screen, run_source, solved

import tttlib as ttt

LESSON = solved(11)
MISERE = {"check_winner": LESSON["has_won"]}
BOARD = ttt.parse_board("XOX/OO./.X.")
BOARDS = [BOARD, *map(ttt.parse_board, ["XO./.X./..O", "XO./OX./...", "X.O/XO./..X"])]
SEARCH = """
import tttlib as ttt
def search({parameters}):
    result = ttt.game_result(board)
    if result:
        return {scores}[result]
    scores = []
    for row, col in ttt.empty_cells(board):
        board[row][col] = "O" if is_maximizing else "X"
        scores.append(search({passed}))
        board[row][col] = " "
        {cut}
    return {best}
"""
CUT = """alpha, beta = (max(alpha, *scores), beta) if is_maximizing else (alpha, min(beta, *scores))
        if alpha >= beta: break"""
PLAIN = {
    "parameters": "board, depth, is_maximizing",
    "passed": "board, depth + 1, not is_maximizing",
    "scores": "dict(O=10 - depth, X=depth - 10, draw=0)",
    "cut": "",
    "best": "max(scores) if is_maximizing else min(scores)",
}
ALPHA_BETA = {
    "parameters": "board, depth, is_maximizing, alpha, beta",
    "passed": "board, depth + 1, not is_maximizing, alpha, beta",
    "cut": CUT,
}
TURNED = "dict(X=1, O=-1, draw=0)"


def search(**changes):
    return run_source(SEARCH.format(**PLAIN | changes))["search"]


def stepper(function, board=BOARD, **rules):
    screen = Screen(ttt.step_through(function, board, **rules))
    assert screen.all("IntSlider"), screen.text
    return screen


def every_step(screen):
    for step in range(screen.control("Step").max + 1):
        screen.control("Step").value = step
        yield screen.text


def finds_fault(screen):
    return any("wrong" in button.description for button in screen.all("Button"))


@pytest.mark.parametrize(
    "function",
    [
        LESSON["misere_score"],
        search(scores=TURNED),
        search(scores="dict(X=100 - depth, O=depth - 100, draw=0)"),
        search(scores="dict(X=1 + depth, O=-1 - depth, draw=0)"),
        search(scores="dict(X=1, O=0, draw=0.5)"),
        search(scores=TURNED, best="0.9 * (max(scores) if is_maximizing else min(scores))"),
        search(scores=TURNED, **ALPHA_BETA),
        search(scores=TURNED, best="alpha if is_maximizing else beta", **ALPHA_BETA),
    ],
)
def test_by_own_rules_any_scale_is_right(function):
    for board in BOARDS:
        screen = stepper(function, board, **MISERE)
        assert not finds_fault(screen) and "by your rules" in screen.text


@pytest.mark.parametrize(
    "function",
    [
        ttt.minimax,
        search(),
        search(scores="dict(X=1, O=0, draw=0)"),
        search(scores="dict(X=1, O=-1, draw=None)", best="scores[0]"),
        search(scores=TURNED, best="min(scores) if is_maximizing else max(scores)"),
    ],
)
def test_by_own_rules_a_wrong_search_is_still_caught(function):
    assert finds_fault(stepper(function, **MISERE))


def test_a_verdict_names_its_rules_and_scale():
    assert "usual rules and the scale of lesson 6" in stepper(search()).text
    screen = stepper(LESSON["misere_score"])
    screen.control("First wrong").click()
    assert "because by the usual rules" in screen.text and "check_winner=" in screen.text
    no_depth = {"parameters": "board, is_maximizing", "passed": "board, not is_maximizing"}
    assert not finds_fault(stepper(search(scores="dict(O=1, X=-1, draw=0)", **no_depth)))


def test_their_make_move_says_which_moves_there_are():
    def not_the_corner(board, row, col, player):
        return (row, col) != (2, 2) and ttt.make_move(board, row, col, player)

    def overwrite(board, row, col, player):  # positions come back, so a game need not end
        board[row][col] = player
        return True

    keeps_out = search(cut="if (row, col) == (2, 0): break", best="max(scores)")
    assert "skips 1 more" in list(every_step(stepper(keeps_out)))[-1]
    assert "skips" not in list(every_step(stepper(keeps_out, make_move=not_the_corner)))[-1]
    assert "by your rules" in stepper(search(), make_move=overwrite).text


def test_a_broken_rule_gets_a_message():
    screen = Screen(ttt.step_through(search(), BOARD, check_winner=lambda board, _: board[3]))
    assert "IndexError" in screen.text


@pytest.mark.parametrize(
    "changes, said",
    [
        ({"scores": "dict(O=10 - depth, X=depth - 10)"}, "KeyError"),
        ({"passed": "board, depth + 1"}, "missing 1 required positional argument"),
    ],
)
def test_a_crash_shows_from_the_first_screen(changes, said):
    screen = stepper(search(**changes))
    assert screen.control("Step").value == 0
    assert "After the last step, <code>search</code> crashed" in screen.text and said in screen.text


def test_a_crash_is_told_even_if_the_calls_cannot_be_followed():
    assert "crashed" in Screen(ttt.step_through(search(passed="None, 1, True"), BOARD)).text


def test_nobody_is_to_move_on_a_finished_board():
    over = stepper(search(), ttt.parse_board("XXX/OO./..."))
    misere = stepper(LESSON["misere_score"], ttt.parse_board("XXX/OO./..."), **MISERE)
    for screen, ending in [(over, "X has won"), (misere, "O has won")]:
        first, last = every_step(screen)
        assert "to move" not in first + last and ending in last


def test_the_window_is_shown_as_it_was_passed():
    exchanged = ALPHA_BETA | {"passed": "board, depth + 1, not is_maximizing, beta, alpha"}
    screen = stepper(search(**exchanged))
    screen.control("Forward").click()
    assert "Alpha is inf and beta is -inf" in re.sub("</?code>", "", screen.text)


@pytest.mark.parametrize(
    "parameters, passed",
    [
        (ALPHA_BETA["parameters"], ALPHA_BETA["passed"]),
        (
            "board, depth, alpha, beta, is_maximizing",
            "board, depth + 1, alpha, beta, not is_maximizing",
        ),
        (
            "board, is_maximizing, alpha, beta, depth=0",
            "board, not is_maximizing, alpha, beta, depth + 1",
        ),
        (
            "board, depth, is_maximizing, *, alpha, beta",
            "board, depth+1, not is_maximizing, alpha=alpha, beta=beta",
        ),
    ],
)
def test_alpha_beta_needs_no_defaults(parameters, passed):
    for board in BOARDS:
        screen = stepper(search(parameters=parameters, passed=passed, cut=CUT), board)
        assert not finds_fault(screen)
    assert "skipped" in list(every_step(stepper(search(**ALPHA_BETA))))[-1]


@pytest.mark.parametrize("parameters", ["b, d, m", "board, player", "b, d, m, lo, hi", "b, m"])
def test_names_that_tell_nothing_are_refused(parameters):
    function = run_source(f"def f({parameters}):\n    return 0 if m else 1 / 0")["f"]
    assert "needs parameters named" in Screen(ttt.step_through(function, BOARD)).text
