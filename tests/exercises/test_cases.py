"""Programs that invite a false cause or a wrong verdict. Each docstring says what is expected."""

import pytest
from support import SAMPLES, sample

import tttlib as ttt

CASES = SAMPLES / "cases"
RIGHT = [
    "ai_move__tries_again_by_recursion",
    "draw_board__colours",
    "print_board__framed",
    "playout__only_3x3",
]
# The mistake, whether the marked line is shown, words that it says, and words that it does not.
WRONG = {
    "check_winner__long_and_chain": ("too_few_marks", False, "`and`", "right only if"),
    "is_full__hands_over": ("borrowed", False, "Write your own", "Passed"),
    "make_game__free_move": ("taken_square", True, "(0, 0), (0, 0)", "Passed"),
    "play_game__ignores_its_players": (None, False, "never", "stopped after"),
    "select_child__own_formula": (None, False, "Not yet", "Passed"),
    "ucb__rounded_weight": (None, True, "Look at line", "Passed"),
    "ai_move__places_its_mark": ("changes_board", False, "leave it as it was", "right only if"),
    "ai_smart_move__plays_as_x": ("blocks_before_winning", False, "It plays O", "right only if"),
    "alphabeta__window_exchanged": (None, True, "beyond the real scores", "start"),
    "alphabeta__wrong_default": ("wrong_default", True, "its defaults", "-100"),
    "cached_alphabeta__no_cache": ("no_saving", False, "searched before", "every move"),
    "check_winner__flat_board": ("index_error", False, "outside its list", "right only if"),
    "check_winner__no_loop_four_lines": ("missing_line", False, "the middle row", "loop"),
    "check_winner__owner_from_centre": ("too_few_marks", True, "Look at line 10", "misses"),
    "check_winner__returns_who": ("wrong_parameters", False, "(board, player)", "right only if"),
    "count_orders__loop": ("not_recursive", False, "never calls itself", "wrong"),
    "draw_board__empty_text": ("stale_buttons", True, "ignores an empty text", "never sets"),
    "empty_cells__dash_for_empty": ("never_true", False, '== "-"', "right only if"),
    "find_winning_move__undoes_before_looking": (
        "never_true",
        False,
        "no win anywhere",
        "`return`",
    ),
    "game_result__blank_line_hides_win": ("blank_line", True, "another line is empty", "loop"),
    "game_result__none_as_text": ("wrong_type", True, "without quotes", "draw"),
    "has_line__broken_all_lines": ("broken_helper", False, "your `all_lines`", "In `has_line`"),
    "is_full__global_board": ("outer_board", False, "`count_blanks` uses the outer", "never"),
    "make_move__compares_and_no_true": ("mark_not_placed", False, "never changes", "rejects"),
    "minimax__nine_minus_depth": ("wrong_score", True, "O scores 1 too low", "10 - depth"),
    "misere_move__starts_at_zero": ("starts_at_zero", True, "start value", "`return`"),
}


def test_every_case_is_listed():
    assert sorted([*RIGHT, *WRONG]) == sorted(path.stem for path in CASES.glob("*.py"))


@pytest.mark.parametrize("name", RIGHT)
def test_it_passes(name):
    assert ttt.check(*sample(CASES / f"{name}.py")).passed


@pytest.mark.parametrize("name", WRONG)
def test_it_fails_with_a_true_message(name):
    mistake, shows_the_line, says, does_not_say = WRONG[name]
    verdict = ttt.check(*sample(CASES / f"{name}.py"))
    assert not verdict.passed and verdict.mistake == mistake
    assert says in repr(verdict) and does_not_say not in repr(verdict)
    assert not shows_the_line or "# the slip" in verdict.line
