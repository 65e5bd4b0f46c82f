"""The results of a tournament as a bar chart."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from tttlib.drawing.boards import COLOURS, INK, PAPER
from tttlib.drawing.figure import NotebookFigure

# In the order of the counts: the name, the colour of the bar, and the colour of its text.
OUTCOMES = [
    ("X wins", COLOURS["X"], PAPER),
    ("draws", "#d8dee4", INK),
    ("O wins", COLOURS["O"], PAPER),
]


def plot_results(results: Mapping[tuple[str, str], tuple[int, int, int]]) -> Figure:
    """One bar for each pair of (X, O) players, divided into the three outcomes."""
    figure = NotebookFigure(figsize=(8, 1 + 0.45 * len(results)), layout="constrained")
    axes = figure.add_subplot(xlim=(0, 100), xlabel="share of games (%)")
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


def _text_that_fits(outcome: str, share: float) -> str:
    if share > 18:
        return f"{outcome} {share:.0f}%"
    if share > 5:
        return f"{share:.0f}%"
    return ""
