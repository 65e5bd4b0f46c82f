"""From a function and an exercise to a report: run the trials, and then the experiments."""

import contextlib
import gc
import random
from collections.abc import Iterator
from dataclasses import replace

from tttlib.checker import boards, broken_helpers, kept_state, outer_board, symptoms
from tttlib.checker.all_cases import first_failure, seconds_for, try_all_cases
from tttlib.checker.borrowing import Answers
from tttlib.checker.calls import call_text, code_to_try
from tttlib.checker.course import account_of
from tttlib.checker.edit import Slip
from tttlib.checker.examiner import Evidence, Examiner
from tttlib.checker.exercise import Exercise, FaultyCheck
from tttlib.checker.line_search import Repair, search_lines
from tttlib.checker.sieve import Episode, episodes_for
from tttlib.checker.trial import Mistake, Trial
from tttlib.checker.verdict import Status, Verdict
from tttlib.drawing.markup import first_lines
from tttlib.drawing.progress import Progress
from tttlib.learner_code.clock import WorkClock
from tttlib.learner_code.faults import NOT_WRITTEN, FaultKind
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, accepts, is_stub, name_of
from tttlib.learner_code.source import outdated
from tttlib.learner_code.state import Snapshot, private_copy

# For one call in an experiment after a hang: most of those hang too.
SECONDS_AFTER_A_HANG, FEW_WRITES = 0.5, 200
STILL_LOOKING = "Looking for the cause..."
RETRIES = 200  # enough for a one-in-nine guess to come up
STOPPED_ANYWHERE = (FaultKind.ENDLESS_LOOP, FaultKind.PRINT_FLOOD, FaultKind.OUT_OF_TIME)


def examine(
    function: Function, exercise: Exercise, explains: bool = True, may_be_ours: bool = False
) -> Verdict:
    """Without `explains`, a failure is only found, which takes far less time."""
    name = name_of(function, default=exercise.name)
    if stale := outdated(function):
        fact = (
            f"The last run of the cell with `def {stale}` failed, so Python still has the earlier "
            "code. Mend the error that shows under that cell, and run it again."
        )
        return Verdict(Status.FAILED, fact, mistake="cell_failed")
    if is_stub(function):
        return not_attempted(name)
    if not accepts(function, len(exercise.parameters)):
        return _wrong_parameters(name, exercise)
    try:
        return _tried(function, exercise, explains, may_be_ours)
    except Exception as error:  # none of the learner's gets past the guard
        return faulty_check(exercise, error)


def faulty_check(exercise: Exercise, error: Exception) -> Verdict:
    fact = f"The check of `{exercise.name}` has a fault of its own. Show this to its author."
    cause = str(error) if isinstance(error, FaultyCheck) else account_of(error)
    return Verdict(Status.UNCHECKED, fact, [cause])


def _tried(function: Function, exercise: Exercise, explains: bool, may_be_ours: bool) -> Verdict:
    name = name_of(function, default=exercise.name)
    with examining(function, exercise) as (examiner, variables), _Preview() as preview:

        def show_the_first(trial: Trial) -> None:
            if explains and not preview.is_shown:
                preview.show(_failure(name, exercise, Mistake(None, trial=trial)))

        answers = Answers(exercise, examiner.guard)
        with answers.watched():
            trials = try_all_cases(examiner, None if explains else 1, show_the_first)
        examination = _Examination(name, Evidence(examiner, trials), variables, preview)
        verdict = examination.verdict(explains)
        variables.restore()
        with answers.watched():
            if verdict.earns_points and not may_be_ours and answers.do_the_work_of(examiner):
                fact = f"`{name}` hands its work to an answer that exists already. Write your own."
                return Verdict(Status.NOT_ATTEMPTED, fact, mistake="borrowed")
        return verdict


class _Preview(Progress):
    """What is known so far. The learner can read it while the experiments run."""

    is_shown = False

    def __init__(self) -> None:
        super().__init__("")

    def show(self, verdict: Verdict) -> None:
        self.is_shown = True
        self.draw(replace(verdict, details=[*verdict.details, STILL_LOOKING])._repr_html_())


@contextlib.contextmanager
def examining(function: Function, exercise: Exercise) -> Iterator[tuple[Examiner, Snapshot]]:
    """The variables that the function changes inside this block are put back after it."""
    with contextlib.ExitStack() as stack:
        if gc.isenabled():  # trials pile up and form no cycles, so collecting would only cost time
            gc.disable()
            stack.callback(_collect_garbage_again)
        _ = exercise.all_cases  # they are worked out by the real clock
        guard = stack.enter_context(Guard(seed=0))
        clock = WorkClock(guard, function)
        variables = Snapshot(function)
        variables.restore()  # a functools.cache may hold the answers of earlier code
        stack.callback(variables.restore)
        yield Examiner(guard, clock, exercise, function, seconds_for(exercise)), variables


def _collect_garbage_again() -> None:
    gc.freeze()  # these two make the cases old, without a look at each
    gc.unfreeze()
    gc.enable()


def not_attempted(name: str) -> Verdict:
    task = f"Write the body of `{name}`, run its cell, and then run this check again."
    return Verdict(Status.NOT_ATTEMPTED, task)


def _wrong_parameters(name: str, exercise: Exercise) -> Verdict:
    fact = f"`{name}` has to be called as `{name}({', '.join(exercise.parameters)})`."
    advice = "It has the wrong number of parameters. Any further one needs a default value."
    return Verdict(Status.FAILED, fact, [advice], "wrong_parameters", advice)


class _Examination:
    def __init__(self, name: str, seen: Evidence, variables: Snapshot, preview: _Preview) -> None:
        examiner, self.preview = seen.examiner, preview
        self.name, self.exercise, self.seen = name, examiner.exercise, seen
        self.keeps_state, self.changed_names = variables.has_changed(), variables.changed_names()
        caches = [each for each in variables.changed_containers() if isinstance(each, dict | set)]
        variables.restore()
        self.had_full_caches = any(caches)
        # Experiments copy this copy. Its caches are empty, whatever the learner's own runs left.
        emptied = {id(each): each.copy() for each in caches}
        for each in emptied.values():
            each.clear()
        self.pristine = replace(examiner, function=private_copy(examiner.function, instead=emptied))
        if (fault := seen.trials[-1].fault) and fault.kind in STOPPED_ANYWHERE:
            self.pristine = replace(self.pristine, seconds=SECONDS_AFTER_A_HANG, writes=FEW_WRITES)

    def verdict(self, explains: bool) -> Verdict:
        if self.seen.failures and not self._is_right_with_empty_caches():
            return self._explain() if explains else Verdict(Status.FAILED, "")
        found = self.pristine.afterwards()
        if isinstance(found, Mistake):
            episodes = episodes_for(self.exercise, [])
            return (
                self._with_line(found, episodes)
                if explains
                else _failure(self.name, self.exercise, found)
            )
        remarks = [found] if found else []
        trials = self.seen.trials
        if any(trial.value is None and trial.expected is False for trial in trials):
            remarks.append(
                "It returns `None` where `False` is meant. That passes; `False` is clearer."
            )
        if self.seen.failures:
            remarks = [f"{self._changed} holds wrong answers of earlier code. Empty it now."]
        if self.exercise.returns and any(trial.printed for trial in trials):
            remarks.append("It also prints. That was hidden here, because it ran so many times.")
        fact = f"`{self.name}` is right on {self.exercise.what_was_tried}."
        return Verdict(Status.PASSED, fact, [f"Remark: {remark}" for remark in remarks])

    @property
    def _changed(self) -> str:
        return " and ".join(f"`{name}`" for name in self.changed_names) or "Its cache"

    def _is_right_with_empty_caches(self) -> bool:
        fresh = replace(self.pristine, function=private_copy(self.pristine.function))
        return self.had_full_caches and not first_failure(fresh)

    def _explain(self) -> Verdict:
        first = self.seen.failures[0]
        episodes = episodes_for(self.exercise, self.seen.failures)
        earlier = None
        if self.keeps_state:
            earlier = kept_state.calls_that_spoil(self.pristine, self.seen.trials, first)
        failing = [*(earlier or ()), first.case]

        blame = broken_helpers.blame(self.pristine, failing, examine)
        if first.fault == NOT_WRITTEN and not blame:
            return not_attempted(self.name)
        if blame:
            mistake = blame.mistake(self.name)._replace(trial=first, earlier=earlier or ())
            verdict = _failure(self.name, self.exercise, mistake)
            return replace(verdict, cause=blame.verdict, line=blame.verdict.line, printed="")
        if unfilled := symptoms.blank_of_a_hint(self.pristine.function):
            return Verdict(Status.FAILED, unfilled, mistake="blank_left")
        if outer := outer_board.mistake(self.pristine, self.seen.failures):
            return self._with_line(outer, episodes)
        if earlier is None:
            return self._with_line(self._symptom(), episodes)

        mistake = kept_state.mistake(first, earlier, self._changed if self.changed_names else "")
        episodes.insert(0, Episode(failing, is_known_to_fail=True))
        return self._with_line(self._explained(mistake) if earlier else mistake, episodes)

    def _explained(self, mistake: Mistake) -> Mistake:
        explain = self.exercise.judge.explain
        return explain(self.seen, mistake) if explain else mistake

    def _symptom(self) -> Mistake:
        mistake = symptoms.symptom(self.seen)
        if not mistake.trial:
            mistake = self._explained(mistake)
        shown = mistake.trial or self.seen.failures[0]
        luck = " It is sometimes right here, by luck." if self._is_right_by_luck(shown) else ""
        return mistake._replace(trial=shown, advice=mistake.advice + luck)

    def _is_right_by_luck(self, trial: Trial) -> bool:
        if self.exercise.searches or self.exercise.judge.attempt or trial.was_stopped:
            return False
        chance = random.getstate()
        for _ in range(RETRIES):
            retry = self.seen.examiner.attempt(trial.case)
            if random.getstate() == chance or retry.was_stopped:
                return False
            if not retry.problem:
                return True
        return False

    def _with_line(self, mistake: Mistake, episodes: list[Episode]) -> Verdict:
        if not self.exercise.judge.steps:
            return _failure(self.name, self.exercise, mistake)
        innocent = broken_helpers.innocent_helpers(self.pristine, self.seen.failures[:1])
        self.preview.show(_failure(self.name, self.exercise, mistake))
        repair, slip = search_lines(self.pristine, episodes, innocent)
        causes = dict(symptoms.CAUSES)
        if self.exercise.judge.seeks_the_best:
            causes |= symptoms.SEARCH_CAUSES
        if all(trial.value is not None for trial in self.seen.failures):
            del causes[Slip.NOT_RETURNED]  # a new `return` can also go round a wrong one
        mistake = symptoms.with_cause(mistake, causes.get(slip) if slip else None)
        return _failure(self.name, self.exercise, mistake, repair)


def _failure(
    name: str, exercise: Exercise, mistake: Mistake, repair: Repair | None = None
) -> Verdict:
    trial = mistake.trial
    assert trial is not None
    case, advice = trial.case, mistake.advice.strip()
    code = code_to_try(exercise, name, case, case.changed_in(trial.left))
    if mistake.earlier or trial.fault:
        code = "\n".join(code_to_try(exercise, name, each) for each in [*mistake.earlier, case])
    fault, line = trial.fault, repair.lines[0].text if repair else None
    if fault and fault.kind in STOPPED_ANYWHERE:
        code = ""  # in a cell, nothing would stop it
    elif fault and fault.line and not line:
        line = fault.line.text or None
    details = [fault.where if fault else "", advice, repair.pointer(name) if repair else ""]
    return Verdict(
        Status.FAILED,
        f"`{call_text(exercise, name, case)}` {trial.complaint()}",
        [sentence for sentence in details if sentence],
        mistake=mistake.name,
        advice=advice if mistake.name else "",
        line=line,
        position=boards.position_of(trial, mistake),
        illustration=boards.before_and_after(trial) or mistake.drawing,
        printed=first_lines(trial.printed),
        code=code,
    )
