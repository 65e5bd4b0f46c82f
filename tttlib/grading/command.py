"""`tttlib grade`: find the learners, grade them, and write the reports."""

from pathlib import Path

from tttlib.exercises.catalogue import LESSONS
from tttlib.grading.grade import grade_learners
from tttlib.grading.gradebook_formats import read_gradebook
from tttlib.grading.marks import lessons_worked_on, read_points, scheme_for
from tttlib.grading.matching import require_places
from tttlib.grading.owners import find_learners
from tttlib.grading.report import GRADEBOOK, GRADES, say, write_reports
from tttlib.grading.results import Grades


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
    """Without `lessons`, those count that the class has worked on."""
    if out.resolve() == source.resolve() or out.is_file():
        raise ValueError(f"--out must be a folder of its own, and {out} is not.")
    if column is not None and not gradebook:
        raise ValueError("--column names a column of the --gradebook file, so give that too.")
    for path in filter(None, (points, gradebook)):
        _check_input(path, out)
    # Grading takes minutes, so a fault in either file must show first.
    given = read_points(points)
    scheme = scheme_for(lessons or list(LESSONS), given)
    book = read_gradebook(gradebook, column) if gradebook else None
    with find_learners(source, out) as learners:
        if book:
            ungraded = [Grades(e.name, {}, [], e.id, platform=e.platform) for e in learners]
            require_places(ungraded, book)
        (out / "feedback").mkdir(parents=True, exist_ok=True)
        grades = grade_learners(learners, lessons or list(LESSONS), seconds, megabytes)
    news, doubt = [f"{each.learner}: {note}" for each in grades for note in each.notes], ""
    if not lessons:
        lessons, doubt = lessons_worked_on(grades)
        scheme = scheme_for(lessons, given)
        numbers = ", ".join(str(int(lesson[:2])) for lesson in lessons)
        news.append(f"The points are for these lessons: {numbers}. To choose, give --lessons.")
    for line in news + write_reports(grades, scheme, out, book, doubt):
        say(line)
    print(f"Graded {len(grades)} learners. Open {out / 'report.html'}")
    if doubt and book:
        raise ValueError("No gradebook was written. Grade again with --lessons.")


def _check_input(path: Path, out: Path) -> None:
    if not path.exists():
        raise ValueError(f"{path} does not exist.")
    for result in (out / GRADES, out / GRADEBOOK):
        if result.exists() and result.samefile(path):
            raise ValueError(f"The results would overwrite {path}. Rename it, or change --out.")
