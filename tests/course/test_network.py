"""What lesson 15 promises of its networks. nbval skips the cells that train."""

import re
import shutil

import nbformat
import numpy as np
import pytest
from kernel import started_kernel
from support import SOLVED, solved

import tttlib as ttt
from tttlib.checker.course import code_cells
from tttlib.cli import main

FOUR, NETWORK = SOLVED[13:15]
ENTRY = 'my_rating = ttt.load_player("15_network.ipynb", "network_rating")'


def counting():
    for step in range(3):
        yield step, {"down": 2 - step, "up": step}


def test_the_curves_grow_in_one_output_and_stay(kernel):
    source = "def rounds():\n    yield from [(0, {'a': 1}), (1, {'a': 2}), (2, {'a': 4})]"
    *_, cell = kernel.run(["import tttlib as ttt", source, "ttt.watch_training(rounds)"])
    live, final = cell.outputs
    assert live.data == {} and final.data["text/plain"] == "a: 1 at 0; 2 at 1; 4 at 2"


def test_a_call_in_place_of_the_function_is_refused():
    assert "up: 0 at 0; 1 at 1; 2 at 2" in repr(ttt.watch_training(counting))
    with pytest.raises(ValueError, match="without brackets"):
        ttt.watch_training(counting())


def test_an_unwritten_exercise_leaves_the_saved_weights(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = solved(15)
    exec("def find_slopes(net, inputs, targets): pass", names)
    assert ttt.watch_training(names["learn_four"]) is None
    assert "First write `find_slopes`" in capsys.readouterr().out and not list(tmp_path.iterdir())


def hand_in(folder, has_weights=True):
    """Lessons 14 and 15, with the network entered."""
    folder.mkdir(parents=True)
    shutil.copy(NETWORK, folder)
    notebook = nbformat.read(FOUR, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(ENTRY))
    nbformat.write(notebook, folder / FOUR.name)
    if has_weights:
        first = np.zeros((len(solved(15)["NAMES"]), 1))
        np.savez(folder / "network.npz", first=first, second=np.zeros(1))
    return folder


@pytest.mark.slow
def test_the_league_plays_the_saved_weights_or_else_the_earlier_version(tmp_path, capsys):
    """Weights of 0 know nothing. Had the league trained them, they would win."""
    hand_in(tmp_path / "class" / "Untrained")
    hand_in(tmp_path / "class" / "Without", has_weights=False)
    assert main(["league", str(tmp_path / "class"), f"--out={tmp_path}/out", "--minutes=1"]) == 0
    _, first, second = (tmp_path / "out/league.csv").read_text(encoding="utf-8-sig").splitlines()
    assert first.split(",")[1] == "Without" and second.split(",")[6] == "0"
    told = re.findall(r"(\w+): An earlier version plays.*(network.npz)", capsys.readouterr().out)
    assert told == [("Without", "network.npz")]


@pytest.mark.slow
def test_the_whole_lesson_does_what_it_says(tmp_path):
    assert ENTRY in NETWORK.read_text(encoding="utf-8").replace('\\"', '"')
    code = [cell for cell in code_cells(NETWORK) if not re.match(r"ttt\.(check|status)", cell)]
    overfit = "STUDIED = 200\n[float(errors['unseen']) for _, errors in learn_from_minimax()]"
    stripes = "[[float(each[row, 0]) for row in range(5)] for each in numbers]"
    with started_kernel(tmp_path) as kernel:
        ran = kernel.run([*code, "counts", overfit, stripes])
    counts, unseen, (first, second) = (eval(c.outputs[-1].data["text/plain"]) for c in ran[-3:])
    shown = str([cell.outputs for cell in ran])
    assert counts["network"] < counts["table"] / 2
    assert unseen[-1] > min(unseen) + 0.05 and min(unseen) < unseen[0]
    assert "`learner` never loses" in shown or "learner never loses" in shown
    assert float(re.search(r"1 +network +([\d.]+)", shown)[1]) >= 0.65 * 200
    assert min(first[1], first[3]) > max(first[0], first[2], first[4], second[1], second[3])
