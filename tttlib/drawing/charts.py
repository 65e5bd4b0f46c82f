"""Bar charts and line charts as SVG pictures, which need no matplotlib."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from tttlib.drawing.boards import COLOURS, INK, PAPER, Picture, draw_card, draw_text

PLOT_WIDTH, ROW_HEIGHT, MARGIN, FONT = 400, 32, 14, 14  # pixels
LETTER_WIDTH = 0.58 * FONT
LONGEST_NAME, MOST_BARS = 44, 100
GRID = "#d8dee4"
CURVES_WIDTH, CURVES_HEIGHT, TOP = 440, 260, 46  # pixels
MOST_POINTS = 1000
# Dashes tell the curves apart where colours cannot.
STYLES = [
    f'stroke="{COLOURS["X"]}"',
    f'stroke="{COLOURS["O"]}" stroke-dasharray="8 4"',
    'stroke="#1a7f37" stroke-dasharray="2 3"',
    'stroke="#8250df" stroke-dasharray="10 3 2 3"',
]
Curve = Mapping[float, float]


class Part(NamedTuple):
    """A stretch of a bar. `share` is its length, as a share of the axis."""

    share: float
    colour: str
    text: str = ""
    ink: str = INK


class Bar(NamedTuple):
    name: str
    parts: Sequence[Part]
    value: str = ""  # stands after the bar


def plot_bars(numbers: Mapping[Any, float], *, label: str = "", log: bool = False) -> Picture:
    """Draw a bar for each item of a dictionary. With `log`, each step of the scale is ten times."""
    if not isinstance(numbers, Mapping) or not 1 <= len(numbers) <= MOST_BARS:
        raise ValueError(
            f'plot_bars needs a dictionary of 1 to {MOST_BARS} numbers, such as {{"a": 3, "b": 5}}.'
        )
    for name, value in numbers.items():
        if not (isinstance(value, Real) and int(log) <= float(value) < 1e300):
            raise ValueError(f"The bar {name!r} needs a number from {int(log)} up, not {value!r}.")
    steps = _round_steps(max(numbers.values()), log)

    def share(value: float) -> float:
        return math.log(value, steps[-1]) if log else value / steps[-1]

    bars = [
        Bar(str(name), [Part(share(value), COLOURS["X"])], _number_text(value))
        for name, value in numbers.items()
    ]
    return draw_bars(bars, {share(step): _number_text(step) for step in steps}, str(label))


def _round_steps(largest: float, log: bool) -> list[float]:
    """The numbers to write along an axis that has to reach `largest`."""
    if log:
        powers = max(1, math.ceil(math.log10(largest)))
        stride = math.ceil(powers / 6)
        return [10**power for power in range(0, powers + stride, stride)]
    unit = 10 ** math.floor(math.log10((largest or 1) / 5))
    step = next(unit * times for times in (1, 2, 5, 10) if 5 * unit * times >= (largest or 1))
    return [step * count for count in range(math.ceil((largest or 1) / step) + 1)]


def _number_text(value: float) -> str:
    return f"{float(value):,.0f}" if 100 <= abs(value) < 1e12 else f"{float(value):.3g}"


def draw_bars(
    bars: Sequence[Bar],
    ticks: Mapping[float, str],
    label: str,
    legend: Mapping[str, str] | None = None,
    notes: Sequence[str] = (),
) -> Picture:
    """`ticks` are texts by their share of the axis, and `legend` has colours by their meaning."""
    names = [_shortened(bar.name) for bar in bars]
    left = 2 * MARGIN + LETTER_WIDTH * max(map(len, names))
    width = left + PLOT_WIDTH + 2 * MARGIN + LETTER_WIDTH * max(len(bar.value) for bar in bars)
    parts = [
        _aligned_text(note, MARGIN, MARGIN + 8 + 20 * i, "start") for i, note in enumerate(notes)
    ]
    top = MARGIN + 20 * len(notes)
    if legend:
        parts += _legend(legend, left, top)
        top += 26
    bottom = top + ROW_HEIGHT * len(bars)
    for share, text in ticks.items():
        x = left + share * PLOT_WIDTH
        parts += [_box(x, top, 1, bottom - top + 4, GRID), draw_text(text, x, bottom + 14, 12)]
    for row, (name, bar) in enumerate(zip(names, bars, strict=True)):
        middle = top + ROW_HEIGHT * (row + 0.5)
        parts += [_aligned_text(name, left - 8, middle, "end"), *_bar(bar, left, middle)]
    parts.append(draw_text(label, left + PLOT_WIDTH / 2, bottom + 36, FONT))
    rows = [f"{bar.name}: {bar.value or ', '.join(p.text for p in bar.parts)}" for bar in bars]
    text = "\n".join([*notes, label, *rows]).strip()
    return Picture(draw_card(parts, round(width), bottom + 54, text), text)


def _bar(bar: Bar, x: float, middle: float) -> list[str]:
    drawn = []
    for part in bar.parts:
        length = part.share * PLOT_WIDTH
        drawn.append(_box(x, middle - 12, length, 24, part.colour))
        # A text such as "X wins 58%" loses its words where only the number fits.
        for text in (part.text, part.text.rpartition(" ")[2]):
            if LETTER_WIDTH * len(text) < length:
                drawn.append(draw_text(text, x + length / 2, middle, FONT - 1, part.ink))
                break
        x += length
    if bar.value:
        behind = _box(x + 3, middle - 9, LETTER_WIDTH * len(bar.value) + 4, 18, PAPER)
        drawn += [behind, _aligned_text(bar.value, x + 6, middle, "start")]
    return drawn


def _legend(colours: Mapping[str, str], x: float, top: float) -> list[str]:
    drawn = []
    for meaning, colour in colours.items():
        drawn += [
            _box(x, top + 2, 14, 14, colour),
            _aligned_text(meaning, x + 20, top + 9, "start"),
        ]
        x += 40 + LETTER_WIDTH * len(meaning)
    return drawn


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def _aligned_text(words: str, x: float, y: float, anchor: str, size: float = FONT) -> str:
    return f'<g text-anchor="{anchor}">{draw_text(words, x, y, size)}</g>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def plot_curves(curves: Mapping[Any, Curve], *, x_label: str = "", y_label: str = "") -> Picture:
    """Draw a line for each named curve. A curve is a dictionary from x to y."""
    _require_curves(curves)
    across = _round_steps(max(x for curve in curves.values() for x in curve), log=False)
    up = _round_steps(max(y for curve in curves.values() for y in curve.values()), log=False)
    left = 2 * MARGIN + LETTER_WIDTH * max(len(_number_text(y)) for y in up)
    right, bottom = left + CURVES_WIDTH, TOP + CURVES_HEIGHT

    def place(x: float, y: float) -> tuple[float, float]:
        return left + CURVES_WIDTH * x / across[-1], bottom - CURVES_HEIGHT * y / up[-1]

    parts = [_aligned_text(y_label, MARGIN, TOP - 24, "start")]
    parts.append(draw_text(x_label, (left + right) / 2, bottom + 36, FONT))
    for x in across:
        parts.append(_line([place(x, 0), place(x, up[-1])], f'stroke="{GRID}"', 1))
        parts.append(draw_text(_number_text(x), place(x, 0)[0], bottom + 14, 12))
    for y in up:
        parts.append(_line([place(0, y), place(across[-1], y)], f'stroke="{GRID}"', 1))
        parts.append(_aligned_text(_number_text(y), left - 8, place(0, y)[1], "end", 12))
    names, rows = [_shortened(str(name)) for name in curves], []
    for row, (name, curve, style) in enumerate(zip(names, curves.values(), STYLES, strict=False)):
        points, key_y = sorted(curve.items()), TOP + 8 + 24 * row
        parts.append(_line([place(*point) for point in points], style, 2.5))
        parts.append(_line([(right + MARGIN, key_y), (right + MARGIN + 28, key_y)], style, 2.5))
        parts.append(_aligned_text(name, right + MARGIN + 36, key_y, "start"))
        pairs = (f"{_number_text(y)} at {_number_text(x)}" for x, y in points)
        rows.append(f"{name}: {'; '.join(pairs)}")
    width = right + 2 * MARGIN + 36 + LETTER_WIDTH * max(map(len, names))
    text = "\n".join([" against ".join(filter(None, map(str, [y_label, x_label]))), *rows]).strip()
    return Picture(draw_card(parts, round(width), bottom + 54, text), text)


def _require_curves(curves: Any) -> None:
    if not isinstance(curves, Mapping) or not 1 <= len(curves) <= len(STYLES):
        raise ValueError(
            f"plot_curves needs a dictionary of 1 to {len(STYLES)} curves, "
            'such as {"mine": {0: 90, 10: 40, 20: 5}}.'
        )
    for name, curve in curves.items():
        if not isinstance(curve, Mapping) or not 2 <= len(curve) <= MOST_POINTS:
            raise ValueError(
                f"The curve {name!r} has to be a dictionary of 2 to {MOST_POINTS:,} points, "
                "such as {0: 90, 10: 40, 20: 5}."
            )
        for value in [*curve, *curve.values()]:
            if not (isinstance(value, Real) and 0 <= float(value) < 1e300):
                raise ValueError(f"The curve {name!r} needs numbers from 0 up, not {value!r}.")


def _line(points: list[tuple[float, float]], style: str, width: float) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<path d="M{path}" fill="none" {style} stroke-width="{width}"/>'
