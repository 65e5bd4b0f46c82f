"""`tttlib build`: checks a course, and writes its learner copies."""

import ast
from collections.abc import Iterator
from pathlib import Path

from tttlib.checker.course import checks_in, code_cells, current, solved_lessons
from tttlib.checker.examination import examine
from tttlib.checker.exercise import Exercise, Like
from tttlib.checker.verdict import Status
from tttlib.course.copies import SOLUTION, learner_copy, set_aside, untouched_version
from tttlib.course.lessons import sources, statements_in
from tttlib.grading.grade import grade_learners
from tttlib.grading.results import Learner
from tttlib.grading.submissions import File

SECONDS, MEGABYTES = 180, 2000


def build() -> None:
    course = current()
    solved = solved_lessons(course.place)
    copies = {course.place / path.name: learner_copy(path) for path in solved}
    checked = [course.exercises[name] for names in course.lessons.values() for name in names]
    problems = [*_unnumbered(solved), *_dangling_calls(solved)]
    if problems := problems or [*_failing_solutions(solved), *_passing_mistakes(checked)]:
        raise ValueError("\n".join(["Nothing was built.", *problems]))
    for path in course.place.glob("[0-9]*.ipynb"):  # the copies of lessons that are gone
        if path.stem not in sources() and untouched_version(path.read_bytes()):
            path.unlink()
    for path, content in copies.items():
        if path.exists() and path.read_bytes() == content:
            continue
        if path.exists() and not untouched_version(path.read_bytes()):
            print(f"{path.name} had been edited. That version is now {set_aside(path).name}.")
        path.write_bytes(content)
        print(f"Wrote {path}")
    print("Every solution passes its check, and no wrong program does.")
    if unused := [name for name, each in course.exercises.items() if each not in checked]:
        print(f"Not graded, because no lesson checks them: {', '.join(unused)}.")


def _unnumbered(solved: list[Path]) -> Iterator[str]:
    for path in current().place.glob("solutions/*.ipynb"):
        if path not in solved and "_mine_" not in path.stem and checks_in(code_cells(path)):
            yield f"{path} has checks. As a lesson it needs a number, in a name like 07_my_lesson."


def _dangling_calls(solved: list[Path]) -> Iterator[str]:
    """An exercise's cells were deleted, but not a cell that uses its function."""
    for path in solved:
        code = [statement for cell in code_cells(path) for statement in statements_in(cell)]
        called, bound = set(), set()
        for node in ast.walk(ast.Module(code, [])):
            match node:
                case ast.Call(func=ast.Name(id=name)):
                    called.add(name)
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    bound.add(name)
                case ast.FunctionDef(name=name) | ast.alias(name=name):
                    bound.add(getattr(node, "asname", None) or name)
        for name in sorted(called.intersection(current().exercises) - bound):
            if "*" not in bound:
                yield f"{path} still calls {name}. Delete those cells too, or define or import it."


def _failing_solutions(solved: list[Path]) -> Iterator[str]:
    """Each solved lesson is graded as if a learner had handed it in."""
    lessons = current().lessons
    authors = {
        path: Learner(path.stem, [File((path.name,), path.stat().st_size, path.read_bytes)])
        for path in solved
    }
    grade_learners(list(authors.values()), list(lessons), SECONDS, MEGABYTES, "Checking lessons")
    for path, author in authors.items():
        handed_out = SOLUTION.sub("", "\n".join(code_cells(path)))
        for name in lessons[path.stem]:
            result = author.results[name]
            if not result.passed:
                why = result.sentences if result.verdict is None else [repr(result.verdict)]
                yield "\n".join([f"{path}: the solution of {name}: {result.label}.", *why])
            elif result.source and result.source in handed_out:
                yield f"{path}: {name} needs ### BEGIN SOLUTION, or learners get its solution."


def _passing_mistakes(exercises: list[Exercise]) -> Iterator[str]:
    for exercise in exercises:
        for wrong in exercise.wrong:
            if isinstance(wrong, Like):
                program = exercise.as_answer(wrong.program)
                verdict = examine(program, exercise, explains=False, may_be_ours=True)
                if verdict.status is Status.PASSED:
                    yield (
                        f"{current().place / 'exercises' / exercise.file}: a wrong program passes "
                        f'{exercise.name}. Add a case that shows this: "{wrong.advice}"'
                    )
