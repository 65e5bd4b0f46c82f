"""Bar charts, read back from their SVG."""

import math
import re
import sys
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import tttlib as ttt
from tttlib.drawing.charts import PLOT_WIDTH


def shapes(picture, kind):
    return list(ElementTree.fromstring(picture.svg).iterfind(f".//{{*}}{kind}"))


def lengths(picture):
    """Of the stretches of the bars."""
    filled = [path.get("d") for path in shapes(picture, "path") if path.get("fill") != "none"]
    edges = re.findall(r"M([\d.]+),\S+ ([\d.]+)", "".join(filled))
    return [float(right) - float(left) for left, right in edges]


def texts(picture):
    return {text.text: float(text.get("x")) for text in shapes(picture, "text")}


@pytest.mark.parametrize("values", [(3, 7, 0), (0.25, 0.5), (549_946, 766), (10, 50), (0, 0)])
def test_a_bar_ends_where_the_axis_has_its_number(values):
    picture = ttt.plot_bars({f"bar {i}": value for i, value in enumerate(values)})
    small = [text.text for text in shapes(picture, "text") if text.get("font-size") == "12"]
    top = list(filter(None, small))[-1]
    shares = [value / float(top.replace(",", "")) for value in values]
    assert max(shares) <= 1
    assert lengths(picture) == pytest.approx([PLOT_WIDTH * share for share in shares], abs=0.1)


def test_a_logarithmic_scale():
    picture = ttt.plot_bars({"a": 1, "<b>": 100, "c": 549_946}, log=True)
    expected = [0, PLOT_WIDTH * 2 / 6, PLOT_WIDTH * math.log10(549_946) / 6]
    assert lengths(picture) == pytest.approx(expected, abs=0.1)
    assert {"<b>", "549,946", "1,000,000"} <= set(texts(picture))


@pytest.mark.parametrize("numbers", [[1], {}, {"a": None}, {"a": -1}, {"a": math.nan}])
def test_bad_numbers_are_refused(numbers):
    with pytest.raises(ValueError, match="needs a"):
        ttt.plot_bars(numbers)


def test_a_tournament_is_drawn_without_matplotlib(monkeypatch):
    table = ttt.tournament({"a": "easy", "b": "medium"}, games=50)
    monkeypatch.setitem(sys.modules, "tttlib.drawing.figure", None)
    shares = [count / 25 for counts in table.results.values() for count in counts]
    assert lengths(table.plot()) == pytest.approx([PLOT_WIDTH * each for each in shares], abs=0.1)


def test_a_chart_says_that_an_unwritten_player_lost_by_forfeit(monkeypatch):
    table = ttt.tournament({"mine": lambda board: None, "b": "easy"}, games=4)
    warning = "mine gave no legal move in 4 games, and lost them. It is not written yet."
    figure = table.plot()
    [text] = [text for text in figure.axes[0].texts if text.get_text() == warning]
    assert text.get_window_extent(FigureCanvasAgg(figure).get_renderer()).x1 < figure.bbox.x1
    monkeypatch.setitem(sys.modules, "tttlib.drawing.figure", None)
    assert warning in texts(table.plot())
