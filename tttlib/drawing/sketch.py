"""A drawing as a list of lines and texts, which can become an SVG picture or a Figure."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from tttlib.drawing.boards import HIGHLIGHT, INK, Picture, draw_card, draw_text

PIXELS_PER_POINT = 100 / 72  # as in the matplotlib figure
Point = tuple[float, float]


class Stroke(NamedTuple):
    points: list[Point]
    colour: str
    thickness: float
    dashes: str = ""  # as in SVG. A Figure draws any as dots
    opacity: float = 1


class Text(NamedTuple):
    place: Point
    words: str
    size: float
    colour: str = INK
    bold: bool = False
    anchor: str = "middle"  # or "start" or "end", as in SVG


@dataclass
class Sketch:
    """Places are in pixels from the top left. Thicknesses and sizes of text are in points."""

    width: float
    height: float
    description: str
    highlights: list[list[Point]] = field(default_factory=list)
    fills: list[tuple[list[Point], str]] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    def frame(
        self, middle: Point, width: float, height: float, colour: str, thickness: float
    ) -> None:
        x, y = middle
        corners = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]  # the overlap closes it
        points = [(x + across * width / 2, y + down * height / 2) for across, down in corners]
        self.strokes.append(Stroke(points, colour, thickness))

    def picture(self) -> Picture:
        parts = [f'<path d="{_path(self.highlights)}" fill="{HIGHLIGHT}"/>']
        parts += [f'<path d="{_path([shape])}" fill="{ink}"/>' for shape, ink in self.fills]
        # Strokes of one style share a path, which keeps a saved notebook small.
        by_style = defaultdict(list)
        for stroke in self.strokes:
            by_style[_style(stroke)].append(stroke.points)
        parts += [f'<path d="{_path(lines)}" {style}/>' for style, lines in by_style.items()]
        parts += map(_text, self.texts)
        return Picture(
            draw_card(parts, self.width, self.height, self.description), self.description
        )


def _path(lines: list[list[Point]]) -> str:
    return "".join(
        "M" + " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in line) for line in lines
    )


def _style(stroke: Stroke) -> str:
    width = stroke.thickness * PIXELS_PER_POINT
    dashes = f' stroke-dasharray="{stroke.dashes}"' if stroke.dashes else ""
    return (
        f'fill="none" stroke="{stroke.colour}" stroke-width="{width:.2f}" '
        f'opacity="{stroke.opacity:g}"{dashes}'
    )


def _text(text: Text) -> str:
    drawn = draw_text(text.words, *text.place, text.size * PIXELS_PER_POINT, text.colour)
    if text.anchor != "middle":
        drawn = f'<g text-anchor="{text.anchor}">{drawn}</g>'
    return f'<g font-weight="bold">{drawn}</g>' if text.bold else drawn
