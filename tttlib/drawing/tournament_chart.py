"""The results of a tournament as a bar chart: a Figure or, without matplotlib, an SVG picture."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from tttlib.drawing.boards import COLOURS, INK, PAPER
from tttlib.drawing.charts import Bar, Part, draw_bars

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Results = Mapping[str, tuple[int, int, int]]
AXIS = "share of games (%)"
COLOURS_AND_INKS = [(COLOURS["X"], PAPER), ("#d8dee4", INK), (COLOURS["O"], PAPER)]
TALLEST = 7  # inches


def plot_results(results: Results, outcomes: Sequence[str], warnings: Sequence[str]) -> "Figure":
    """One bar for each name, divided into the three outcomes."""
    looks = dict(zip(outcomes, COLOURS_AND_INKS, strict=True))
    bars = [Bar(str(name), list(_parts(counts, looks))) for name, counts in results.items()]
    ticks = {percent / 100: str(percent) for percent in range(0, 101, 20)}
    picture = draw_bars(bars, ticks, AXIS, {name: looks[name][0] for name in looks}, warnings)
    try:
        return _as_figure(bars, outcomes, warnings, picture.text)
    except ModuleNotFoundError:  # a browser may have no matplotlib
        return picture  # type: ignore[return-value]


def _parts(counts: Sequence[int], looks: Mapping[str, tuple[str, str]]) -> Iterator[Part]:
    for count, (outcome, (colour, ink)) in zip(counts, looks.items(), strict=True):
        share = count / sum(counts)
        yield Part(share, colour, f"{outcome} {_percent(100 * share)}", ink)


def _as_figure(
    bars: list[Bar], outcomes: Sequence[str], warnings: Sequence[str], description: str
) -> "Figure":
    from tttlib.drawing.figure import NotebookFigure

    height = min(TALLEST, 1 + 0.45 * len(bars) + 0.2 * len(warnings))
    size = min(10, 330 / (len(bars) + len(warnings)))  # of the letters
    figure = NotebookFigure(description, figsize=(8, height), layout="constrained")
    axes = figure.add_subplot(xlim=(0, 100), xlabel=AXIS)
    axes.set_title("\n".join(warnings), loc="left", size=size, parse_math=False)
    rows, starts = range(len(bars)), [0.0] * len(bars)
    for i, (outcome, (colour, ink)) in enumerate(zip(outcomes, COLOURS_AND_INKS, strict=True)):
        shares = [100 * bar.parts[i].share for bar in bars]
        drawn = axes.barh(rows, shares, left=starts, color=colour, label=outcome, edgecolor=PAPER)
        texts = [_text_that_fits(outcome, share) for share in shares]
        axes.bar_label(drawn, texts, label_type="center", color=ink, size=size)
        starts = [start + share for start, share in zip(starts, shares, strict=True)]
    axes.set_yticks(rows, [bar.name for bar in bars], parse_math=False, size=size)
    axes.set_ylim(len(bars) - 0.5, -0.5)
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
