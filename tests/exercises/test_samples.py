"""The sample solutions are model-written, and their kinds of mistake model-labelled."""

import pytest
from support import SAMPLES, sample

import tttlib as ttt

# Where a file is named after its cause, this is the symptom that the checker knows it by.
SYMPTOMS = {
    "always_first_cell": "not_random",
    "calls_input": "asks_for_input",
    "returns_none": "no_return",
    "best_score_not_updated": "last_only",
    "best_starts_too_high": "starts_at_zero",
    "flag_not_flipped": "turn_not_switched",
    "gives_up_when_lost": "gives_up",
    "rules_miss_forks": "cut_off",
    "best_move__unsound_alpha_beta": "later_move_wins",
    "best_move__gives_up__1": "starts_at_zero",
    "blank_line_hides_win": "blank_line",
    "forgotten_undo": "changes_board",
    "taken_cell": "taken_square",
    "empty_string": "never_true",
    "or_always_true": "always_true",
    "compares_not_assigns": "mark_not_placed",
    "overwrites_taken_cell": "overwrites_square",
    "best_starts_at_zero": "starts_at_zero",
    "cache_without_depth": "keeps_state",
    "cache_without_side": "keeps_state",
    "returns_move_not_score": "move_not_score",
    "shallow_copy": "changes_board",
    "minimax__unsound_alpha_beta": "unsound_pruning",
}


def mistake_of(path):
    label = path.stem.split("__")[1]
    return SYMPTOMS.get(path.stem, SYMPTOMS.get(label, label))


def wrong_samples():
    """A second sample of a mistake is in the second tier, as is the slow proof without cuts."""
    seen = set()
    for path in [*sorted(SAMPLES.glob("wrong/*.py")), *sorted(SAMPLES.glob("further/wrong/*.py"))]:
        kind = path.stem.split("__")[0], mistake_of(path)
        is_slow = kind in seen or kind[1] == "unsound_pruning"
        seen.add(kind)
        yield pytest.param(path, id=path.stem, marks=[pytest.mark.slow] * is_slow)


@pytest.mark.parametrize("path", list(wrong_samples()))
def test_a_wrong_solution_fails_with_a_board_and_the_right_mistake(path, impatient, check_for):
    verdict = check_for(mistake_of(path), *sample(path))
    assert not verdict.passed and verdict.board is not None
    assert verdict.mistake == mistake_of(path)


@pytest.mark.parametrize("path", sorted(SAMPLES.rglob("right/*.py")), ids=lambda path: path.stem)
def test_an_unusual_right_solution_passes(path):
    assert ttt.check(*sample(path)).passed


@pytest.mark.parametrize(
    "name, function",
    [
        ("check_winner", lambda b, p: ttt.check_winner(b, p) != (b[0] == b[2] == ["X", " ", "O"])),
        ("minimax", lambda b, d, m: ttt.minimax(b, d, m) + (b[1] == ["X", " ", "O"])),
    ],
)
def test_an_odd_fault_gets_no_diagnosis(name, function):
    verdict = ttt.check(function, name)
    assert verdict.board is not None and verdict.mistake is None
