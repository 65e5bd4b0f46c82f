"""`overview`: the whole course, with what has passed and where to go on."""

from html import escape
from pathlib import Path

from tttlib.checker.course import current
from tttlib.checker.learner_record import CHECK, recorded
from tttlib.checker.verdict import COLOURS, Status
from tttlib.drawing.markup import Message

TILES = "display:grid;grid-template-columns:repeat(auto-fill,minmax(13em,1fr));gap:.4em"
TILE = "padding:.3em .6em;background:rgba(128,128,128,.07);border-left:5px solid"


def overview() -> Message:
    """Show how many exercises of each lesson passed their last check, by your record."""
    course, entries = current(), recorded(CHECK)
    passes = {entry.about: entry.is_right for entry in entries}
    rows, tiles, unfinished, latest = [], "", [], ""
    for lesson, names in course.lessons.items():
        results = [passes.get(name) for name in names if course.exercises[name].points]
        done, total = results.count(True), len(results)
        status = Status.PASSED if done == total else Status.FAILED
        colour = COLOURS[status if done else Status.NOT_ATTEMPTED]
        rows.append(f"{_title(lesson)}: {done} of {total}")
        tiles += f'<div style="{TILE} {colour}">{_link(lesson)}<br>{done} of {total} passed</div>'
        if done < total and _is_here(lesson):
            unfinished.append(lesson)
        if entries and entries[-1].about in names:
            latest = lesson
    html = f'<div style="{TILES}">{tiles}</div>'
    if onwards := [lesson for lesson in unfinished if lesson >= latest] or unfinished:
        rows.append(f"Go on with {_title(onwards[0])}.")
        html = f"<p><b>Go on with {_link(onwards[0])}.</b></p>{html}"
    return Message(html, "\n".join(rows))


def _is_here(lesson: str) -> bool:
    return Path(f"{lesson}.ipynb").exists()


def _title(lesson: str) -> str:
    return f"{int(lesson[:2])}. {lesson[3:].replace('_', ' ').title()}"


def _link(lesson: str) -> str:
    title = escape(_title(lesson))
    return f'<a href="{escape(lesson)}.ipynb">{title}</a>' if _is_here(lesson) else title
