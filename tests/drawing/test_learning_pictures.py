"""Curves, visit counts, and heat maps side by side, read from the SVG that the page shows."""

import random
import re
from xml.etree import ElementTree

import pytest
from support import solved

import tttlib as ttt


def elements(picture, tag):
    return [each for each in ElementTree.fromstring(picture.svg).iter() if each.tag.endswith(tag)]


def texts(picture):
    return [each.text for each in elements(picture, "text")]


def test_a_curve_is_drawn_to_scale_in_the_order_of_x_and_names_stay_text():
    picture = ttt.plot_curves({"<b>": {40: 0, 0: 100, 10: 50}}, x_label="a & b")
    lines = [line for each in elements(picture, "path") for line in each.get("d").split("M")]
    paths = [re.findall(r"([\d.]+),([\d.]+)", line) for line in lines]
    [[(x0, y0), (x1, y1), (x2, y2)]] = [
        [(float(x), float(y)) for x, y in points] for points in paths if len(points) == 3
    ]
    assert (x1 - x0) / (x2 - x0) == pytest.approx(0.25) and y0 < y1 < y2
    assert (y1 - y0) / (y2 - y0) == pytest.approx(0.5)
    assert {"<b>", "a & b"} <= set(texts(picture))


def test_a_curve_of_zeros_is_drawn():
    assert "flat" in texts(ttt.plot_curves({"flat": {0: 0, 1: 0}}))


@pytest.mark.parametrize(
    "curves, words",
    [([1, 2], "dictionary of 1 to 4"), ({"a": [1, 2]}, "'a'"), ({"a": {0: 1, 1: None}}, "None")],
)
def test_a_bad_curve_is_refused(curves, words):
    with pytest.raises(ValueError, match=words):
        ttt.plot_curves(curves)


@pytest.mark.parametrize("rounds", [1, 20, 3000])
def test_the_visits_shown_are_those_of_exactly_the_nodes_that_the_note_names(rounds):
    random.seed(rounds)
    root = solved(12)["grown_tree"](ttt.parse_board("OX./.X./..."), rounds)
    shown = texts(ttt.plot_visits(root))
    least = re.search(r"fewer than (\d+)|with none|$", shown[-1])
    least = int(least[1] or bool(least[0]))

    def visits(node, is_root=False):
        children = [
            each for each in node["children"].values() if is_root or each["visits"] >= least
        ]
        return [f"{node['visits']:,}", *(count for each in children for count in visits(each))]

    assert sorted(text for text in shown if text[0].isdigit()) == sorted(visits(root, True))


def test_something_that_is_no_node_is_refused():
    with pytest.raises(ValueError, match="new_node"):
        ttt.plot_visits(ttt.new_board())


def test_boards_side_by_side_have_their_own_numbers_on_one_scale():
    empty = ttt.new_board()
    numbers = [{(0, 0): 10, (0, 1): 20}, {(0, 0): 20, (0, 1): 30}]
    picture = ttt.show(empty, empty, numbers=numbers, heat=True, coordinates=False)
    assert texts(picture) == ["10", "20", "20", "30"]
    low, middle, middle_again, high = map(int, re.findall(r"hsl\(\d+,\d+%,(\d+)%", picture.svg))
    assert low > middle == middle_again > high
    with pytest.raises(ValueError, match="one for each board"):
        ttt.show(empty, numbers=numbers)
