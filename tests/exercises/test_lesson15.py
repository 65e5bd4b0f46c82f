"""Each sentence of the network's exercises is tried, and of lesson 12's loop."""

import subprocess
import sys

import pytest
from support import ROOT, run_source, solved, with_a_slip

import tttlib as ttt

pytestmark = pytest.mark.usefixtures("no_line_search")
SLIPS = [
    ("board_inputs", '["O", "X"]', '["X", "O"]', "O's squares come first"),
    ("board_inputs", "inputs + [1]", "inputs", "is missing"),
    ("board_inputs", "board[1] + board[2]", "board[2] + board[1]", "for `inputs["),
    ("board_inputs", "return inputs + [1]", "NAMES[:] = *inputs, 1\n    return NAMES", "same list"),
    ("weighted_sum", "return total", "return round(total)", "the right answer is `0.12`"),
    ("weighted_sum", "total +=", "total =", "Only the last"),
    ("weighted_sum", "len(inputs)", "min(19, len(inputs))", "the right answer"),
    ("forward", "np.tanh", "", "not squeezed"),
    ("forward", "hidden_units(net, inputs)", 'inputs @ net["first"]', "below 0"),
    ("forward", '@ net["second"]', '* net["second"]', "but a single number is right"),
    ("forward", 'net["second"])', 'net["second"]).sum()', "but an array of one number is right"),
    ("forward", 'net["second"])', 'net["second"]).tolist()', "where a NumPy array is needed"),
    ("find_slopes", "hidden.T @ last_slopes", "list(hidden.T @ last_slopes)", "NumPy array"),
    ("mean_error", "np.mean", "np.sum", "the total"),
    ("mean_error", "misses**2", "misses", "not squared"),
    ("mean_error", "misses =", "targets *= -1\n    misses = 2 * targets +", "changed an array"),
    ("find_slopes", "2 * (values", "(values", "half of"),
    ("find_slopes", " / len(targets)", "", "an average"),
    ("find_slopes", " * (1 - values**2)", "", "`tanh`"),
    ("find_slopes", " * (hidden > 0)", "", '`slopes["first"][0][1]`, but nudging'),
    ("find_slopes", "values - targets", "targets - values", "wrong sign"),
    ("find_slopes", "hidden.T @ last", "hidden.T @ value", '`slopes["second"][0]`, but nudging'),
    ("find_slopes", '"second"', '"last"', "KeyError"),
    ("learning_step", "- step", "+ step", "uphill"),
    ("learning_step", "net[layer] =", "weights =", "as it was"),
    ("learning_step", "step *", "0.5 *", "is right"),
    ("learning_step", "in net:", 'in ["second"]:', 'leaves `net["first"]'),
    ("learning_step", "slopes[layer]", "find_slopes(net, inputs, targets)[layer]", "again"),
    ("run_round", "path = [root]", "path = []", "root is missing"),
    ("run_round", "while node", "if node", "only one level"),
    ("run_round", "expand(node)", "expand_node(node)", "call `expand` once"),
    ("run_round", "play_out(node)", "play_out(root)", "the same node"),
    ("run_round", "play_out(node)", "play_out(node) and play_out(node)", "called it 2 times"),
    ("run_round", "expand(node)", 'game_result(node["board"]) or expand(node)', "another game"),
]
BY_NUDGING = """
def find_slopes(net, inputs, targets):
    slopes = {layer: np.zeros_like(net[layer]) for layer in net}
    for layer in net:
        for place in np.ndindex(net[layer].shape):
            nudged = {name: net[name].copy() for name in net}
            nudged[layer][place] += 1e-8
            change = mean_error(nudged, inputs, targets) - mean_error(net, inputs, targets)
            slopes[layer][place] = change / 1e-8
    return slopes
"""


@pytest.mark.parametrize("name, old, new, said", SLIPS)
def test_a_slip_is_refused(name, old, new, said):
    verdict = ttt.check(with_a_slip(name, old, new)[name])
    assert not verdict.passed and said in repr(verdict)


def test_right_slopes_that_could_never_train_are_refused():
    verdict = ttt.check(run_source(BY_NUDGING, names=solved(15))["find_slopes"])
    assert not verdict.passed and "too slow to train" in verdict.fact


def test_true_and_false_will_do_for_1_and_0():
    names = with_a_slip("board_inputs", "1 if square == mark else 0", "square == mark")
    assert ttt.check(names["board_inputs"]).passed


def test_a_step_may_change_the_arrays_in_place():
    assert ttt.check(with_a_slip("learning_step", "= net[layer] -", "-=")["learning_step"]).passed


@pytest.mark.parametrize("name", ["mean_error", "find_slopes", "learning_step"])
def test_a_wrong_forward_pass_costs_only_its_own_mark(name):
    assert ttt.check(with_a_slip("forward", "np.tanh", "")[name]).mistake == "broken_helper"


def test_the_code_to_try_shows_the_wrong_slope():
    names = with_a_slip("find_slopes", "2 * (values", "(values")
    verdict = ttt.check(names["find_slopes"])
    *lines, call = verdict.code.splitlines()
    slopes = eval(call, run_source("\n".join(lines), names=names))
    assert f'`{slopes["second"][0]:.6g}` for `slopes["second"][0]`' in verdict.fact


def test_another_lessons_check_needs_no_numpy():
    program = "import sys, tttlib as ttt; ttt.check(ttt.is_full); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"False"
