import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from support import EXERCISES, games_from, oracle

import tttlib as ttt
from tttlib.ai import minimax_3x3
from tttlib.ai.search import Search
from tttlib.game.rules import after, seen_by


def test_known_positions():
    results = Counter(map(oracle.result, oracle.histories()))
    assert results == {None: 4520, "X": 626, "O": 316, "draw": 16}
    assert len(oracle.player_positions()) == 4520


def test_known_games_and_nodes():
    @cache
    def below(position, mark):
        if oracle.result(position):
            return Counter([oracle.result(position), "nodes"])
        children = oracle.moves(position, mark).values()
        return sum((below(child, oracle.RIVAL[mark]) for child in children), Counter(["nodes"]))

    assert below(oracle.START, "X") == {"X": 131184, "O": 77904, "draw": 46080, "nodes": 549946}
    assert (
        Search(ttt.Game(), 60).count_games(ttt.new_board(), "X")
        == games_from(oracle.START, "X")
        == 255168
    )


@pytest.mark.parametrize(
    "o_blocks, expected",
    [(False, ["737/1260", "8/63", "121/420"]), (True, ["691/11340", "1357/5670", "529/756"])],
)
def test_exact_odds(o_blocks, expected):
    @cache
    def odds(position, mark):
        board = oracle.board_of(position)
        if result := ttt.game_result(board):
            return [Fraction(result == each) for each in ("X", "draw", "O")]
        moves = ttt.empty_cells(board)
        if mark == "O" and o_blocks:
            urgent = ttt.find_winning_move(board, "O") or ttt.find_winning_move(board, "X")
            moves = [urgent] if urgent else moves
        below = [odds(oracle.moves(position, mark)[move], oracle.RIVAL[mark]) for move in moves]
        return [sum(column) / len(moves) for column in zip(*below, strict=True)]

    assert list(map(str, odds(oracle.START, "X"))) == expected


@pytest.mark.parametrize("opening, safe", [((0, 0), 1), ((0, 1), 4), ((1, 1), 4)])
def test_every_opening_draws(opening, safe):
    board = after(ttt.new_board(), opening, "X")
    assert ttt.minimax(board, 0, True) == 0
    assert list(minimax_3x3.move_values(board, "O").values()).count(0) == safe


@pytest.mark.parametrize("name", sorted(set(EXERCISES) & set(ttt.__all__)))
def test_library_functions_pass_their_checks(name):
    verdict = ttt.check(getattr(ttt, name))
    assert verdict.passed and "Remark" not in repr(verdict)


def test_hard_is_perfect_and_varies():
    hard = ttt.opponent("hard")
    assert ttt.check(hard, "best_move")
    random.seed(0)
    assert len({hard(ttt.new_board()) for _ in range(200)}) == 9


def test_k_in_a_row():
    board = ttt.parse_board("...X./..X../.X.../O..OO")
    assert ttt.check_winner(board, "X", 3) and not ttt.check_winner(board, "X")
    assert not ttt.check_winner(board, "O", k=3)
    assert seen_by(board, "X")[0][3] == "O"


MALFORMED = {
    "text": "XO./.../...",
    "no rows": [],
    "differ in length": [["X", " ", " "], [" "], [" ", " ", " "]],
    "holds 'x'": [["x", " ", " "], [" "] * 3, [" "] * 3],
    r"holds \[\]": [[[], " ", " "], [" "] * 3, [" "] * 3],
    "Row 0 should be a list": ["X  ", "   ", "   "],
    "None": [None],
    "1 to 15": [[" "] * 16] * 16,
}
TOOLS = [
    *(ttt.show, ttt.print_board, ttt.empty_cells, ttt.is_full, ttt.game_result, ttt.plot_tree),
    *(ttt.ai_move, ttt.ai_smart_move, ttt.best_move, ttt.opponent("hard"), ttt.explore),
    lambda board: ttt.check_winner(board, "X"),
    lambda board: ttt.is_valid_move(board, 0, 0),
    lambda board: ttt.make_move(board, 0, 0, "X"),
    lambda board: ttt.find_winning_move(board, "X"),
    lambda board: ttt.minimax(board, 0, True),
    lambda board: ttt.play(board=board),
    lambda board: ttt.step_through(ttt.minimax, board),
]


@pytest.mark.parametrize("cause", MALFORMED)
def test_every_tool_names_what_is_wrong_with_a_board(cause):
    ttt.check_winner(ttt.parse_board("X../.../..."), "X")  # a remembered twin must not hide it
    for tool in TOOLS:
        with pytest.raises(ValueError, match=cause):
            tool(MALFORMED[cause])


@pytest.mark.parametrize(
    "text, cause", [("XXX/OO./...", "X has won"), ("XOX/XOO/OXX", "full|draw")]
)
def test_no_player_moves_in_a_finished_game(text, cause):
    levels = map(ttt.opponent, ["easy", "medium", "hard"])
    for player in [ttt.ai_move, ttt.ai_smart_move, ttt.best_move, *levels]:
        with pytest.raises(ValueError, match=cause):
            player(ttt.parse_board(text))


def test_import_loads_no_heavy_library():
    heavy = "{'matplotlib', 'ipywidgets', 'IPython', 'nbformat', 'tttlib.classroom'}"
    code = f"import sys, tttlib; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
