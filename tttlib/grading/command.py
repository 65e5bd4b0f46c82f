"""`tttlib grade`: find the learners, grade them, and write the reports."""

import re
from pathlib import Path

from tttlib.grading.grade import grade_learners
from tttlib.grading.report import write_reports
from tttlib.grading.submissions import find_learners


def grade(source: Path, out: Path, lessons: list[str], seconds: float, megabytes: int) -> None:
    if out.resolve() == source.resolve() or out.is_file():
        raise ValueError(f"--out must be a folder of its own, and {out} is not.")
    with find_learners(source, out) as learners:
        (out / "feedback").mkdir(parents=True, exist_ok=True)
        grades = grade_learners(learners, lessons, seconds, megabytes)
    write_reports(grades, lessons, out)
    for each in grades:
        for note in each.notes:
            print(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", f"{each.learner}: {note}"))
    print(f"Graded {len(grades)} learners. Open {out / 'report.html'}")
