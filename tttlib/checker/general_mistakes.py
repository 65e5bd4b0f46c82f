"""The mistakes that any function can make, and when to ask the exercise for its own."""

from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Trial, Wrong


def diagnose(seen: Evidence) -> Mistake:
    exercise, first, last = seen.examiner.exercise, seen.failures[0], seen.failures[-1]
    if last.fault and last.fault.was_stopped and (first is last or not exercise.searches):
        return Mistake(last.fault.kind.value, last.fault.advice, last)
    if changed := next((t for t in seen.failures if t.flaw is Wrong.CHANGED_BOARD), None):
        return _changes_board(changed)
    if exercise.returns and seen.always(lambda t: t.value is None and not t.fault):
        if any(trial.printed for trial in seen.trials):
            advice = (
                "It prints its answer. `print` shows a value to you; only `return` hands it "
                "to the code that made the call."
            )
            return Mistake("prints_not_returns", advice, first)
        if not isinstance(first.expected, bool):
            return _no_return(first)
    crashed = next((trial for trial in seen.failures if trial.fault), None)
    # A crash on a larger problem is often only the echo of a wrong answer on a smaller one.
    if not crashed or exercise.searches or not first.position:
        if mistake := exercise.diagnose(seen):
            return mistake
    if crashed and crashed.fault:
        return Mistake(crashed.fault.kind.value, crashed.fault.advice, crashed)
    # Where None is sometimes the right answer, a wrong None is no sign of a missing return.
    none_is_wrong = not any(trial.value is None and not trial.problem for trial in seen.trials)
    if exercise.returns and none_is_wrong and seen.all_failures(lambda t: t.value is None):
        return _no_return(first)
    return Mistake(None)


def _changes_board(trial: Trial) -> Mistake:
    if "''" in repr(trial.changed_board):
        advice = 'It leaves `""` on the board. An empty square is `" "`, with one space.'
    else:
        advice = (
            "A mark that is only tried has to be taken back on every path, also before a "
            "`return` or `break`. If you work on a copy: `board[:]` and `board.copy()` share "
            "their rows with the original."
        )
    return Mistake("changes_board", advice, trial)


def _no_return(trial: Trial) -> Mistake:
    advice = (
        "A function returns `None` when it ends without a `return`. Follow this call through "
        "your code: calling another function, or working out a value, does not return it."
    )
    return Mistake("no_return", advice, trial)
