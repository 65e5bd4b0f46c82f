"""From a function and an exercise to a report: run the trials, and then the experiments."""

import contextlib
import gc
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tttlib.checker import broken_helpers, kept_state, outer_board, symptoms
from tttlib.checker.all_cases import first_failure, seconds_for, try_all_cases
from tttlib.checker.borrowing import Answers
from tttlib.checker.edit import Slip
from tttlib.checker.exercise import Evidence, Examiner, Exercise
from tttlib.checker.line_search import Repair, search_lines
from tttlib.checker.sieve import Episode, episodes_for
from tttlib.checker.trial import Case, Mistake, Trial
from tttlib.checker.verdict import Status, Verdict
from tttlib.drawing.boards import Drawing
from tttlib.drawing.markup import first_lines
from tttlib.drawing.progress import Progress
from tttlib.game.rules import is_board
from tttlib.learner_code.clock import WorkClock
from tttlib.learner_code.faults import NOT_WRITTEN, FaultKind
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, accepts, is_stub, name_of
from tttlib.learner_code.source import outdated
from tttlib.learner_code.state import Snapshot, private_copy

SECONDS_AFTER_A_HANG = 0.5  # for one call in an experiment: most of them hang too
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
    with examining(function, exercise) as (examiner, variables):
        answers = Answers(exercise, examiner.guard)
        with answers.watched():
            trials = try_all_cases(examiner, None if explains else 1)
        verdict = _Examination(name, Evidence(examiner, trials), variables).verdict(explains)
        variables.restore()
        with answers.watched():
            if verdict.earns_points and not may_be_ours and answers.do_the_work_of(examiner):
                fact = f"`{name}` hands its work to an answer that exists already. Write your own."
                return Verdict(Status.NOT_ATTEMPTED, fact, mistake="borrowed")
        return verdict


@contextlib.contextmanager
def examining(function: Function, exercise: Exercise) -> Iterator[tuple[Examiner, Snapshot]]:
    """The variables that the function changes inside this block are put back after it."""
    with contextlib.ExitStack() as stack:
        if gc.isenabled():  # trials pile up and form no cycles, so collecting would only cost time
            gc.disable()
            stack.callback(gc.enable)
        guard = stack.enter_context(Guard(seed=0))
        clock = WorkClock(guard, function)
        stack.enter_context(exercise.setting())
        variables = Snapshot(function)
        variables.restore()  # a functools.cache may hold the answers of earlier code
        stack.callback(variables.restore)
        yield Examiner(guard, clock, exercise, function, seconds_for(exercise)), variables


def not_attempted(name: str) -> Verdict:
    task = f"Write the body of `{name}`, run its cell, and then run this check again."
    return Verdict(Status.NOT_ATTEMPTED, task)


def _wrong_parameters(name: str, exercise: Exercise) -> Verdict:
    fact = f"`{name}` has to be called as `{name}({', '.join(exercise.parameters)})`."
    advice = "It has the wrong number of parameters. Any further one needs a default value."
    return Verdict(Status.FAILED, fact, [advice], "wrong_parameters", advice)


class _Examination:
    def __init__(self, name: str, seen: Evidence, variables: Snapshot) -> None:
        examiner = seen.examiner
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
            self.pristine = replace(self.pristine, seconds=SECONDS_AFTER_A_HANG)

    def verdict(self, explains: bool) -> Verdict:
        if self.seen.failures and not self._is_right_with_empty_caches():
            return self._explain() if explains else Verdict(Status.FAILED, "")
        if mistake := self.exercise.judge_method(self.pristine):
            episodes = episodes_for(self.exercise, [])
            return self._with_line(mistake, episodes) if explains else self._failure(mistake)
        remarks = self.exercise.remarks(self.seen)
        if self.seen.failures:
            remarks = [f"{self._changed} holds wrong answers of earlier code. Empty it now."]
        if self.exercise.returns and any(trial.printed for trial in self.seen.trials):
            remarks.append("It also prints. That was hidden here, because it ran so many times.")
        details = [f"Remark: {remark}" for remark in remarks]
        return Verdict(Status.PASSED, self.exercise.success_text(self.name), details)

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
            verdict = self._failure(blame.mistake(self.name)._replace(trial=first), earlier or ())
            return replace(verdict, cause=blame.verdict, line=blame.verdict.line, printed="")
        if unfilled := symptoms.blank_of_a_hint(self.pristine.function):
            return Verdict(Status.FAILED, unfilled, mistake="blank_left")
        if outer := outer_board.mistake(self.pristine, self.seen.failures):
            return self._with_line(outer, episodes)
        if earlier is None:
            return self._with_line(self._symptom(), episodes)

        general = kept_state.mistake(earlier, self._changed if self.changed_names else "")
        mistake = self.exercise.diagnose_state(earlier, first.case) or general
        episodes.insert(0, Episode(failing, is_known_to_fail=True))
        return self._with_line(mistake._replace(trial=first), episodes, earlier)

    def _symptom(self) -> Mistake:
        mistake = symptoms.symptom(self.seen)
        if not mistake.trial:
            mistake = self.exercise.illustrate(self.seen, mistake)
        shown = mistake.trial or self.seen.failures[0]
        luck = " It is sometimes right here, by luck." if self._is_right_by_luck(shown) else ""
        return mistake._replace(trial=shown, advice=mistake.advice + luck)

    def _is_right_by_luck(self, trial: Trial) -> bool:
        exercise = self.exercise
        if exercise.searches or exercise.samples_chance or exercise.is_timed or trial.was_stopped:
            return False
        chance = random.getstate()
        for _ in range(RETRIES):
            retry = self.seen.examiner.attempt(trial.case)
            if random.getstate() == chance or retry.was_stopped:
                return False
            if not retry.problem:
                return True
        return False

    def _with_line(
        self, mistake: Mistake, episodes: list[Episode], earlier: Sequence[Case] = ()
    ) -> Verdict:
        if self.exercise.is_timed:
            return self._failure(mistake, earlier)
        innocent = broken_helpers.innocent_helpers(self.pristine, self.seen.failures[:1])
        # If the search takes long, the learner can read the counterexample meanwhile.
        with Progress("Looking for the line", repr(self._failure(mistake, earlier))) as progress:
            repair, slip = search_lines(self.pristine, episodes, innocent, progress)
        causes = symptoms.CAUSES | self.exercise.causes
        if all(trial.value is not None for trial in self.seen.failures):
            del causes[Slip.NOT_RETURNED]  # a new `return` can also go round a wrong one
        mistake = symptoms.with_cause(mistake, causes.get(slip) if slip else None)
        return self._failure(mistake, earlier, repair)

    def _failure(
        self, mistake: Mistake, earlier: Sequence[Case] = (), repair: Repair | None = None
    ) -> Verdict:
        """`earlier` are the calls that have to come first for the failure to show."""
        name, exercise, trial = self.name, self.exercise, mistake.trial
        assert trial is not None
        case, advice = trial.case, mistake.advice.strip()
        code = "\n".join(exercise.code_to_try(name, each) for each in [*earlier, case])
        position, illustration = None, mistake.drawing
        if case.position:
            marked = mistake.marked or exercise.squares_to_mark(case)
            k = getattr(case.args, "k", None)
            position = Drawing([case.board()], marked=[marked], coordinates=True, k=k)
        if is_board(trial.changed_board) and not trial.fault:
            boards = [case.board(), trial.changed_board]
            illustration = Drawing(boards, ["before the call", "after it"])
            if exercise.keeps_the_board and not (earlier or exercise.is_scripted):
                code = exercise.code_to_try(name, case, shown="board")
        fault, line = trial.fault, repair.lines[0].text if repair else None
        if fault and fault.kind in STOPPED_ANYWHERE:
            code = ""  # in a cell, nothing would stop it
        elif fault and fault.line and not line:
            line = fault.line.text or None
        details = [fault.where if fault else "", advice, repair.pointer(name) if repair else ""]
        return Verdict(
            Status.FAILED,
            f"`{exercise.call_text(name, case)}` {trial.complaint()}",
            [sentence for sentence in details if sentence],
            mistake=mistake.name,
            advice=advice if mistake.name else "",
            line=line,
            position=position,
            illustration=illustration,
            printed=first_lines(trial.printed),
            code=code,
        )
