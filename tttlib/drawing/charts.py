"""Bar charts and line charts, which need no matplotlib."""

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from tttlib.drawing.boards import COLOURS
from tttlib.drawing.sketch import INK, Picture, Point, Sketch, Stroke, Text

PLOT_WIDTH, MARGIN, LETTER_WIDTH = 400, 14, 8.1  # pixels
FONT, SMALL_FONT = 10, 8.6  # points
LONGEST_NAME, MOST_BARS = 44, 100
GRID = "#d8dee4"
CURVES_WIDTH, CURVES_HEIGHT, TOP = 440, 260, 46  # pixels
MOST_POINTS = 1000
# Dashes tell the curves apart where colours cannot.
STYLES = [(COLOURS["X"], ""), (COLOURS["O"], "8 4"), ("#1a7f37", "2 3"), ("#8250df", "10 3 2 3")]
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
        _require_number(value, f"The bar {name!r}", least=1 if log else 0)
    steps = _round_steps(max(numbers.values()), log)

    def share(value: float) -> float:
        return math.log(value, steps[-1]) if log else value / steps[-1]

    bars = [
        Bar(str(name), [Part(share(value), COLOURS["X"])], _number_text(value))
        for name, value in numbers.items()
    ]
    ticks = {share(step): _number_text(step) for step in steps}
    return draw_bars(bars, ticks, str(label)).picture()


def _round_steps(largest: float, log: bool) -> list[float]:
    """The numbers to write along an axis that has to reach `largest`."""
    if log:
        powers = max(1, math.ceil(math.log10(largest)))
        stride = math.ceil(powers / 6)
        return [10**power for power in range(0, powers + stride, stride)]
    largest = largest or 1
    unit = 10 ** math.floor(math.log10(largest / 5))
    step = next(unit * times for times in (1, 2, 5, 10) if 5 * unit * times >= largest)
    return [step * count for count in range(math.ceil(largest / step) + 1)]


def _number_text(value: float) -> str:
    return f"{float(value):,.0f}" if 100 <= abs(value) < 1e12 else f"{float(value):.3g}"


def draw_bars(
    bars: Sequence[Bar],
    ticks: Mapping[float, str],
    label: str,
    legend: Mapping[str, str] | None = None,
    notes: Sequence[str] = (),
) -> Sketch:
    """`ticks` are texts by their share of the axis, and `legend` has colours by their meaning."""
    names = [_shortened(bar.name) for bar in bars]
    left = 2 * MARGIN + _longest(names)
    right = left + PLOT_WIDTH + _longest(bar.value for bar in bars)
    row_height = 32 if len(bars) < 20 else 22
    top = MARGIN + 20 * len(notes) + (26 if legend else 0)
    bottom = top + row_height * len(bars)
    rows = [f"{bar.name}: {bar.value or ', '.join(p.text for p in bar.parts)}" for bar in bars]
    description = "\n".join([*notes, label, *rows]).strip()
    sketch = Sketch(round(max(right, _longest(notes))) + 2 * MARGIN, bottom + 54, description)
    for row, note in enumerate(notes):
        sketch.texts.append(_after((MARGIN, MARGIN + 8 + 20 * row), note))
    x = left
    for meaning, colour in (legend or {}).items():
        sketch.strokes.append(Stroke([(x, top - 17), (x + 14, top - 17)], colour, FONT))
        sketch.texts.append(_after((x + 20, top - 17), meaning))
        x += 40 + LETTER_WIDTH * len(meaning)
    sketch.strokes.append(Stroke([(left, bottom), (left + PLOT_WIDTH, bottom)], GRID, 0.7))
    for share, text in ticks.items():
        _tick(sketch, left + share * PLOT_WIDTH, bottom, bottom, text)
    for row, (name, bar) in enumerate(zip(names, bars, strict=True)):
        middle = top + row_height * (row + 0.5)
        sketch.texts.append(Text((left - 8, middle), name, FONT, anchor="end"))
        _bar(sketch, bar, left, middle, row_height - 8)
    sketch.texts.append(Text((left + PLOT_WIDTH / 2, bottom + 36), label, FONT))
    return sketch


def _bar(sketch: Sketch, bar: Bar, x: float, middle: float, height: int) -> None:
    top, bottom = middle - height / 2, middle + height / 2
    for part in bar.parts:
        length = part.share * PLOT_WIDTH
        corners = [(x, top), (x + length, top), (x + length, bottom), (x, bottom)]
        sketch.fills.append((corners, part.colour))
        # A text such as "X wins 58%" loses its words where only the number fits.
        for text in (part.text, part.text.rpartition(" ")[2]):
            if LETTER_WIDTH * len(text) < length:
                sketch.texts.append(Text((x + length / 2, middle), text, SMALL_FONT, part.ink))
                break
        x += length
    sketch.texts.append(_after((x + 6, middle), bar.value))


def _tick(sketch: Sketch, x: float, top: float, bottom: float, text: str) -> None:
    sketch.strokes.append(Stroke([(x, top), (x, bottom + 4)], GRID, 0.7))
    sketch.texts.append(Text((x, bottom + 14), text, SMALL_FONT))


def _after(place: Point, words: str) -> Text:
    return Text(place, words, FONT, anchor="start")


def _longest(texts: Iterable[str]) -> float:
    return LETTER_WIDTH * max(map(len, texts), default=0)


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def plot_curves(curves: Mapping[Any, Curve], *, x_label: str = "", y_label: str = "") -> Picture:
    """Draw a line for each named curve. A curve is a dictionary from x to y."""
    _require_curves(curves)
    across = _round_steps(max(x for curve in curves.values() for x in curve), log=False)
    up = _round_steps(max(y for curve in curves.values() for y in curve.values()), log=False)
    names, rows = [_shortened(str(name)) for name in curves], []
    left = 2 * MARGIN + _longest(map(_number_text, up))
    right, bottom = left + CURVES_WIDTH, TOP + CURVES_HEIGHT
    sketch = Sketch(round(right + 2 * MARGIN + 36 + _longest(names)), bottom + 54, "")

    def place(x: float, y: float) -> Point:
        return left + CURVES_WIDTH * x / across[-1], bottom - CURVES_HEIGHT * y / up[-1]

    sketch.texts.append(_after((MARGIN, TOP - 24), y_label))
    sketch.texts.append(Text(((left + right) / 2, bottom + 36), x_label, FONT))
    for x in across:
        _tick(sketch, place(x, 0)[0], TOP, bottom, _number_text(x))
    for y in up:
        sketch.strokes.append(Stroke([place(0, y), place(across[-1], y)], GRID, 0.7))
        beside = (left - 8, place(0, y)[1])
        sketch.texts.append(Text(beside, _number_text(y), SMALL_FONT, anchor="end"))
    for row, (name, curve) in enumerate(zip(names, curves.values(), strict=True)):
        points, key_y = sorted(curve.items()), TOP + 8 + 24 * row
        colour, dashes = STYLES[row]
        key: list[Point] = [(right + MARGIN, key_y), (right + MARGIN + 28, key_y)]
        for line in ([place(*point) for point in points], key):
            sketch.strokes.append(Stroke(line, colour, 1.8, dashes))
        sketch.texts.append(_after((right + MARGIN + 36, key_y), name))
        pairs = (f"{_number_text(y)} at {_number_text(x)}" for x, y in points)
        rows.append(f"{name}: {'; '.join(pairs)}")
    axes = " against ".join(filter(None, map(str, [y_label, x_label])))
    sketch.description = "\n".join([axes, *rows]).strip()
    return sketch.picture()


def _require_curves(curves: object) -> None:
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
            _require_number(value, f"The curve {name!r}", least=0)


def _require_number(value: object, owner: str, least: int) -> None:
    if not (isinstance(value, Real) and least <= float(value) < 1e300):
        raise ValueError(f"{owner} needs a number from {least} up, not {value!r}.")
