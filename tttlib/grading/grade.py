"""From the learners' files to a result for each learner and exercise."""

import ast
import hashlib
import os
import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from functools import cache
from typing import NamedTuple

from tttlib.course.lessons import code_cells, solved_lessons, statements_in
from tttlib.drawing.progress import Progress
from tttlib.exercises.catalogue import LESSONS
from tttlib.grading.results import NO_ATTEMPT, Grades, Job, Result
from tttlib.grading.submissions import Files, Learner, scratch_path
from tttlib.grading.supervisor import Launcher, Results, Supervisor
from tttlib.grading.works import Work, read_works, with_whereabouts, write_up

# On Windows, Ctrl+C cannot interrupt a wait that has no end.
WAIT_SECONDS = 0.2
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Candidate(NamedTuple):
    """What one file would earn for one exercise."""

    work: Work
    result: Result


def grade_learners(
    learners: list[Learner], lessons: list[str], seconds: float, megabytes: int
) -> list[Grades]:
    supervisor = Supervisor(seconds, megabytes, threading.Event(), Launcher())
    known: dict[bytes, list[Results]] = {}
    with ThreadPoolExecutor(CORES) as pool:
        try:
            futures = [
                pool.submit(_grade_learner, each, lessons, supervisor, known) for each in learners
            ]
            waiting = set(futures)
            with Progress("Grading") as progress:
                if futures:
                    progress.update(0, len(futures), now=True)
                while waiting:
                    finished, waiting = wait(waiting, WAIT_SECONDS, FIRST_COMPLETED)
                    for future in finished:
                        future.result()
                    if finished:
                        progress.update(len(futures) - len(waiting), len(futures), now=not waiting)
        finally:
            supervisor.cancelled.set()
            pool.shutdown(cancel_futures=True)
            supervisor.launcher.close()
    return [future.result() for future in futures]


def _grade_learner(
    learner: Learner, lessons: list[str], supervisor: Supervisor, known: dict[bytes, list[Results]]
) -> Grades:
    works, files, notes = read_works(learner.files)
    learner.notes += notes
    lesson_of = {name: lesson for lesson in lessons for name in LESSONS[lesson]}
    jobs = {index: job for index, work in enumerate(works) if (job := _job_for(work, lesson_of))}
    found = dict(zip(jobs, _run_jobs(list(jobs.values()), files, supervisor, known), strict=True))
    results = {}
    for name, lesson in lesson_of.items():
        candidates = [
            Candidate(work, _result_in(work, found.get(index, {}), name))
            for index, work in enumerate(works)
        ]
        results[name] = _settle(_by_precedence(candidates, lesson))
    for index, job in jobs.items():
        learner.notes += _stopped_cells(works[index], job)
    for lesson in lessons:
        names = [work.name for work in works if work.lesson == lesson and not work.is_set_aside]
        if len(names) > 1:
            learner.notes.append(
                f"{len(names)} candidates for {lesson}: {', '.join(names)}. All were graded; "
                "an exercise that passes in one and not in another earns nothing until one is left."
            )
    return Grades(
        learner.name,
        results,
        learner.notes,
        learner.id,
        learner.late,
        learner.platform,
        write_up(works),
    )


def _job_for(work: Work, lesson_of: dict[str, str]) -> Job | None:
    """None if the file has nothing to do with the exercises that are being graded."""
    if work.program is None:
        return None
    exercises = [
        name
        for name, lesson in lesson_of.items()
        if lesson == work.lesson or work.program.defines(name)
    ]
    cells = [cell for cell in work.program.cells if cell.strip() not in _demonstrations()]
    return Job(scratch_path(work.parts[:-1]), cells, exercises, {}) if exercises else None


@cache
def _demonstrations() -> set[str]:
    """The lessons' own cells that only show what a finished function returns."""
    return {
        cell.strip()
        for path in solved_lessons()
        for cell in code_cells(path)
        if _only_shows_an_answer(statements_in(cell), LESSONS[path.stem])
    }


def _only_shows_an_answer(statements: list[ast.stmt], exercises: list[str]) -> bool:
    """True for a cell such as `count_games(ttt.new_board(), "X")`."""
    match statements:
        case [ast.Expr(value=ast.Call(func=ast.Name(id=name)))]:
            return name in exercises
    return False


def _run_jobs(
    jobs: list[Job], files: Files, supervisor: Supervisor, known: dict[bytes, list[Results]]
) -> list[Results]:
    """Identical submissions are run once, unless a limit stopped something in the first."""
    digests = {parts: hashlib.sha256(content).digest() for parts, content in files.items()}
    key = hashlib.sha256(ascii([jobs, digests]).encode()).digest()
    if key in known:
        return known[key]
    found = supervisor.run(jobs, files)
    steps = [result for job in jobs for result in job.known.values()]
    steps += [result for results in found for result in results.values()]
    if not any(result.status in ("timed out", "out of memory", "crashed") for result in steps):
        known[key] = found
    return found


def _result_in(work: Work, results: Results, exercise: str) -> Result:
    if work.program is None:
        return Result(f"unreadable file: {work.problem}", [f"{work.name} could not be read."])
    return with_whereabouts(results.get(exercise, Result("missing")), work.program, exercise)


def _stopped_cells(work: Work, job: Job) -> list[str]:
    notes = []
    for step, stop in job.known.items():
        if not step.exercise:
            start = job.cells[step.cell].strip().partition("\n")[0][:60]
            notes.append(f"In {work.name}, the cell that starts {start!r} was left: {stop.status}.")
    return notes


def _by_precedence(candidates: list[Candidate], lesson: str) -> list[list[Candidate]]:
    """A function counts from its own lesson's file, or else from wherever it was written."""
    current = [each for each in candidates if not each.work.is_set_aside]
    own = [each for each in current if each.work.lesson == lesson]
    others = [each for each in current if each.work.lesson != lesson and each.work.program]
    # A copy that `reset` kept can fill a gap. It is a group of its own, so it contradicts nothing.
    kept = [each for each in candidates if each.work.is_set_aside]
    kept_passes = [[each] for each in kept if each.result.status == "passed"]
    kept_rest = [[each] for each in kept if each.work.program or each.work.lesson == lesson]
    if own:
        readable = [each for each in own if each.work.program]
        return [readable, *kept_passes, own, others, *kept_rest]
    # An unreadable file whose name points to no lesson may be this lesson's.
    unknown = [each for each in current if not each.work.lesson and not each.work.program]
    return [*kept_passes, others, *kept_rest, unknown]


def _settle(groups: list[list[Candidate]]) -> Result:
    """One result from those of several files, taken from the first group that has an attempt."""
    for group in groups:
        attempts = [each for each in group if each.result.status not in NO_ATTEMPT]
        statuses = {each.result.status for each in attempts}
        if "passed" in statuses and len(statuses) > 1:
            sentences = [f"In {work.name}: {result.status}." for work, result in attempts]
            return Result("two candidate files disagree", sentences)
        if attempts:
            return attempts[0].result
    rest = [each.result for group in groups for each in group]
    stubs = [result for result in rest if result.status == "not attempted"]
    explained = [result for result in rest if result.sentences]
    return [*stubs, *explained, Result("missing")][0]
