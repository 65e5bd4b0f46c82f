"""From the learners' files to a result for each learner and exercise."""

import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from tttlib.course.lessons import lesson_exercises
from tttlib.drawing.progress import Progress
from tttlib.grading.programs import Program, read_program
from tttlib.grading.results import Grades, Result
from tttlib.grading.submissions import File, Learner, lesson_in, unpacked
from tttlib.grading.supervisor import Job, Supervisor

NOT_THEIR_WORK = {"solutions", "tttlib", "tests", "benchmarks"}
NO_ATTEMPT = ("missing", "not attempted")
# Any other status may come from a busy computer, so identical code gets a try of its own.
REPEATABLE = ("passed", "failed", *NO_ATTEMPT)


class Work(NamedTuple):
    """One submitted file. `program` is None if it could not be read, and `problem` says why."""

    name: str
    lesson: str | None
    program: Program | None
    problem: str = ""


class Candidate(NamedTuple):
    """What one file would earn for one exercise."""

    work: Work
    result: Result


def grade_learners(
    learners: list[Learner], lessons: list[str], seconds: float, megabytes: int
) -> list[Grades]:
    supervisor = Supervisor(seconds, megabytes, threading.Event())
    known: dict[Job, Result] = {}
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        futures = [
            pool.submit(_grade_learner, each, lessons, supervisor, known) for each in learners
        ]
        try:
            with Progress("Grading") as progress:
                progress.update(0, len(futures), now=True)
                for done, future in enumerate(as_completed(futures), 1):
                    future.result()
                    progress.update(done, len(futures), now=done == len(futures))
        finally:
            supervisor.cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def _grade_learner(
    learner: Learner, lessons: list[str], supervisor: Supervisor, known: dict[Job, Result]
) -> Grades:
    works, modules = _read_files(learner)
    lesson_of = {name: lesson for lesson in lessons for name in lesson_exercises()[lesson]}
    jobs = {
        (index, name): (name, tuple(work.program.needed_by(name)))
        for index, work in enumerate(works)
        for name in lesson_of
        if work.program and work.program.defines(name)
    }
    checked = _run_jobs(list(jobs.values()), modules, supervisor, known)
    results = {}
    for name, lesson in lesson_of.items():
        candidates = []
        for index, work in enumerate(works):
            job = jobs.get((index, name))
            result = checked[job] if job else Result("missing")
            candidates.append(Candidate(work, _unless_unreadable(result, work, name)))
        results[name] = _settle(_by_precedence(candidates, lesson))
    for lesson in lessons:
        names = [work.name for work in works if work.lesson == lesson]
        if len(names) > 1:
            learner.notes.append(
                f"{len(names)} candidates for {lesson}: {', '.join(names)}. All were graded; "
                "where their attempts disagree, no mark is given until only one is left."
            )
    return Grades(learner.name, results, learner.notes, learner.id, learner.late, learner.platform)


def _run_jobs(
    jobs: list[Job], modules: dict[str, bytes], supervisor: Supervisor, known: dict[Job, Result]
) -> dict[Job, Result]:
    """Identical code gets the same result, unless it can import a module of the learner's own."""
    code = "\n".join(statement for _, statements in jobs for statement in statements)
    if any(filename.removesuffix(".py") in code for filename in modules):
        known = {}
    new = [job for job in dict.fromkeys(jobs) if job not in known]
    fresh = dict(zip(new, supervisor.run(new, modules), strict=True))
    known.update({job: result for job, result in fresh.items() if result.status in REPEATABLE})
    return {job: fresh.get(job) or known[job] for job in jobs}


def _unless_unreadable(result: Result, work: Work, exercise: str) -> Result:
    if work.program is None:
        return Result(f"unreadable file: {work.problem}", [f"{work.name} could not be read."])
    if result.status in NO_ATTEMPT and exercise in work.program.syntax_errors:
        error = work.program.syntax_errors[exercise]
        return Result("syntax error", [f"Python cannot read it. `{error}`"])
    return result


def _by_precedence(candidates: list[Candidate], lesson: str) -> list[list[Candidate]]:
    """A function counts from its own lesson's file, or else from wherever it was written."""
    own = [each for each in candidates if each.work.lesson == lesson]
    others = [each for each in candidates if each.work.lesson != lesson and each.work.program]
    if own:
        return [own, others]
    # An unreadable file whose name points to no lesson may be this lesson's.
    unknown = [each for each in candidates if not each.work.lesson and not each.work.program]
    return [others, unknown]


def _settle(groups: list[list[Candidate]]) -> Result:
    """One result from those of several files, taken from the first group that has an attempt."""
    for group in groups:
        attempts = [each for each in group if each.result.status not in NO_ATTEMPT]
        readable = [each for each in attempts if each.work.program]
        attempts = readable or attempts
        statuses = {each.result.status for each in attempts}
        if "passed" in statuses and len(statuses) > 1:
            sentences = [f"In {work.name}: {result.status}." for work, result in attempts]
            return Result("two candidate files disagree", sentences)
        if attempts:
            return attempts[0].result
    stubs = (each for group in groups for each in group if each.result.status == "not attempted")
    return next((stub.result for stub in stubs), Result("missing"))


def _read_files(learner: Learner) -> tuple[list[Work], dict[str, bytes]]:
    """The learner's programs, and their .py files, which the programs may import."""
    works, modules, skipped = [], {}, []
    files = list(learner.files)
    for file in files:
        name = "/".join(file.parts)
        suffix = Path(file.name).suffix.lower()
        is_renamed_notebook = ".ipynb." in file.name and suffix in (".json", ".txt")
        try:
            if NOT_THEIR_WORK & set(file.parts[:-1]):
                skipped.append(next(f"{part}/" for part in file.parts if part in NOT_THEIR_WORK))
            elif suffix == ".zip" and ".zip/" not in name.lower():
                files += unpacked(file)
            elif suffix in (".ipynb", ".py") or is_renamed_notebook:
                content = file.read()
                program = read_program(file.name, content)
                works.append(Work(name, _lesson_of(file, program), program))
                if re.fullmatch(r"[A-Za-z_]\w{0,60}\.py", file.name, re.ASCII):
                    modules[file.name] = content
            else:
                skipped.append(name)
        except ValueError as error:
            works.append(Work(name, lesson_in(file.name), None, str(error)))
            learner.notes.append(f"{name} could not be read: {error}.")
    if skipped:
        learner.notes.append(f"Not graded: {', '.join(list(dict.fromkeys(skipped))[:10])}.")
    return works, modules


def _lesson_of(file: File, program: Program) -> str | None:
    """The lesson in the file's name, unless its content is clearly another's."""
    counts = {
        lesson: sum(map(program.defines, names))
        for lesson, names in reversed(lesson_exercises().items())
    }
    named = lesson_in(file.name)
    if (named and counts[named]) or not any(counts.values()):
        return named
    return max(counts, key=counts.__getitem__)
