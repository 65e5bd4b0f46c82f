"""`plot_tree` draws the same tree with matplotlib and without it."""

import json
import re
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest
from matplotlib.colors import to_hex
from support import ROOT

import tttlib as ttt

CALLS = [
    ("XOX/OO./.X.", {}),
    ("XOX/OO./.X.", {"scores": None, "player": "O"}),
    ("XOX/OO./.X.", {"scores": "leaves", "best_line": True}),
    ("XOX/OO./.X.", {"prune": True, "use_depth": False}),
    ("XOX/OO./.X.", {"prune": True, "order": [(2, 2)]}),
    ("XO./.X./...", {"depth": 2}),
]
HIDDEN = f"""
import json, sys
sys.modules["matplotlib"] = sys.modules["numpy"] = None
import tttlib as ttt
trees = [ttt.plot_tree(ttt.parse_board(text), **options) for text, options in {CALLS}]
ttt.score_tree(ttt.parse_board("XOX/OO./.X."), prune=True)
print(json.dumps([(tree._repr_svg_(), repr(tree)) for tree in trees]))
"""


@pytest.fixture(scope="module")
def pictures():
    return json.loads(subprocess.check_output([sys.executable, "-c", HIDDEN], cwd=ROOT))


def rounded(points):
    return tuple(round(float(number), 1) for point in points for number in point)


def lines_of(path):
    return [rounded(re.findall(r"([\d.]+),([\d.]+)", line)) for line in path.split("M")[1:]]


@pytest.mark.parametrize("index", range(len(CALLS)))
def test_the_picture_has_the_texts_lines_and_highlights_of_the_figure(pictures, index):
    (text, options), (svg, plain) = CALLS[index], pictures[index]
    axes = ttt.plot_tree(ttt.parse_board(text), **options).axes[0]
    picture = ElementTree.fromstring(svg)
    assert plain.startswith(f"The game tree of {text}")

    for drawn, written in zip(picture.findall(".//{*}text"), axes.texts, strict=True):
        assert drawn.text == written.get_text()
        place = float(drawn.get("x")), float(drawn.get("y"))
        assert place == pytest.approx(written.get_position(), abs=6)

    every, [strokes] = picture.findall("{*}path"), axes.collections
    fills, paths = every[: len(axes.patches)], every[len(axes.patches) :]
    highlights = [[rounded(patch.get_xy()[:4])] for patch in axes.patches]
    assert [lines_of(fill.get("d")) for fill in fills] == highlights != []
    in_picture = Counter(
        (line, path.get("stroke"), float(path.get("opacity")), "stroke-dasharray" in path.attrib)
        for path in paths
        for line in lines_of(path.get("d"))
    )
    styles = zip(strokes.get_segments(), strokes.get_colors(), strokes.get_linestyle(), strict=True)
    assert in_picture == Counter(
        (rounded(line), to_hex(colour), colour[3], bool(dashes))
        for line, colour, (_, dashes) in styles
    )
