"""`tttlib quiz`: a sheet for each learner, about their own code."""

import functools
import random
from collections import Counter
from collections.abc import Callable, Hashable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from markupsafe import Markup

from tttlib.ai import tree
from tttlib.checker.boards import is_a_grid
from tttlib.checker.course import code_cells, current
from tttlib.checker.examination import examine, examining
from tttlib.course.lessons import choose_lessons, sources
from tttlib.drawing.boards import Drawing
from tttlib.drawing.progress import Progress
from tttlib.drawing.tree_sketch import Layout
from tttlib.game.game import Game
from tttlib.game.rules import Board, size_of
from tttlib.grading.grade import Grader, settle
from tttlib.grading.marks import scheme_for
from tttlib.grading.notebook_run import Job, run_notebooks
from tttlib.grading.owners import find_learners
from tttlib.grading.pool import Pool
from tttlib.grading.report import render, say
from tttlib.grading.results import Grade, Learner, Result
from tttlib.grading.results_folder import ResultsFolder, require_writable
from tttlib.grading.shell import GradingShell
from tttlib.grading.spreadsheets import as_text, csv_bytes
from tttlib.grading.submissions import File
from tttlib.grading.tasks import Bug, Moment, Run, Tasks, tasks_about
from tttlib.grading.works import lessons_written_in, read_works

T = TypeVar("T")
ENOUGH_LINES = 5  # to be worth a task, where there is a choice
SECONDS, AT_A_TIME = 180, 3  # for one check; and the exercises that one run of a notebook tries


class Sheet(NamedTuple):
    name: str
    trace: Run
    moment: Moment | None
    bug: Bug
    tree: tree.Node | None
    aloud: Bug
    ours: list[str]  # the functions that stand in for theirs


def quiz(submissions: Path, out: Path, lessons: list[str], seed: int, memory_limit: int) -> None:
    with find_learners(submissions, out) as (learners, _), Pool(memory_limit) as pool:
        require_writable(out)
        lessons = choose_lessons(lessons) if lessons else lessons_written_in(learners)
        worth = scheme_for(lessons, {}).worth
        lesson_of = {name: at for at in lessons for name in current().lessons[at] if name in worth}
        solved = [sources()[lesson] for lesson in lessons]
        files = [File((path.name,), 0, path.read_bytes) for path in solved]
        ours = _tasks_in(files, pool, lesson_of, str(seed), is_ours=True)
        if not any(each.bugs for each in ours.values()):
            raise ValueError(
                "No exercise of these lessons fits a sheet. That takes a short function without "
                "chance, with plain arguments, and with several cases."
            )
        rich = [name for name in ours if any(run.moments for run in ours[name].traces)]

        def own_tasks(learner: Learner) -> dict[str, Tasks]:
            own_seed, found = f"{seed} {learner.name}", dict[str, Tasks]()
            order = random.Random(own_seed).sample(list(lesson_of), len(lesson_of))
            order.sort(key=lambda name: name not in rich)
            while order and sum(bool(each.bugs) for each in found.values()) < 2:
                wanted, order = order[:AT_A_TIME], order[AT_A_TIME:]
                some = {name: lesson_of[name] for name in wanted}
                found |= _tasks_in(learner.files, pool, some, own_seed)
            return found

        with Progress("Making tasks") as progress:
            show = functools.partial(progress.update, total=len(learners))
            theirs = pool.map(own_tasks, learners, show)
    code = "".join(cell for path in solved for cell in code_cells(path))
    has_a_tree, prunes = "score_tree(" in code, "prune=True" in code
    dealer = _Dealer(seed, ours)
    sheets = [
        dealer.sheet(learner.name, own, has_a_tree, prunes)
        for learner, own in zip(learners, theirs, strict=True)
    ]
    points = {"trace": 2, "bug": 2, **({"tree": 2} if has_a_tree else {}), "aloud": 2}
    rows = [["learner", *(f"{task} ({most})" for task, most in points.items())]]
    rows += [[as_text(sheet.name), *[""] * len(points)] for sheet in sheets]
    values = {"sheets": sheets, "seed": seed, "prunes": prunes, "is_a_grid": is_a_grid}
    values |= {"board_picture": _board_picture, "tree_picture": _tree_picture}
    folder = ResultsFolder(out)
    written = [folder.add(page, render(page, values)) for page in ("sheets.html", "key.html")]
    written.append(folder.add("marks.csv", csv_bytes(rows)))
    folder.save()
    for line in [*folder.warnings, f"Wrote {', '.join(written)} in {out}. Print on both sides."]:
        say(line)


def _tasks_in(
    files: list[File], pool: Pool, lesson_of: dict[str, str], seed: str, is_ours: bool = False
) -> dict[str, Tasks]:
    works, contents, _ = read_works(files)
    grader = Grader(pool, lesson_of, SECONDS, functools.partial(_make_tasks, seed, is_ours))
    candidates = grader.candidates(works, contents)
    tasks = {name: settle(candidates[name], lesson_of[name]).tasks for name in lesson_of}
    return {name: each for name, each in tasks.items() if each and each.traces}


def _make_tasks(
    seed: str, is_ours: bool, line: Connection, shell: GradingShell, jobs: list[Job]
) -> None:
    """This runs in the learner's process. The edit has to be the only bug, so a function passes."""

    def judge(function: Any, name: str) -> Result:
        exercise = current().exercises[name]
        if not (is_ours or (callable(function) and examine(function, exercise, explains=False))):
            return Result(Grade.FAILED)
        with examining(function, exercise) as (examiner, _):
            return Result(
                Grade.PASSED, tasks=tasks_about(examiner, random.Random(f"{seed} {name}"))
            )

    run_notebooks(line, shell, jobs, judge)


class _Dealer:
    """Nobody knows who sits where, so each sheet gets the answers that were dealt longest ago."""

    def __init__(self, seed: int, ours: dict[str, Tasks]) -> None:
        self._chance, self._ours = random.Random(seed), ours
        self._last_dealt, self._sheets = Counter[Hashable](), 0

    def _freshest(self, choices: list[T], answer: Callable[[T], Hashable]) -> T:
        self._chance.shuffle(choices)
        choice = min(choices, key=lambda each: self._last_dealt[answer(each)])
        self._last_dealt[answer(choice)] = self._sheets
        return choice

    def sheet(self, name: str, own: dict[str, Tasks], has_a_tree: bool, prunes: bool) -> Sheet:
        self._sheets += 1
        bugs = _bugs_in(own) or _bugs_in(self._ours)
        bugs = [bug for bug in bugs if len(bug.run.code.splitlines()) >= ENOUGH_LINES] or bugs
        bug = self._freshest(bugs, lambda each: ("line", each.line))
        # A trace of the same function would show the line as it should be.
        traces = _traces_in(own, bug.run.name) or _traces_in(self._ours, bug.run.name)
        traces = [run for run in traces if run.moments] or traces or [bug.harmless]
        traces = [run for run in traces if len(run.lines) >= ENOUGH_LINES] or traces
        trace = self._freshest(traces, lambda run: run.outcome)
        moment = self._freshest(trace.moments, lambda each: each.value) if trace.moments else None
        in_trace = [
            each
            for each in _bugs_in(self._ours) + _bugs_in(own)
            if each.original.code == trace.code
        ]
        in_bug = [
            each for each in bugs if each.original.code == bug.original.code and each is not bug
        ]
        asked = self._chance.choice(in_trace or in_bug or [bug])
        own_code = {each.traces[0].code for each in own.values()} | {bug.harmless.code}
        ours = [run.name for run in (trace, bug.original) if run.code not in own_code]
        root = self._tree(prunes) if has_a_tree else None
        return Sheet(name, trace, moment, bug, root, asked, ours)

    def _tree(self, prunes: bool) -> tree.Node:
        trees: list[tree.Node] = []
        while len(trees) < 20:
            leaves = iter(self._chance.sample(range(1, 30), 12))
            nested = [[[next(leaves), next(leaves)] for _ in range(2)] for _ in range(3)]
            root = tree.of_numbers(nested, "max", 12)
            if prunes:
                tree.prune(root)
            if not prunes or sum(node.skipped for node in root.walk()) > 2:
                trees.append(root)
        return self._freshest(trees, lambda each: ("root", each.score))


def _bugs_in(tasks: dict[str, Tasks]) -> list[Bug]:
    return [bug for each in tasks.values() for bug in each.bugs]


def _traces_in(tasks: dict[str, Tasks], left_out: str) -> list[Run]:
    return [run for each in tasks.values() for run in each.traces if run.name != left_out]


def _board_picture(board: Board) -> Markup:
    """A line that is struck through would give an answer away."""
    game = Game(*size_of(board))
    game.winning_lines = lambda board: []  # type: ignore[method-assign]
    return Markup(Drawing([board], coordinates=True, game=game).picture()._repr_html_())


def _tree_picture(root: tree.Node, is_key: bool) -> Markup:
    skipped = [node for node in root.walk() if node.skipped and is_key]
    searched = [node for node in root.walk() if node not in skipped]
    labels = {node: f"{node.bound}{node.score:g}" if is_key else "____" for node in searched}
    return Markup(Layout(root, None).sketch(labels, skipped, [], False).picture()._repr_html_())
