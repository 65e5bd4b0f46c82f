"""`tttlib grade`: from a pile of submissions to a result for each learner and exercise."""

import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from tttlib.course import lessons as course
from tttlib.drawing.progress import Progress
from tttlib.grading.programs import Program, read_program
from tttlib.grading.report import Grades, write_reports
from tttlib.grading.submissions import File, Learner, find_learners, lesson_in, unpacked
from tttlib.grading.supervisor import Job, Result, Runner

NOT_THEIR_WORK = {"solutions", "tttlib", "tests", "benchmarks"}
NO_ATTEMPT = ("missing", "not attempted")


class Work(NamedTuple):
    """One submitted file. `program` is None if it could not be read, and `problem` says why."""

    name: str
    lesson: str | None
    program: Program | None
    problem: str = ""


def grade(source: Path, out: Path, lessons: list[str], seconds: float, megabytes: int) -> None:
    if out.resolve() == source.resolve() or out.is_file():
        raise ValueError(f"--out must be a folder of its own, and {out} is not.")
    runner = Runner(seconds, megabytes, threading.Event())
    known: dict[Job, Result] = {}
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with find_learners(source, out) as learners, ThreadPoolExecutor(cores) as pool:
        (out / "feedback").mkdir(parents=True, exist_ok=True)
        futures = [pool.submit(_grade_learner, each, lessons, runner, known) for each in learners]
        try:
            with Progress("Grading") as progress:
                progress.update(0, len(futures), now=True)
                for done, future in enumerate(as_completed(futures), 1):
                    future.result()
                    progress.update(done, len(futures), now=done == len(futures))
        finally:
            runner.cancelled.set()
            pool.shutdown(cancel_futures=True)
    grades = [future.result() for future in futures]
    write_reports(grades, lessons, out)
    for each in grades:
        for note in each.notes:
            print(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", f"{each.learner}: {note}"))
    print(f"Graded {len(grades)} learners. Open {out / 'report.html'}")


def _grade_learner(
    learner: Learner, lessons: list[str], runner: Runner, known: dict[Job, Result]
) -> Grades:
    works, modules = _read_files(learner)
    exercises = {name: lesson for lesson in lessons for name in course.lesson_exercises()[lesson]}
    jobs = {
        (index, name): (name, tuple(work.program.needed_by(name)))
        for index, work in enumerate(works)
        for name in exercises
        if work.program and work.program.defines(name)
    }
    # Identical code gets the same result, unless it can import a module of the learner's own.
    if any(name[:-3] in source for _, code in jobs.values() for source in code for name in modules):
        known = {}
    new = [job for job in dict.fromkeys(jobs.values()) if job not in known]
    fresh = dict(zip(new, runner.run(new, modules), strict=True))
    known |= {job: r for job, r in fresh.items() if r.status in ("passed", "failed", *NO_ATTEMPT)}

    def result_in(index: int, name: str) -> Result:
        work, job = works[index], jobs.get((index, name))
        if work.program is None:
            return Result(f"unreadable file: {work.problem}", [f"{work.name} could not be read."])
        result = (fresh.get(job) or known[job]) if job else Result("missing")
        if result.status in NO_ATTEMPT and name in work.program.syntax_errors:
            return Result(
                "syntax error", [f"Python cannot read it. `{work.program.syntax_errors[name]}`"]
            )
        return result

    results = {}
    for name, lesson in exercises.items():
        own = [i for i, work in enumerate(works) if work.lesson == lesson]
        others = [i for i, work in enumerate(works) if i not in own and work.program]
        unknown = [i for i, work in enumerate(works) if not work.lesson and not work.program]
        # A function counts from its own lesson's file, or else from wherever it was written.
        groups = [
            [(works[i], result_in(i, name)) for i in group]
            for group in (own, others, unknown * (not own))
        ]
        results[name] = _settle(groups)
    for lesson in lessons:
        if len(names := [work.name for work in works if work.lesson == lesson]) > 1:
            learner.notes.append(
                f"{len(names)} candidates for {lesson}: {', '.join(names)}. All were graded; "
                "where their attempts disagree, no mark is given until only one is left."
            )
    return Grades(learner.name, results, learner.notes)


def _settle(groups: list[list[tuple[Work, Result]]]) -> Result:
    """One result from those of several files, taken from the first group that has an attempt."""
    for group in groups:
        attempts = [(work, result) for work, result in group if result.status not in NO_ATTEMPT]
        attempts = [each for each in attempts if each[0].program] or attempts
        if len({result.status == "passed" for _, result in attempts}) > 1:
            sentences = [f"In {work.name}: {result.status}." for work, result in attempts]
            return Result("two candidate files disagree", sentences)
        if attempts:
            return attempts[0][1]
    results = [result for group in groups for _, result in group]
    return next((r for r in results if r.status == "not attempted"), Result("missing"))


def _read_files(learner: Learner) -> tuple[list[Work], dict[str, bytes]]:
    """The learner's programs, and their .py files, which the programs may import."""
    works, modules, skipped = [], {}, []
    files = list(learner.files)
    for file in files:
        name, suffix = "/".join(file.parts), Path(file.name).suffix.lower()
        try:
            if NOT_THEIR_WORK & set(file.parts[:-1]):
                skipped.append(next(f"{part}/" for part in file.parts if part in NOT_THEIR_WORK))
            elif suffix == ".zip" and name.lower().count(".zip/") == 0:
                files += unpacked(file)
            elif (
                suffix in (".ipynb", ".py")
                or ".ipynb." in file.name
                and suffix in (".json", ".txt")
            ):
                program = read_program(file.name, content := file.read())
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
        for lesson, names in reversed(course.lesson_exercises().items())
    }
    named = lesson_in(file.name)
    if (named and counts[named]) or not any(counts.values()):
        return named
    return max(counts, key=counts.__getitem__)
