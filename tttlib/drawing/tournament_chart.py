"""The results of a tournament as a bar chart."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tttlib.drawing.boards import COLOURS
from tttlib.drawing.charts import GRID, Bar, Part, draw_bars
from tttlib.drawing.sketch import INK, PAPER

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FILLS, INKS = [COLOURS["X"], GRID, COLOURS["O"]], [PAPER, INK, PAPER]
TICKS = {percent / 100: str(percent) for percent in range(0, 101, 20)}


def plot_results(
    results: Mapping[str, Sequence[int]], outcomes: Sequence[str], warnings: Sequence[str]
) -> "Figure":
    """One bar for each name, divided into the three outcomes."""
    bars = []
    for name, counts in results.items():
        shares = [count / sum(counts) for count in counts]
        texts = map(_caption, outcomes, shares)
        bars.append(Bar(str(name), list(map(Part, shares, FILLS, texts, INKS))))
    legend = dict(zip(outcomes, FILLS, strict=True))
    sketch = draw_bars(bars, TICKS, "share of games (%)", legend, warnings)
    try:
        from tttlib.drawing.figure import figure_of
    except ModuleNotFoundError:  # a browser may have no matplotlib
        return sketch.picture()  # type: ignore[return-value]
    return figure_of(sketch)


def _caption(outcome: str, share: float) -> str:
    return f"{outcome} over 99%" if 0.995 <= share < 1 else f"{outcome} {share:.0%}"
