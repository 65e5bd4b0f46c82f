"""`check`: run the trials, find the cause, and write the verdict."""

import difflib
import gc
import time
from collections.abc import Callable
from typing import Any

from tttlib.checker import causes, truth
from tttlib.checker.catalogue import EXERCISES
from tttlib.checker.exercise import Case, Evidence, Exercise, Mistake, Trial
from tttlib.checker.trials import caller, run_trials
from tttlib.checker.verdict import Report, Verdict
from tttlib.faults import NOT_WRITTEN, brief, is_stub, name_of
from tttlib.guard import Guard, seeded
from tttlib.markup import first_lines
from tttlib.notation import board_code
from tttlib.picture import Picture, show
from tttlib.recording import calls_to
from tttlib.referee import accepts
from tttlib.rewire import Copy, helpers
from tttlib.rules import Board, Move

Function = Callable[..., Any]
RETRIES, RETRY_SECONDS = 200, 1  # enough for a one-in-nine guess to come up
KEEPS_STATE = (
    "On its own this call is right. It goes wrong after earlier calls, so something is kept "
    "from one call to the next: a variable outside the function, a list as a default value, or "
    "a cache whose key leaves out something that the answer depends on."
)


def check(function: Function, exercise: str | None = None) -> Verdict:
    """Try a function on every position of an exercise. By default its name says which."""
    if not callable(function):
        return _refusal(
            "not_a_function",
            f"`check` needs the function itself, but was given {brief(function)}. Write its name "
            "without brackets: `ttt.check(best_move)`, not `ttt.check(best_move(board))`.",
        )
    name = name_of(function)
    task = _find_exercise(name if exercise is None else exercise)
    name = task.name if name == "your_function" else name
    count = len(task.parameters.split(",")) if task.parameters else 0
    if is_stub(function):
        return _not_attempted(name)
    if not accepts(function, count):
        return _refusal(
            "wrong_parameters",
            f"`{name}` has the wrong number of parameters. It is called with {count}, as in "
            f"`{task.name}({task.parameters})`. Any further parameter needs a default value.",
        )
    collecting = gc.isenabled()
    gc.disable()  # trials pile up and form no cycles, so collecting would only cost time
    try:
        return _judge(function, name, task)
    finally:
        if collecting:
            gc.enable()


def _judge(function: Function, name: str, task: Exercise) -> Verdict:
    with seeded(0), Guard() as guard:
        untouched = Copy(function)
        trials = run_trials(guard, function, task)
        call = caller(guard, function, task, 60 if task.searches else 0, float("inf"))
        seen = Evidence(function, call, trials)
        if seen.failures:
            return _failed(name, task, seen, guard, untouched)
        if task.must_beat and (mistake := _saves_nothing(guard, untouched, task.must_beat)):
            return _verdict(name, task, mistake)
        return _passed(name, task, seen)


def _saves_nothing(guard: Guard, untouched: Copy, case: Case) -> Mistake | None:
    """A faster search can be right, and still do all the work of the plain one."""
    searches = [each for each in helpers(untouched.function) if each in helpers(each)]
    args = [case.board(), *case.args]
    calls = guard.call(calls_to, [searches, untouched.function, args], 60)[0]
    if not calls or calls < case.expected - 1:
        return None
    return Mistake(
        "no_saving",
        "It never takes its shortcut. Does the call inside the loop go to this same function? "
        "Does it look in the cache, or pass `alpha` and `beta` to the next call?",
        Trial(case, None, problem="is right, but does as much work here as plain minimax."),
    )


def _find_exercise(name: str) -> Exercise:
    if not isinstance(name, str) or name not in EXERCISES:
        close = difflib.get_close_matches(str(name), EXERCISES, 1) or ["best_move"]
        raise ValueError(
            f"There is no exercise called {name!r}. Say which one to check, as in "
            f'ttt.check(my_function, "{close[0]}"). The exercises are: {", ".join(EXERCISES)}.'
        )
    return EXERCISES[name]


def _refusal(mistake: str, sentence: str) -> Verdict:
    return Verdict(False, None, mistake, True, Report([sentence]))


def _not_attempted(name: str) -> Verdict:
    sentence = f"Write the body of `{name}`, run its cell, and then run this check again."
    return Verdict(False, None, None, False, Report([sentence]))


def _passed(name: str, task: Exercise, seen: Evidence) -> Verdict:
    remarks = task.remarks(seen.call)
    if any(trial.value is None and trial.case.expected is False for trial in seen.trials):
        remarks.append("It returns `None` where `False` is meant. That passes; `False` is clearer.")
    if task.must_beat and seen.function not in helpers(seen.function):
        remarks.append("It never calls itself. Does the call inside the loop have the right name?")
    if task.returns and any(trial.printed for trial in seen.trials):
        remarks.append("It also prints. That was hidden here, because it ran so many times.")
    sentences = [f"`{name}` is right on {task.scope}.", *(f"Remark: {r}" for r in remarks)]
    return Verdict(True, None, None, True, Report(sentences))


def _failed(name: str, task: Exercise, seen: Evidence, guard: Guard, untouched: Copy) -> Verdict:
    first = seen.failures[0]
    own = causes.own_helpers(seen.function)
    if first.fault == NOT_WRITTEN and not own:
        return _not_attempted(name)

    earlier = causes.calls_that_spoil(guard, untouched, task, seen.trials, first)
    if earlier is not None:
        advice = f"{KEEPS_STATE} Run the cell that creates it again before you try the calls below."
        advice = advice if earlier else KEEPS_STATE
        mistake = task.diagnose_state(earlier, first.case) or Mistake("keeps_state", advice)
        return _verdict(name, task, mistake._replace(trial=first), earlier)

    verdicts = {helper: check(function, helper) for helper, function in own.items()}
    broken = {helper: own[helper] for helper in own if not verdicts[helper]}
    if culprit := causes.culprit(guard, seen.function, task, broken, first.case):
        advice = (
            f"The cause is your `{culprit}`: with a correct one, this call comes out right. "
            "Fix that first. Its own check is below."
        )
        return _verdict(
            name, task, Mistake("broken_helper", advice, first), cause=verdicts[culprit]
        )
    if first.fault == NOT_WRITTEN:
        return _not_attempted(name)

    mistake = _diagnose(task, seen)
    if not mistake.trial:
        mistake = task.explain(seen, mistake)
    shown = mistake.trial or first
    was_stopped = shown.fault and shown.fault.was_stopped
    if not (task.searches or task.examine or was_stopped) and _is_ever_right(seen, shown.case):
        mistake = mistake._replace(advice=f"{mistake.advice} It is sometimes right here, by luck.")
    return _verdict(name, task, mistake._replace(trial=shown))


def _is_ever_right(seen: Evidence, case: Case) -> bool:
    deadline = time.monotonic() + RETRY_SECONDS
    retries = (seen.call(case) for _ in range(RETRIES) if time.monotonic() < deadline)
    return any(not trial.problem for trial in retries)


def _diagnose(task: Exercise, seen: Evidence) -> Mistake:
    first, last = seen.failures[0], seen.failures[-1]
    if last.fault and last.fault.was_stopped and (first is last or not task.searches):
        return Mistake(last.fault.kind, last.fault.advice, last)
    changed = next((t for t in seen.failures if t.changed_board is not None and not t.fault), None)
    if changed and not task.may_change_board:
        if "''" in repr(changed.changed_board):
            advice = 'It leaves `""` on the board. An empty square is `" "`, with one space.'
            return Mistake("changes_board", advice, changed)
        return Mistake(
            "changes_board",
            "A mark that is only tried has to be taken back on every path, also before a "
            "`return` or `break`. If you work on a copy: `board[:]` and `board.copy()` share "
            "their rows with the original.",
            changed,
        )
    if task.returns and seen.always(lambda t: t.value is None and not t.fault):
        if any(trial.printed for trial in seen.trials):
            advice = "It prints its answer. `print` shows a value to you; only `return` hands it "
            return Mistake("prints_not_returns", advice + "to the code that made the call.", first)
        if not task.may_change_board and not isinstance(first.case.expected, bool):
            return _no_return(first)
    crashed = next((trial for trial in seen.failures if trial.fault), None)
    # A crash on a larger problem is often only the echo of a wrong answer on a smaller one.
    recursive = task.searches or not first.case.position
    mistake = task.diagnose(seen) if not crashed or recursive else None
    if mistake:
        return mistake
    if crashed and crashed.fault:
        return Mistake(crashed.fault.kind, crashed.fault.advice, crashed)
    # Where None is sometimes the right answer, a wrong None is no sign of a missing return.
    none_is_wrong = not any(trial.value is None and not trial.problem for trial in seen.trials)
    if task.returns and none_is_wrong and seen.all_failures(lambda t: t.value is None):
        return _no_return(first)
    return Mistake(None)


def _no_return(trial: Trial) -> Mistake:
    advice = (
        "A function returns `None` when it ends without a `return`. Follow this call through "
        "your code: calling another function, or working out a value, does not return it."
    )
    return Mistake("no_return", advice, trial)


def _verdict(
    name: str,
    task: Exercise,
    mistake: Mistake,
    earlier: list[Case] | None = None,
    cause: Verdict | None = None,
) -> Verdict:
    trial = mistake.trial
    assert trial is not None
    case = trial.case
    board = case.board() if case.position else None
    call = f"{name}({task.parameters})" if task.code else task.call_code(name, case, "board")
    sentences = [f"`{call}` {trial.problem}", trial.fault.where if trial.fault else ""]
    sentences.append(mistake.advice.strip())

    code = "\n".join(task.call_code(name, each) for each in [*(earlier or []), case])
    illustration = mistake.picture
    if (
        board
        and not trial.fault
        and not task.drive
        and (trial.changed_board is not None or task.may_change_board)
    ):
        if not earlier:
            code = f"board = {board_code(board)}\n{call}, board"
        illustration = _before_and_after(board, trial.changed_board)
    marked = mistake.marked or _squares_at_issue(trial)
    picture = show(board, marked=marked, k=case.k) if board else None
    printed = "" if cause is not None else first_lines(trial.printed)
    report = Report([s for s in sentences if s], picture, illustration, printed, code, cause)
    return Verdict(False, board, mistake.name, True, report)


def _before_and_after(board: Board, changed: Any) -> Picture | None:
    try:
        return show(board, changed, coordinates=False, captions=["before the call", "after it"])
    except ValueError:  # unchanged, or no longer a board
        return None


def _squares_at_issue(trial: Trial) -> list[Move]:
    case = trial.case
    if case.k:
        return []
    if isinstance(case.expected, list) and len(case.expected) < case.position.count(" "):
        return [square for square in case.expected if square in truth.SQUARES]
    if isinstance(case.expected, bool) and case.args[:2] in truth.SQUARES:
        return [case.args[:2]]
    return []
