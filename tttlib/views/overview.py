"""`overview`: the whole course, with what has passed and where to go on."""

from dataclasses import dataclass
from html import escape
from pathlib import Path

from tttlib.checker.course import current
from tttlib.checker.learner_record import CHECK, recorded
from tttlib.checker.verdict import COLOURS, Status

TILES = "display:grid;grid-template-columns:repeat(auto-fill,minmax(13em,1fr));gap:.4em"
TILE = "padding:.3em .6em;background:rgba(128,128,128,.07);border-left:5px solid"


def overview() -> "Overview":
    """Show how many exercises of each lesson passed their last check, by your record."""
    course, entries = current(), recorded(CHECK)
    passes = {entry.about: entry.is_right for entry in entries}
    counts = {}
    for lesson, names in course.lessons.items():
        counted = [name for name in names if course.exercises[name].points]
        counts[lesson] = sum(passes.get(name) is True for name in counted), len(counted)
    lesson_of = {name: lesson for lesson, names in course.lessons.items() for name in names}
    latest = lesson_of.get(entries[-1].about, "") if entries else ""
    unfinished = [
        lesson for lesson, (done, total) in counts.items() if done < total and _is_here(lesson)
    ]
    onwards = [lesson for lesson in unfinished if lesson >= latest]
    return Overview(counts, min(onwards or unfinished, default=None))


def _is_here(lesson: str) -> bool:
    return Path(f"{lesson}.ipynb").exists()


def _title(lesson: str) -> str:
    return f"{int(lesson[:2])}. {lesson[3:].replace('_', ' ').title()}"


def _link(lesson: str) -> str:
    title = escape(_title(lesson))
    return f'<a href="{escape(lesson)}.ipynb">{title}</a>' if _is_here(lesson) else title


@dataclass(frozen=True, repr=False)
class Overview:
    _counts: dict[str, tuple[int, int]]  # by lesson: the exercises that pass, and all
    _next: str | None

    def __repr__(self) -> str:
        rows = [f"{_title(at)}: {done} of {total}" for at, (done, total) in self._counts.items()]
        return "\n".join([*rows, f"Go on with {_title(self._next)}."] if self._next else rows)

    def _repr_html_(self) -> str:
        tiles = ""
        for lesson, (done, total) in self._counts.items():
            status = Status.PASSED if done == total else Status.FAILED
            colour = COLOURS[status if done else Status.NOT_ATTEMPTED]
            count = f"{done} of {total} passed"
            tiles += f'<div style="{TILE} {colour}">{_link(lesson)}<br>{count}</div>'
        onwards = f"<p><b>Go on with {_link(self._next)}.</b></p>" if self._next else ""
        return f'{onwards}<div style="{TILES}">{tiles}</div>'
