"""Matplotlib figures that a notebook shows well."""

import io
from typing import Any

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from tttlib.drawing.sketch import PAPER, Sketch, image_html

SCREEN_DPI, IMAGE_DPI = 100, 150  # more dots than the screen needs keep the lines sharp
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


class NotebookFigure(Figure):
    """A figure that shows itself once, sharply, and without pyplot."""

    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(**options)
        self.description = description

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        image = io.BytesIO()
        self.savefig(image, format="png", dpi=IMAGE_DPI, metadata={"Software": None})
        return image.getvalue(), {"width": round(self.get_figwidth() * SCREEN_DPI)}

    def _repr_html_(self) -> str:
        image, size = self._repr_png_()
        return image_html(image, "image/png", self.description, size["width"])


def figure_of(sketch: Sketch) -> Figure:
    inches = (sketch.width / SCREEN_DPI, sketch.height / SCREEN_DPI)
    figure = NotebookFigure(sketch.description, figsize=inches, dpi=SCREEN_DPI, facecolor=PAPER)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, sketch.width), ylim=(sketch.height, 0))
    axes.set_axis_off()
    for (x, y), words, size, colour, bold, anchor in sketch.texts:
        text = axes.text(x, y, words, size=size, color=colour, va="center", parse_math=False)
        text.set(weight="bold" if bold else "normal", ha=ALIGNMENTS[anchor])
    for shape, colour in sketch.fills:
        axes.fill(*zip(*shape, strict=True), facecolor=colour)
    # One collection for all strokes is twenty times faster than an axes for each board.
    axes.add_collection(
        LineCollection(
            [stroke.points for stroke in sketch.strokes],
            colors=[(stroke.colour, stroke.opacity) for stroke in sketch.strokes],
            linewidths=[stroke.thickness for stroke in sketch.strokes],
            linestyles=[":" if stroke.dashes else "-" for stroke in sketch.strokes],
        )
    )
    return figure
