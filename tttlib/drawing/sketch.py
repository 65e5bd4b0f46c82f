"""A drawing as a list of lines and texts, which can become an SVG picture or a Figure."""

import base64
import re
from collections import defaultdict
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

INK, PAPER = "#24292f", "#ffffff"
PIXELS_PER_POINT = 100 / 72  # as in the matplotlib figure
Point = tuple[float, float]


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing that Jupyter shows, with plain text for everywhere else."""

    svg: str
    text: str
    details: str = ""  # what else it shows, for a screen reader

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        return image_html(self.svg.encode(), "image/svg+xml", f"{self.text} {self.details}".strip())

    def __repr__(self) -> str:
        return self.text


def image_html(content: bytes, kind: str, description: str, width: int | None = None) -> str:
    """JupyterLab gives a plain image no alternative text."""
    source, size = base64.b64encode(content).decode(), f' width="{width}"' if width else ""
    return f'<img alt="{escape(_spoken(description))}"{size} src="data:{kind};base64,{source}">'


def _spoken(text: str) -> str:
    """With each board in words, for a screen reader."""

    def in_words(board: re.Match[str]) -> str:
        rows = [", ".join(row).replace(".", "empty") for row in board[0].split("/")]
        return f"a board ({'; '.join(f'row {i}: {row}' for i, row in enumerate(rows))})"

    return re.sub(r"[XO.]{2,}(/[XO.]{2,})+", in_words, text)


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
    line_ends: str = "butt"  # or "round", as in SVG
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

    def picture(self, details: str = "") -> Picture:
        parts = [f'<path d="{_path([shape])}" fill="{ink}"/>' for shape, ink in self.fills]
        # Strokes of one style share a path, which keeps a saved notebook small.
        by_style = defaultdict(list)
        for stroke in self.strokes:
            by_style[_style(stroke)].append(stroke.points)
        parts += [f'<path d="{_path(lines)}" {style}/>' for style, lines in by_style.items()]
        parts += map(_text, self.texts)
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" '
            f'width="{self.width:g}" height="{self.height:g}" '
            f'viewBox="0 0 {self.width:g} {self.height:g}" role="img" '
            f'aria-label="{escape(_spoken(self.description))}" stroke-linecap="{self.line_ends}" '
            'style="max-width:100%;height:auto" font-family="sans-serif" text-anchor="middle">'
            f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>{"".join(parts)}</svg>'
        )
        return Picture(svg, self.description, details)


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
    (x, y), size = text.place, text.size * PIXELS_PER_POINT
    drawn = (
        f'<text x="{x:.0f}" y="{y + size * 0.35:.0f}" font-size="{size:.0f}" fill="{text.colour}">'
        f"{escape(text.words)}</text>"
    )
    if text.anchor != "middle":
        drawn = f'<g text-anchor="{text.anchor}">{drawn}</g>'
    return f'<g font-weight="bold">{drawn}</g>' if text.bold else drawn
