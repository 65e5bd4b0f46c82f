"""A matplotlib figure that a notebook shows well."""

import io
from typing import Any

from matplotlib.figure import Figure

from tttlib.drawing.progress import ipython_shell

SCREEN_DPI, IMAGE_DPI = 100, 150  # more dots than the screen needs keep the lines sharp


class NotebookFigure(Figure):
    """A figure that shows itself once, sharply, and without pyplot."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Once pyplot has drawn, IPython prefers pyplot's way to show any Figure to `_repr_png_`,
        # and that way gives no width. Only a way registered for this very class comes before it.
        shell = ipython_shell()
        if shell is not None:
            png = shell.display_formatter.formatters["image/png"]
            png.for_type(NotebookFigure, NotebookFigure._repr_png_)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        image = io.BytesIO()
        self.savefig(image, format="png", dpi=IMAGE_DPI, metadata={"Software": None})
        return image.getvalue(), {"width": round(self.get_figwidth() * SCREEN_DPI)}
