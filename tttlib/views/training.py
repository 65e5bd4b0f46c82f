"""`watch_training`: a learning curve that grows while the learner's code trains."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from tttlib.drawing.charts import plot_curves
from tttlib.drawing.markup import brief
from tttlib.drawing.progress import Progress
from tttlib.drawing.sketch import Picture
from tttlib.learner_code.inspection import is_stub, name_of
from tttlib.learner_code.state import own_functions

Training = Callable[[], Iterator[tuple[float, Mapping[str, float]]]]


def watch_training(training: Training, *, x_label: str = "", y_label: str = "") -> Picture | None:
    """Run a function that trains, and draw each `yield x, {"a curve": y}` as it comes.

    The grader, the league and `load_player` skip this call, and so they never train.
    """
    if not inspect.isgeneratorfunction(training):
        raise ValueError(
            "watch_training needs a function with `yield` in it, without brackets, "
            f"and not {brief(training)}."
        )
    if unwritten := [f"`{name_of(each)}`" for each in own_functions(training) if is_stub(each)]:
        print(f"Nothing was trained. First write {', '.join(unwritten)}.")
        return None
    curves: dict[str, dict[float, float]] = defaultdict(dict)
    picture = None
    with Progress("Training") as progress:
        for x, heights in training():
            for name, y in heights.items():
                curves[name][x] = y
            if lines := {name: curve for name, curve in curves.items() if len(curve) > 1}:
                picture = plot_curves(lines, x_label=x_label, y_label=y_label)
                progress.draw(picture._repr_html_())
    return picture
