"""The results of a tournament as a bar chart: a Figure or, without matplotlib, an SVG picture."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tttlib.drawing.boards import COLOURS, INK, PAPER, Picture
from tttlib.drawing.charts import Bar, Part, draw_bars

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Results = Mapping[tuple[str, str], tuple[int, int, int]]
AXIS = "share of games (%)"
# In the order of the counts: the name, the colour of the bar, and the colour of its text.
OUTCOMES = [
    ("X wins", COLOURS["X"], PAPER),
    ("draws", "#d8dee4", INK),
    ("O wins", COLOURS["O"], PAPER),
]


def plot_results(results: Results, warnings: Sequence[str]) -> "Figure":
    """One bar for each pair of (X, O) players, divided into the three outcomes."""
    try:
        return _as_figure(results, warnings)
    except ModuleNotFoundError:  # a browser may have no matplotlib
        return _as_picture(results, warnings)  # type: ignore[return-value]


def _as_picture(results: Results, warnings: Sequence[str]) -> Picture:
    bars = []
    for (x, o), counts in results.items():
        parts = [
            Part(
                count / sum(counts), colour, f"{outcome} {_percent(100 * count / sum(counts))}", ink
            )
            for count, (outcome, colour, ink) in zip(counts, OUTCOMES, strict=True)
        ]
        bars.append(Bar(f"X: {x}, O: {o}", parts))
    ticks = {percent / 100: str(percent) for percent in range(0, 101, 20)}
    legend = {outcome: colour for outcome, colour, _ in OUTCOMES}
    return draw_bars(bars, ticks, AXIS, legend, warnings)


def _as_figure(results: Results, warnings: Sequence[str]) -> "Figure":
    from tttlib.drawing.figure import NotebookFigure

    height = 1 + 0.45 * len(results) + 0.2 * len(warnings)
    figure = NotebookFigure(figsize=(8, height), layout="constrained")
    axes = figure.add_subplot(xlim=(0, 100), xlabel=AXIS)
    axes.set_title("\n".join(warnings), loc="left", size=10, parse_math=False)
    rows = range(len(results))
    starts = [0.0] * len(results)
    for i, (outcome, colour, ink) in enumerate(OUTCOMES):
        shares = [100 * counts[i] / sum(counts) for counts in results.values()]
        bars = axes.barh(rows, shares, left=starts, color=colour, label=outcome, edgecolor=PAPER)
        texts = [_text_that_fits(outcome, share) for share in shares]
        axes.bar_label(bars, texts, label_type="center", color=ink)
        starts = [start + share for start, share in zip(starts, shares, strict=True)]
    axes.set_yticks(rows, [f"X: {x}   O: {o}" for x, o in results], parse_math=False)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=3, frameon=False)
    return figure


def _percent(share: float) -> str:
    return "over 99%" if 99.5 <= share < 100 else f"{share:.0f}%"


def _text_that_fits(outcome: str, share: float) -> str:
    if share > 18:
        return f"{outcome} {_percent(share)}"
    if share > 5:
        return f"{share:.0f}%"
    return ""
