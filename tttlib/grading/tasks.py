"""Tasks about one function. Every answer comes from running the code as it is printed."""

import ast
import inspect
import itertools
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from types import FrameType
from typing import Any, NamedTuple

from tttlib.checker.boards import is_a_grid
from tttlib.checker.course import current
from tttlib.checker.edit import Edit
from tttlib.checker.edits_of_expressions import edits_of_expressions
from tttlib.checker.examiner import Examiner
from tttlib.checker.trial import Case, Trial
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, assigns_outside, is_own, outer_variables
from tttlib.learner_code.source import definitions, is_safe_to_edit, strip_hints_and_docstrings
from tttlib.learner_code.state import Snapshot, reachable
from tttlib.learner_code.tracing import StepLimit

SHEET = "<sheet>"
MOST_LINES, WIDEST, LONGEST_VALUE = 22, 100, 70  # what fits on a side
MOST_STEPS = 50  # lines to follow by hand
UNREADABLE = re.compile(r" at 0x|\[\.\.\.\]")  # an object, or a list that holds itself
CASES, EDITS, ENOUGH = 40, 60, 8


class Moment(NamedTuple):
    line: int
    times: int  # how often that line has run
    variable: str
    value: str  # which the line has given it


class Run(NamedTuple):
    """One call of some code."""

    name: str
    code: str
    case: dict[str, Any]
    outcome: str  # follows "It"
    is_right: bool
    lines: list[int]  # those of the outermost call, as they ran
    moments: list[Moment]
    given: dict[str, str]  # the first list that each unprinted function returns: its order counts


class Bug(NamedTuple):
    run: Run
    line: int
    original: Run
    harmless: Run  # a case on which the edited code is still right


class Tasks(NamedTuple):
    traces: list[Run]
    bugs: list[Bug]


def tasks_about(examiner: Examiner, chance: random.Random) -> Tasks:
    """There are none if it is too long, or if its answers depend on what a sheet cannot show."""
    exercise, function = examiner.exercise, examiner.function
    code = _as_printed(function)
    if not code or exercise.judge.observe or not is_safe_to_edit(function):
        return Tasks([], [])
    with_a_choice = {name for name, each in current().exercises.items() if each.judge.as_answer}
    other_words = set(re.findall(r"\w+", code)) - {function.__name__}
    if with_a_choice & other_words:
        return Tasks([], [])  # such a helper may give any of several answers
    small = [case for case in exercise.all_cases if case.size <= 2]
    by_answer = defaultdict(list)
    for case in filter(_can_be_written, chance.sample(small, min(len(small), 10 * CASES))):
        by_answer[repr(case.value)].append(case)
    # The answers take turns, so that a rare one comes up too.
    cases = filter(None, itertools.chain(*itertools.zip_longest(*by_answer.values())))
    runs = ((case, _run(examiner, code, case)) for case in cases)
    traces = list(itertools.islice(((c, run) for c, run in runs if run and run.is_right), CASES))
    bugs = itertools.islice(_bugs(examiner, code, traces, chance), ENOUGH)
    return Tasks([run for _, run in traces], list(bugs))


def _as_printed(function: Function) -> str:
    """With its data and the helpers that are no exercises, but no comments or type hints."""
    function = inspect.unwrap(function)
    needed = reachable(function, only=lambda each: each is function or _is_a_helper(each))
    statements = [each.statement for each in definitions(function) if each.owner in needed]
    functions = [each for each in statements if isinstance(each, ast.FunctionDef)]
    if len(functions) != len(needed) or any(map(assigns_outside, needed)):
        return ""
    outer = {name: value for each in needed for name, value in outer_variables(each).items()}
    data = [f"{name} = {value!r}" for name, value in outer.items() if _is_data(value)]
    module = ast.Module([*reversed(functions)], [])
    strip_hints_and_docstrings(module)
    code = "\n".join([*data, ast.unparse(module)])
    rows = sum(1 + len(line) // WIDEST for line in code.splitlines())
    return code if rows <= MOST_LINES and not _has_a_set(code) else ""


def _has_a_set(code: str) -> bool:
    """Nobody could tell the order of its items by hand."""
    return any(
        isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") in ("set", "frozenset")
        for node in ast.walk(ast.parse(code))
    )


def _is_a_helper(value: Any) -> bool:
    return is_own(value) and value.__name__ not in current().exercises


def _is_code(value: Any) -> bool:
    return callable(value) or inspect.ismodule(value)


def _is_data(value: Any) -> bool:
    return isinstance(value, str | int | float | list | tuple | dict | None)


def _can_be_written(case: Case) -> bool:
    return all(is_a_grid(each) or (_is_data(each) and _is_short(each)) for each in case.args)


def _is_short(value: Any) -> bool:
    return len(repr(value)) <= LONGEST_VALUE and not UNREADABLE.search(repr(value))


class _Tracer(StepLimit):
    """Notes each line of the outermost call, and the variables before it."""

    def __init__(self, guard: Guard) -> None:
        super().__init__(guard, 20 * MOST_STEPS)
        self.printed_steps, self.states = 0, list[tuple[int, dict[str, str]]]()
        self.first_lists: dict[str, str] = {}
        self._outermost: FrameType | None = None

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        on_line = super()._on_call(frame, event, _)
        return self._on_line if _is_on_the_sheet(frame.f_back) else on_line

    def _on_line(self, frame: FrameType, event: str, value: object) -> Any:
        if _is_on_the_sheet(frame):
            self._outermost = self._outermost or frame
            if event == "line":
                self.printed_steps += 1
        elif _is_on_the_sheet(frame.f_back) and event == "return":
            has_an_order = isinstance(value, list) and len(value) > 1
            self.first_lists.setdefault(frame.f_code.co_name, repr(value) if has_an_order else "")
        if frame is self._outermost and event == "line":
            values = {name: repr(each) for name, each in frame.f_locals.items() if _is_short(each)}
            self.states.append((frame.f_lineno, values))
        return super()._on_line(frame, event, value)


def _is_on_the_sheet(frame: FrameType | None) -> bool:
    return frame is not None and frame.f_code.co_filename == SHEET


def _run(examiner: Examiner, code: str, case: Case) -> Run | None:
    """It sees the notebook's functions and modules, but only the data that is printed."""
    name, luck = examiner.function.__name__, random.getstate()
    notebook = inspect.unwrap(examiner.function).__globals__
    names = {key: each for key, each in notebook.items() if _is_code(each)}
    if examiner.guard.call(exec, [compile(code, SHEET, "exec"), names], examiner.seconds).fault:
        return None
    variables = Snapshot(names[name])
    with _Tracer(examiner.guard) as tracer:
        trial = replace(examiner, function=names[name]).attempt(case)
    has_left_a_trace = random.getstate() != luck or variables.changed_names()
    if trial.fault or tracer.printed_steps > MOST_STEPS or has_left_a_trace:
        return None
    outcome, lines = _outcome(trial), [at for at, _ in tracer.states]
    if len(code.splitlines()) + 2 * outcome.count("\n") > MOST_LINES:  # a bug shows two outcomes
        return None
    given = {helper: first for helper, first in tracer.first_lists.items() if first}
    stated = [outcome, *given.values()]
    if any(len(text) > 2 * LONGEST_VALUE or UNREADABLE.search(text) for text in stated):
        return None
    moments, times = [], Counter[int]()
    for (line, before), (_, after) in itertools.pairwise(tracer.states):
        times[line] += 1
        moments += [Moment(line, times[line], *pair) for pair in after.items() - before.items()]
    known = " ".join([*stated, *(repr(each) for each in case.args if isinstance(each, list))])
    moments = sorted(each for each in moments if _is_worth_asking(each, code, known))
    arguments = case.args._asdict()
    return Run(name, code, arguments, outcome, not trial.problem, lines, moments, given)


def _outcome(trial: Trial) -> str:
    """All that the call does, also what its exercise does not ask for."""
    effects = []
    for changed in trial.case.changed_in(trial.left):
        effects.append(f"leaves {changed} as {getattr(trial.left, changed)!r}")
    if trial.printed.strip():
        effects.append(f"prints\n{trial.printed.rstrip()}")
    if trial.value is not None or not effects:
        effects.insert(0, f"returns {trial.value!r}")
    return " and ".join(effects)


def _is_worth_asking(moment: Moment, code: str, known: str) -> bool:
    """Not a loop's own variable, what the line spells out, or what is given or asked for anyway."""
    line = code.splitlines()[moment.line - 1].lstrip()
    return not (
        line.startswith("for ") or line.endswith(f"= {moment.value}") or moment.value in known
    )


def _is_plausible(edit: Edit, code: str) -> bool:
    """It keeps the kind of expression, and brings in no text that the code lacks."""
    node, field, place, new = edit.changes[0]
    old = getattr(node, field) if place is None else getattr(node, field)[place]
    is_new_text = isinstance(getattr(new, "value", None), str) and ast.unparse(new) not in code
    return type(new) is type(old) and not (edit.is_detour or is_new_text)


def _bugs(
    examiner: Examiner, code: str, traces: list[tuple[Case, Run]], chance: random.Random
) -> Iterator[Bug]:
    """Edits of one line that the check refuses, although they leave some case right."""
    module = ast.parse(code)
    edits = [
        edit for edit in edits_of_expressions(module.body[-1], {}) if _is_plausible(edit, code)
    ]
    for edit in chance.sample(edits, min(len(edits), EDITS)):
        with edit.made():
            edited = ast.unparse(module.body[-1]).splitlines()
        lines = code.splitlines()
        edited[:0] = lines[: module.body[-1].lineno - 1]
        changed = [at for at, (a, b) in enumerate(zip(lines, edited, strict=False), 1) if a != b]
        found: dict[bool, tuple[Run, Run]] = {}
        for case, original in chance.sample(traces, min(len(traces), ENOUGH)):
            if len(changed) != 1 or not (run := _run(examiner, "\n".join(edited), case)):
                break
            found[run.is_right] = run, original
            if len(found) == 2:
                yield Bug(found[False][0], changed[0], found[False][1], found[True][0])
                break
