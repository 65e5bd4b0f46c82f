"""The symptoms that any function can have, and the causes that a working edit confirms."""

from tttlib.checker.boards import board_in
from tttlib.checker.edit import Slip
from tttlib.checker.examiner import Evidence
from tttlib.checker.trial import CHANGED, Mistake, Trial
from tttlib.checker.values import has_changed
from tttlib.learner_code.inspection import Function, names_in
from tttlib.learner_code.state import with_helpers
from tttlib.learner_code.tracing import ends_without_a_value

CAUSES = {
    Slip.LEAVES_LOOP: Mistake("early_return", "A loop is left before it has done all its rounds."),
    Slip.AFTER_THE_LOOP: Mistake(
        "last_only", "A step that each round of a loop needs comes after it."
    ),
    Slip.FORGETS_EARLIER_ROUNDS: Mistake(
        "last_only", "A round of a loop wipes out what earlier ones found."
    ),
    Slip.NOT_COMPARED: Mistake(None, "Each part of an `and` or an `or` is a test of its own."),
    Slip.ZERO_IS_FALSE: Mistake(
        "zero_falsy", 'Python counts 0 as false, and so a real 0 is taken for "nothing" here.'
    ),
    Slip.NOT_RETURNED: Mistake("no_return", "An answer does not get back to the caller."),
    Slip.SHALLOW_COPY: Mistake(
        "changes_board", "What looks like a copy of the board shares its rows with the original."
    ),
}
SEARCH_CAUSES = {
    Slip.STARTS_NEAR_ZERO: Mistake("starts_at_zero", "A start value shuts out real scores."),
    Slip.STARTS_AT_WRONG_END: Mistake("start_never_beaten", "A start value shuts out real scores."),
    Slip.CUT: Mistake("unsound_pruning", "With its cuts switched off, it is always right."),
}


def symptom(seen: Evidence) -> Mistake:
    """What the trials alone show. It says nothing about the code that they do not prove."""
    exercise, first, last = seen.examiner.exercise, seen.failures[0], seen.failures[-1]
    if last.was_stopped and (first is last or not exercise.searches):
        return _fault(last)
    if changed := next((t for t in seen.failures if t.flaw is CHANGED), None):
        return _changes_board(changed)
    own = first.problem.mistake if first.problem else None
    if last.used_up_the_time:  # a pattern might not hold in the other cases
        return _fault(first) if first.fault else own or Mistake(None)
    if exercise.returns and seen.always(lambda t: t.value is None):
        printed = {trial.printed for trial in seen.trials}
        if len(printed) > 1 and _ends_without_a_value(seen, first):
            advice = "It prints, but never returns. Only `return` hands a value to the caller."
            return Mistake("prints_not_returns", advice, first)
    crashed = next((trial for trial in seen.failures if trial.fault), None)
    # A crash on a larger problem is often only the echo of a wrong answer on a smaller one.
    asks_exercise = not crashed or exercise.searches or not board_in(first.args)
    found = None
    if asks_exercise:
        found = seen.first_of([*exercise.judge.advice, *exercise.wrong]) or own
    if found and not found.is_vague:
        return found
    # Where None is sometimes the right answer, a wrong None is no sign of a missing return.
    none_is_wrong = not any(trial.value is None and not trial.problem for trial in seen.trials)
    if exercise.returns and none_is_wrong and _ends_without_a_value(seen, first):
        advice = "This call ends without a `return` that gives a value, and so Python gives `None`."
        if found and not found.name:
            advice = f"{found.advice} {advice}"
        return Mistake("no_return", advice, first, is_vague=True)
    return found or (_fault(crashed) if crashed else Mistake(None))


def with_cause(found: Mistake, cause: Mistake | None) -> Mistake:
    """A confirmed cause is added to the symptom, and lends its name if that one says little."""
    if cause is None or not (found.is_vague or found.name in (None, cause.name)):
        return found
    if found.name == cause.name == "no_return":
        return found
    return found._replace(
        name=cause.name or found.name, advice=f"{found.advice.strip()} {cause.advice}"
    )


def blank_of_a_hint(function: Function) -> str | None:
    """IPython gives `___` a value, so Python itself does not object."""
    for each in with_helpers(function):
        if "___" in names_in(each, "LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "STORE"):
            return f"`{each.__name__}` still holds a `___`. In a hint, that is a gap to fill in."
    return None


def _fault(trial: Trial) -> Mistake:
    assert trial.fault is not None
    return Mistake(trial.fault.kind.value, trial.fault.advice, trial)


def _changes_board(trial: Trial) -> Mistake:
    if not (board_in(trial.args[:1]) and has_changed(trial.left[0], trial.args[0])):
        return Mistake(None, trial=trial)
    advice = "The board is the caller's, so it has to be the same after the call as before it."
    if "''" in repr(trial.left[0]):
        advice = 'It leaves `""` on the board. An empty square is `" "`, with one space.'
    return Mistake("changes_board", advice, trial)


def _ends_without_a_value(seen: Evidence, trial: Trial) -> bool:
    examiner = seen.examiner
    gave_none = trial.value is None and not trial.fault
    return gave_none and ends_without_a_value(examiner.guard, lambda: examiner.attempt(trial.case))
