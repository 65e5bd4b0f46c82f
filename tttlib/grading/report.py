"""Writes grades.csv, the class's report, and a feedback page for each learner."""

import csv
import re
from collections import defaultdict
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from tttlib.checker.verdict import as_html
from tttlib.course import lessons as course
from tttlib.drawing.markup import paragraphs
from tttlib.grading.supervisor import Result

# The symbol in the overview, and the style. Any other status is a reason why it could not run.
LOOKS = {
    "passed": ("✓", "passed"),
    "failed": ("✗", "failed"),
    "not attempted": ("–", ""),
    "missing": ("", ""),
}
TROUBLE = ("!", "trouble")
MISTAKES_SHOWN = 12


class Grades(NamedTuple):
    learner: str
    results: dict[str, Result]
    notes: list[str]

    @property
    def total(self) -> int:
        return sum(result.status == "passed" for result in self.results.values())


def write_reports(grades: list[Grades], lessons: list[str], out: Path) -> None:
    exercises = {lesson: course.lesson_exercises()[lesson] for lesson in lessons}
    # The byte-order mark is what makes Excel read the file as UTF-8.
    with (out / "grades.csv").open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(["learner", *grades[0].results, "total"])
        for each in grades:
            texts = [each.learner, *(result.status for result in each.results.values())]
            table.writerow([*map(_as_text, texts), each.total])
    # A lesson that nobody has handed in would only be a block of empty columns.
    handed_in = {
        lesson: names
        for lesson, names in exercises.items()
        if any(each.results[name].status != "missing" for each in grades for name in names)
    } or exercises
    pages = _page_names(grades)
    for each, page in zip(grades, pages, strict=True):
        _write(out / "feedback" / page, f"Feedback for {each.learner}", _feedback(each, handed_in))
    body = _overview(grades, pages, handed_in) + _common_mistakes(grades) + _attention(grades)
    _write(out / "report.html", "Tic Tac Toe: the class", body)


def _as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def _page_names(grades: list[Grades]) -> list[str]:
    names: dict[str, str] = {}
    for each in grades:
        name = re.sub(r"[^\w-]+", "_", each.learner).strip("_-")[:50] or "learner"
        while name.casefold() in names or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name):
            name += f"_{len(names) + 1}"  # taken, or a name that Windows reserves
        names[name.casefold()] = f"{name}.html"
    return list(names.values())


def _write(path: Path, title: str, body: str) -> None:
    css = (files("tttlib.grading") / "report.css").read_text(encoding="utf-8")
    path.write_text(
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{escape(title)}'
        f"</title><style>{css}</style></head>\n<body><h1>{escape(title)}</h1>{body}</body></html>\n",
        encoding="utf-8",
        errors="replace",
    )


def _title(lesson: str) -> str:
    number, _, words = lesson.partition("_")
    return f"Lesson {int(number)}: {words.replace('_', ' ')}"


def _card(heading: str, result: Result, content: str = "") -> str:
    style = LOOKS.get(result.status, TROUBLE)[1]
    content += paragraphs(*result.sentences)
    if result.report and result.status != "not attempted":
        content += as_html(result.report)
    return f'<div class="card {style}"><div><h3>{escape(heading)}</h3>{content}</div></div>\n'


def _feedback(grades: Grades, exercises: dict[str, list[str]]) -> str:
    count = sum(map(len, exercises.values()))
    html = paragraphs(f"You passed {grades.total} of {count} exercises.", *grades.notes)
    for lesson, names in exercises.items():
        html += f"<h2>{_title(lesson)}</h2>"
        for name in names:
            result = grades.results[name]
            html += _card(f"{name}: {result.status}", result)
    return html


def _overview(grades: list[Grades], pages: list[str], exercises: dict[str, list[str]]) -> str:
    names = [name for group in exercises.values() for name in group]
    head = "".join(
        f'<th colspan="{len(group)}">{int(lesson.partition("_")[0])}</th>'
        for lesson, group in exercises.items()
    )
    turned = "".join(f'<th class="turned"><span>{name}</span></th>' for name in [*names, "total"])
    rows = ""
    for each, page in zip(grades, pages, strict=True):
        rows += (
            f'<tr><th scope="row"><a href="feedback/{quote(page)}">{escape(each.learner)}</a></th>'
        )
        for status in (each.results[name].status for name in names):
            symbol, style = LOOKS.get(status, TROUBLE)
            rows += f'<td class="{style}" title="{escape(status)}">{symbol}</td>'
        rows += f"<th>{each.total}</th></tr>\n"
    passes = (sum(each.results[name].status == "passed" for each in grades) for name in names)
    return (
        f"<h2>At a glance</h2><p>✓ passed &emsp; ✗ failed &emsp; – not attempted &emsp; ! could "
        f"not run &emsp; empty: missing</p><table><thead><tr><th>Lesson</th>{head}<th></th></tr>"
        f"<tr><th></th>{turned}</tr></thead>{rows}<tr><th>Passed, of {len(grades)}</th>"
        f"{''.join(f'<th>{count}</th>' for count in passes)}<th></th></tr></table>"
    )


def _common_mistakes(grades: list[Grades]) -> str:
    groups: dict[tuple[str, str, str], list[Grades]] = defaultdict(list)
    for each in grades:
        for name, result in each.results.items():
            report = result.report
            if report and result.status == "failed" and report.mistake != "broken_helper":
                which_line = report.advice if report.mistake == "missing_line" else ""
                groups[name, report.mistake or "no common cause found", which_line].append(each)
    html = "<h2>What to reteach</h2>" + ("" if groups else "<p>No attempt failed.</p>")
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    for (name, mistake, _), learners in ranked[:MISTAKES_SHOWN]:
        example = learners[0].results[name]
        count = f"{len(learners)} learner{'s' * (len(learners) > 1)}"
        content = f"<p><small>{escape(', '.join(each.learner for each in learners))}</small></p>"
        html += _card(f"{count}, {name}: {mistake.replace('_', ' ')}", example, content)
    return html


def _attention(grades: list[Grades]) -> str:
    items = ""
    for each in grades:
        stuck = [
            f"{name}: {r.status}." for name, r in each.results.items() if r.status not in LOOKS
        ]
        if each.notes or stuck:
            items += (
                f"<li><b>{escape(each.learner)}</b>: {escape(' '.join(each.notes + stuck))}</li>"
            )
    return f"<h2>Needs your attention</h2><ul>{items}</ul>" if items else ""
