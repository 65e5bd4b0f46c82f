"""`tttlib grade`: find the learners, grade them, and write the reports."""

import re
from pathlib import Path

from tttlib.grading.grade import grade_learners
from tttlib.grading.gradebook_formats import read_gradebook
from tttlib.grading.marks import read_scheme
from tttlib.grading.report import GRADEBOOK, GRADES, write_reports
from tttlib.grading.submissions import find_learners


def grade(
    source: Path,
    out: Path,
    lessons: list[str],
    seconds: float,
    megabytes: int,
    points: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
) -> None:
    if out.resolve() == source.resolve() or out.is_file():
        raise ValueError(f"--out must be a folder of its own, and {out} is not.")
    if column is not None and not gradebook:
        raise ValueError("--column names a column of the --gradebook file, so give that too.")
    for path in filter(None, (points, gradebook)):
        _check_input(path, out)
    # Grading takes minutes, so a fault in either file must show first.
    scheme = read_scheme(lessons, points)
    book = read_gradebook(gradebook, column) if gradebook else None
    with find_learners(source, out) as learners:
        (out / "feedback").mkdir(parents=True, exist_ok=True)
        grades = grade_learners(learners, lessons, seconds, megabytes)
    news = write_reports(grades, lessons, out, scheme, book)
    notes = [f"{each.learner}: {note}" for each in grades for note in each.notes]
    for line in notes + news:
        print(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", line))
    print(f"Graded {len(grades)} learners. Open {out / 'report.html'}")


def _check_input(path: Path, out: Path) -> None:
    if not path.exists():
        raise ValueError(f"{path} does not exist.")
    for result in (out / GRADES, out / GRADEBOOK):
        if result.exists() and result.samefile(path):
            raise ValueError(f"The results would overwrite {path}. Rename it, or change --out.")
