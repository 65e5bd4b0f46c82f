"""`tttlib grade`: from the learners' files to a result for each exercise, and the reports."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tttlib.checker.course import current
from tttlib.checker.learner_record import RECORD
from tttlib.course.lessons import choose_lessons
from tttlib.drawing.progress import Progress
from tttlib.grading.added_marks import add_marks
from tttlib.grading.gradebook_formats import read_gradebook
from tttlib.grading.marks import lessons_worked_on, read_points, scheme_for
from tttlib.grading.matching import require_places
from tttlib.grading.notebook_run import Job, Step, run_notebooks
from tttlib.grading.owners import find_learners
from tttlib.grading.pool import NO_WORKER, STARTING_SECONDS, Pool, Stopped, Worker
from tttlib.grading.report import say, write_reports
from tttlib.grading.results import NO_ATTEMPT, Grade, Learner, Result
from tttlib.grading.results_folder import require_writable
from tttlib.grading.submissions import Files, scratch_copy, scratch_path
from tttlib.grading.works import Work, lookalikes, read_works, with_whereabouts, write_up

STATEMENT_SECONDS = 30
MOST_STOPS = 20  # in one notebook


class Candidate(NamedTuple):
    """What one file would earn for one exercise."""

    work: Work
    result: Result
    job: Job | None


def grade(
    submissions: Path,
    out: Path,
    lessons: list[str],
    time_limit: float,
    memory_limit: int,
    points: Path | None,
    gradebook: Path | None,
    column: str | None,
    add: list[Path],
) -> None:
    """Without `lessons`, those count that the class has worked on."""
    if column is not None and not gradebook:
        raise ValueError("--column names a column of the --gradebook file, so give that too.")
    # Grading takes minutes, so a fault in either file must show first.
    given, graded = read_points(points), choose_lessons(lessons)
    scheme = scheme_for(graded, given)
    book = read_gradebook(gradebook, column) if gradebook else None
    with find_learners(submissions, out) as (learners, strays):
        if book:
            require_places(learners, book)
        added = add_marks(add, learners)
        require_writable(out)
        grade_learners(learners, graded, time_limit, memory_limit)
    news = [f"{each.name}: {note}" for each in learners for note in each.notes]
    doubt = ""
    if not lessons:
        lessons, doubt = lessons_worked_on(learners)
        scheme = scheme_for(lessons, given)
        numbers = ", ".join(str(int(lesson[:2])) for lesson in lessons)
        news.append(f"The points are for these lessons: {numbers}. To choose, give --lessons.")
    news += write_reports(learners, scheme._replace(added=added), out, book, doubt, strays)
    for line in news:
        say(line)
    if doubt and book:
        raise ValueError("No gradebook was written. Grade again with --lessons.")


def grade_learners(
    learners: list[Learner],
    lessons: list[str],
    seconds: float,
    megabytes: int,
    label: str = "Grading",
) -> list[Learner]:
    """Fill in their results."""
    with Pool(megabytes, finds_lines=True) as pool, Progress(label) as progress:
        total = len(learners)
        progress.update(0, total, now=True)
        lesson_of = {name: lesson for lesson in lessons for name in current().lessons[lesson]}
        grader = Grader(pool, lesson_of, seconds)
        return pool.map(grader.grade, learners, lambda n: progress.update(n, total, now=n == total))


class Grader:
    def __init__(
        self,
        pool: Pool,
        lesson_of: dict[str, str],
        seconds: float,
        runner: Callable[..., None] = run_notebooks,
        goes_on: bool = False,
    ) -> None:
        self._goes_on = goes_on
        self._pool, self._lesson_of, self._seconds, self._runner = pool, lesson_of, seconds, runner

    def grade(self, learner: Learner) -> Learner:
        works, files, notes = read_works(learner.files)
        works += lookalikes(learner.files, works)
        candidates: list[Candidate] = []
        for name, candidates in self.candidates(works, files).items():
            learner.results[name] = settle(candidates, self._lesson_of[name])
        for work, _, job in candidates:
            notes += _stopped_cells(work, job) if job else []
        for lesson in dict.fromkeys(self._lesson_of.values()):
            names = [work.name for work in works if work.lesson == lesson and not work.is_set_aside]
            if len(names) > 1:
                notes.append(f"{len(names)} candidates for {lesson}: {', '.join(names)}.")
        learner.notes, learner.write_up = learner.notes + notes, write_up(works)
        learner.lessons = {work.lesson for work in works if work.lesson}
        learner.record = b"\n".join(files[parts] for parts in files if parts[-1] == RECORD)
        return learner

    def candidates(self, works: list[Work], files: Files) -> dict[str, list[Candidate]]:
        """For each exercise, one from each file."""
        jobs = [self._job_for(work) for work in works]
        waiting = [job for job in jobs if job]
        with scratch_copy(files) as folder:
            while waiting:
                self._run(waiting, folder)
        return {
            name: [
                Candidate(work, _result_in(work, job, name), job)
                for work, job in zip(works, jobs, strict=True)
            ]
            for name in self._lesson_of
        }

    def _job_for(self, work: Work) -> Job | None:
        """None if the file has nothing to do with the exercises that are being graded."""
        if work.program is None:
            return None
        exercises = [
            name
            for name, lesson in self._lesson_of.items()
            if lesson == work.lesson or work.program.defines(name)
        ]
        if not exercises:
            return None
        return Job(scratch_path(work.parts[:-1]), work.program.cells, exercises, self._goes_on)

    def _run(self, waiting: list[Job], folder: Path) -> None:
        """Take from the list those jobs that one worker gets through."""
        exercises = [name for job in waiting for name in job.exercises]
        first, step = waiting[0], None
        worker = Worker(self._pool, folder, exercises, self._runner, waiting)
        try:
            while waiting:
                (step, found), _ = worker.receive(self._seconds_for(step))
                if step is None:
                    waiting.pop(0).results = found
                elif found:
                    waiting[0].known[step] = found
        except Stopped as stopped:
            if step is None and waiting[0] is first:  # none of the learner's code has run
                raise OSError(NO_WORKER) from stopped
            if step and not _can_go_on(waiting[0], step, stopped):
                waiting.pop(0)
        finally:
            worker.close()

    def _seconds_for(self, step: Step | None) -> float:
        if step is None:  # none of the learner's code is running
            return STARTING_SECONDS
        return self._seconds if step.exercise else min(self._seconds, STATEMENT_SECONDS)


def _can_go_on(job: Job, step: Step, stopped: Stopped) -> bool:
    """Note the stop for the next worker. If there is to be none, the job gets its results."""
    # A system that is short of memory kills processes too, so only a second crash counts.
    if stopped.status == Grade.CRASHED and step not in job.crashes:
        job.crashes.add(step)
        return True
    stops = [result for result in job.known.values() if result.verdict is None]
    can_go_on = step not in job.known and len(stops) < MOST_STOPS
    passed = {at.exercise: result for at, result in job.known.items() if result.passed}
    job.known[step] = Result(stopped.status, [f"It {stopped.what}"])
    if not can_go_on:
        job.results = dict.fromkeys(job.exercises, job.known[step]) | passed
    return can_go_on


def _result_in(work: Work, job: Job | None, exercise: str) -> Result:
    if work.program is None:
        return Result(Grade.UNREADABLE, [f"{work.name} could not be read."], problem=work.problem)
    results = job.results if job else {}
    return with_whereabouts(results.get(exercise, Result(Grade.MISSING)), work.program, exercise)


def _stopped_cells(work: Work, job: Job) -> list[str]:
    notes = []
    for step, stop in job.known.items():
        if step.number and not step.exercise:
            start = job.cells[step.cell].strip().partition("\n")[0][:60]
            notes.append(f"In {work.name}, the cell that starts {start!r} was left: {stop.status}.")
    return notes


def _by_precedence(candidates: list[Candidate], lesson: str) -> list[list[Candidate]]:
    """A function counts from its own lesson's file, or else from wherever it was written."""
    latest = [each for each in candidates if not each.work.is_set_aside]
    own = [each for each in latest if each.work.lesson == lesson]
    others = [each for each in latest if each.work.lesson != lesson and each.work.program]
    # A copy that `reset` kept can fill a gap. It is a group of its own, so it contradicts nothing.
    kept = [each for each in candidates if each.work.is_set_aside]
    kept_passes = [[each] for each in kept if each.result.passed]
    kept_rest = [[each] for each in kept if each.work.program or each.work.lesson == lesson]
    if own:
        readable = [each for each in own if each.work.program]
        return [readable, *kept_passes, own, others, *kept_rest]
    # An unreadable file whose name points to no lesson may be this lesson's.
    unknown = [each for each in latest if not each.work.lesson and not each.work.program]
    return [*kept_passes, others, *kept_rest, unknown]


def settle(candidates: list[Candidate], lesson: str) -> Result:
    """One result from those of several files, taken from the first group that has an attempt."""
    groups = _by_precedence(candidates, lesson)
    for group in groups:
        attempts = [each for each in group if each.result.status not in NO_ATTEMPT]
        if len({(each.result.earns_points, each.result.is_in_doubt) for each in attempts}) > 1:
            sentences = [f"In {work.name}: {result.label}." for work, result, _ in attempts]
            return Result(Grade.DISAGREE, sentences)
        if attempts:
            return attempts[0].result
    rest = [each.result for group in groups for each in group]
    stubs = [result for result in rest if result.status == Grade.NOT_ATTEMPTED]
    explained = [result for result in rest if result.sentences]
    return next(iter(stubs + explained), Result(Grade.MISSING))
