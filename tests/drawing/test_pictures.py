import base64
import io
import itertools
import re
from xml.etree import ElementTree

import nbformat
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.image import imread
from nbclient import NotebookClient
from support import ROOT

import tttlib as ttt
from tttlib.drawing.boards import HIGHLIGHT

SIZED_IMAGE = r'width="(\d+)" src="data:image/png;base64,(.*?)"'
SMALL = ttt.parse_board("XOX/XOO/.X.")


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts if "depth" not in text.get_text()]


def test_show_draws_marks_numbers_and_keeps_text_as_text():
    svg = ttt.show(SMALL, marked=[(2, 0)], numbers={(2, 2): "<b>"}, coordinates=False)._repr_svg_()
    parts = list(ElementTree.fromstring(svg).iter())
    assert [part.text for part in parts if part.text] == ["<b>"]
    highlights = [part.get("d") for part in parts if part.get("fill") == HIGHLIGHT]
    assert highlights == ["M12,124 68,124 68,180 12,180"]
    with pytest.raises(ValueError, match="not a .* square"):
        ttt.show(SMALL, marked=[(3, 0)])


def test_none_means_no_captions():
    assert ttt.show(SMALL, captions=None) == ttt.show(SMALL)


def test_a_notebook_gets_a_sharp_figure_and_its_width_also_once_pyplot_has_drawn():
    tree = 'ttt.plot_tree(ttt.parse_board("XOX/XOO/.X."))'
    chart = 'ttt.tournament({"a": "easy", "b": "easy"}, games=2).plot()'
    pyplot = "import matplotlib.pyplot as plt; plt.plot([1]); plt.show()"
    sources = [f"import tttlib as ttt; early = {tree}", "early", chart, pyplot]
    sources += ["early", chart, f"display({tree})", "%matplotlib inline", tree]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()

    widths = []
    for cell in notebook.cells:
        for output in cell.outputs:
            if cell.source != pyplot and "data" in output:
                # JupyterLab shows the HTML, if there is some.
                width, image = re.search(SIZED_IMAGE, output.data["text/html"]).groups()
                widths.append(int(width))
                pixels = imread(io.BytesIO(base64.b64decode(image))).shape[1]
                assert widths[-1] == pytest.approx(pixels / 1.5, abs=1), cell.source
    assert widths == [310, 537, 310, 537, 310, 310]


def test_tree_scores_and_labels():
    labels = ["O to move", "max", "X to move", "min", "game over"]
    assert texts(ttt.plot_tree(SMALL)) == ["0", "0", "0", "−8", "−8", *labels]
    assert texts(ttt.plot_tree(SMALL, scores="leaves")) == ["?", "?", "0", "?", "−8", *labels]
    assert texts(ttt.plot_tree(SMALL, scores=None)) == ["O to move", "X to move", "game over"]
    assert texts(ttt.plot_tree(SMALL, player="X"))[-3:] == ["O to move", "max", "game over"]


def test_best_line_is_stressed_only_with_all_scores():
    def thick(**options):
        return list(ttt.plot_tree(SMALL, **options).axes[0].collections[0].get_linewidths()).count(
            3
        )

    assert (thick(), thick(scores="leaves"), thick(best_line=False)) == (2, 0, 0)


def test_no_labels_overlap_in_a_wide_tree():
    figure = ttt.plot_tree(ttt.parse_board("XO./.X./..."), depth=2)
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in figure.axes[0].texts]
    assert len(boxes) > 30 and figure.get_figwidth() < 10
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_a_large_tree_says_what_to_ask_for():
    with pytest.raises(ValueError, match="depth=1"):
        ttt.plot_tree(ttt.new_board())
    assert texts(ttt.plot_tree(ttt.new_board(), depth=1)).count("0") == 10


def test_pruned_nodes_have_no_score_and_bounds_are_marked():
    board = ttt.parse_board("XOX/OO./.X.")
    pruned = texts(ttt.plot_tree(board, prune=True))
    assert pruned.count("≥+8") == 2 and len(pruned) == len(texts(ttt.plot_tree(board))) - 4
    assert len(texts(ttt.plot_tree(board, prune=True, order=[(2, 2), (2, 0)]))) > len(pruned)


def test_without_depth_every_win_scores_one():
    figure = ttt.plot_tree(SMALL, use_depth=False)
    assert texts(figure)[:5] == ["0", "0", "0", "−1", "−1"]
    assert len(texts(figure)) == len(figure.axes[0].texts)  # no row is labelled with its depth


@pytest.mark.parametrize("order", [(2, 0), [(2, 0), "corner"], 5])
def test_an_order_that_is_no_list_of_squares_is_refused(order):
    with pytest.raises(ValueError, match="order must be a list"):
        ttt.plot_tree(SMALL, order=order)
