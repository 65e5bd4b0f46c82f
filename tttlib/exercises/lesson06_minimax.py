"""Lesson 6, part 3: minimax's scores."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Case, Trial
from tttlib.drawing.boards import Drawing
from tttlib.exercises import oracle
from tttlib.exercises.lesson03_winner import (
    DRAW_BEFORE_WIN,
    early_return,
    lines_never_seen,
    missing_lines,
)
from tttlib.exercises.vocabulary import EVERY_POSITION, NumberExercise, as_number
from tttlib.learner_code.recording import record_calls

SWAPPED_SIDES = Mistake(
    "min_max_swapped",
    "A side picks the wrong end of the scores. O (`is_maximizing` is true) wants the highest, "
    "and X wants the lowest.",
)
TURN_NOT_SWITCHED = Mistake(
    "turn_not_switched",
    "It scores the game as if one side could move twice in a row. After a trial move it is the "
    "other side's turn: look at what you pass to the next call.",
)
WRONG_MARK = Mistake(
    "wrong_mark",
    'A trial move places the wrong mark. The maximizing side places `"O"`, the other `"X"`.',
)
STARTS_AT_ZERO = Mistake(
    "starts_at_zero",
    "The best score so far seems to start at 0, so a move that is no better than a draw never "
    "counts. Start with a value that every real score can beat.",
)
ZERO_SCORE_FALSY = Mistake(
    "zero_falsy",
    'A score of 0 is taken for "nothing yet". Python counts 0 as false, so `if not best:` and '
    "`best or ...` forget a draw. Test with `is None`.",
)
BEST_NOT_KEPT = Mistake(
    "last_only",
    "The last move tried always wins the comparison. Keep the best score so far, update it "
    "when you find a better one, and do not reset it inside the loop.",
)
CUT_OFF = Mistake(
    "cut_off",
    "It is right about what happens soon, and blind to what lies further ahead. Either the "
    "search stops at some depth, or a fixed rule stands in for it. Both are unsafe on this board.",
)
IGNORES_DEPTH = Mistake(
    "ignores_depth",
    "It knows who wins, but not how soon. A win for O scores `10 - depth` and one for X "
    "`depth - 10`, and each call passes `depth + 1` to the next.",
)
Choose = Callable[[Sequence[float], bool], float]


class Search(NamedTuple):
    depth: int
    is_maximizing: bool


class Minimax(NumberExercise):
    """Score 10 - depth for O's win, depth - 10 for X's, and 0 for a draw."""

    signature = "minimax(board, depth, is_maximizing)"
    scope = f"{EVERY_POSITION}, at depth 0 and at a later depth"
    searches = True

    def cases(self) -> Iterator[Case]:
        for position, mark in oracle.late_first():
            yield self.case(position, 0, mark)
            # The depth at which a search from the empty board meets it, so a shortcut can share both.
            if marks := 9 - position.count(" "):
                yield self.case(position, marks, mark)

    def case(self, position: str, depth: int, mark: str) -> Case:
        return Case(position, Search(depth, mark == "O"), oracle.score(position, mark, depth))

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if endings := [trial for trial in seen.failures if oracle.result(trial.position)]:
            return _diagnose_endings(seen, endings)
        if mistake := _step_returns_nothing(seen):
            return mistake
        if any(trial.fault for trial in seen.failures):
            return None
        if seen.all_failures(_is_a_square):
            return Mistake(
                "move_not_score",
                "It returns the square that it likes best. Its caller needs that square's score: "
                "choosing the move is the job of `best_move`.",
            )
        sample = seen.failures[:50] + seen.trials[:: 1 + len(seen.trials) // 1500]
        for mistake, search in _flawed_searches():
            if all(as_number(t.value) == search(t.position, *t.args[:2]) for t in sample):
                return mistake
        if all(abs(as_number(trial.value) or 0) > 10 for trial in seen.failures):
            return Mistake(
                "start_never_beaten",
                "It returns the value that the best score starts with. O has to start below every "
                "score and X above, and the variable has to be updated in the loop.",
            )
        case = seen.failures[0].case
        if case.position.count(" ") > 1 and _prunes(seen, case):
            return Mistake(
                "unsound_pruning",
                "It skips moves that matter. Either a cut comes too early, or the score of a search "
                "that was cut short is stored and used again as if it were exact. It is only a bound.",
            )
        return None

    def illustrate(self, seen: Evidence, mistake: Mistake) -> Mistake:
        """Go down to the deepest wrong position, and show the scores of its children."""
        trial = seen.failures[0]
        while not trial.fault and not oracle.result(trial.position):
            mark = _mark(trial.args.is_maximizing)
            children = [
                self.case(child, trial.args.depth + 1, oracle.RIVAL[mark])
                for child in oracle.moves(trial.position, mark).values()
            ]
            answers = map(seen.examiner.call, children)
            if wrong := next((answer for answer in answers if answer.problem), None):
                trial = wrong
                continue
            scores = [str(child.expected) for child in children]
            choice = "O should take the highest" if mark == "O" else "X should take the lowest"
            detail = f"Its scores for the children, shown below, are right ({', '.join(scores)})."
            boards, captions = (
                [child.board() for child in children],
                [f"scores {s}" for s in scores],
            )
            return mistake._replace(
                trial=trial,
                advice=f"{detail} {choice}. {mistake.advice}",
                drawing=Drawing(boards, captions),
            )
        return mistake._replace(trial=trial)


def _mark(maximizing: bool) -> str:
    return "O" if maximizing else "X"


def _best(scores: Sequence[float], maximizing: bool) -> float:
    return max(scores) if maximizing else min(scores)


def forgets_zero(scores: Sequence[float], maximizing: bool) -> int:
    """The index that `if not best or score > best` ends on."""
    kept = 0
    for i, score in enumerate(scores):
        if not scores[kept] or (score > scores[kept] if maximizing else score < scores[kept]):
            kept = i
    return kept


def _flawed_search(
    sides: str,
    choose: Choose = _best,
    flip: bool = True,
    own_mark: bool = True,
    step: int = 1,
    first_row: bool = False,
    horizon: int = 99,
) -> Callable[[str, int, bool], float]:
    """Minimax with one flaw, on the turns of `sides`. Learners often write a branch for each."""

    @cache
    def search(position: str, depth: int, maximizing: bool) -> float:
        if ending := oracle.result(position):
            return {"O": 10 - depth, "X": depth - 10, "draw": 0}[ending]
        if depth >= horizon:
            return 0
        flawed = _mark(maximizing) in sides
        moves = oracle.moves(position, _mark(maximizing == (own_mark or not flawed)))
        top = min(moves)[0]
        scores = [
            search(child, depth + (step if flawed else 1), maximizing != (flip or not flawed))
            for move, child in moves.items()
            if move[0] == top or not (first_row and flawed)
        ]
        return (choose if flawed else _best)(scores, maximizing)

    return search


def _flawed_searches() -> Iterator[tuple[Mistake, Callable[[str, int, bool], float]]]:
    for sides in ("XO", "O", "X"):
        yield STARTS_AT_ZERO, _flawed_search(sides, lambda s, high: _best([0, *s], high))
        yield SWAPPED_SIDES, _flawed_search(sides, lambda s, high: _best(s, not high))
        yield early_return("the first move"), _flawed_search(sides, lambda s, _: s[0])
        yield early_return("the first row"), _flawed_search(sides, first_row=True)
        yield BEST_NOT_KEPT, _flawed_search(sides, lambda s, _: s[-1])
        yield ZERO_SCORE_FALSY, _flawed_search(sides, lambda s, high: s[forgets_zero(s, high)])
        yield (
            ZERO_SCORE_FALSY,
            _flawed_search(sides, lambda s, h: _best([x for x in s if x] or [0], h)),
        )
        yield ZERO_SCORE_FALSY, _flawed_search(sides, lambda s, h: s[~forgets_zero(s[::-1], h)])
        yield TURN_NOT_SWITCHED, _flawed_search(sides, flip=False)
        yield WRONG_MARK, _flawed_search(sides, own_mark=False)
        yield IGNORES_DEPTH, _flawed_search(sides, step=0)
        yield IGNORES_DEPTH, _flawed_search(sides, step=-1)
    for horizon in range(1, 9):
        yield CUT_OFF, _flawed_search("", horizon=horizon)


def _diagnose_endings(seen: Evidence, wrong: list[Trial]) -> Mistake | None:
    """The finished games are scored wrongly, so nothing else can be right."""
    scores = [(as_number(t.value), t.expected, t.args.depth) for t in wrong]
    if all(expected == 0 for _, expected, _ in scores):
        # `max([])` raises a ValueError. Any other crash is a fault of its own.
        if any(trial.fault and trial.fault.error_type is not ValueError for trial in wrong):
            return None
        if all(value is None or abs(value) > 10 for value, _, _ in scores):
            return Mistake(
                "no_draw_case",
                "A full board without a winner has no moves to try, so it needs an answer of its "
                "own. And if a helper returns that 0, `if score:` takes it for nothing.",
            )
        return Mistake("wrong_score", "A draw scores 0, at any depth.")
    if any(trial.fault for trial in wrong):
        return None
    if any(value is None for value, _, _ in scores):
        return Mistake("wrong_type", "Every call has to return one number: the score.")
    numbers = [(value or 0, expected, depth) for value, expected, depth in scores]
    if all(" " not in t.position and t.value == 0 for t in wrong) and len(wrong) > 200:
        return DRAW_BEFORE_WIN
    if all(depth > 0 and value == 0 for value, _, depth in numbers):
        return CUT_OFF
    if all(value == -expected for value, expected, _ in numbers):
        return Mistake(
            "sign_flipped",
            "The size is right, but the sign is not. A win for O is positive and a win for X is "
            "negative, whoever is to move.",
        )
    if all(abs(value) == 10 + depth for value, _, depth in numbers):
        return Mistake(
            "depth_sign",
            "The later the win, the further its score is from 0, so the winner would put it off. "
            "Depth has to move a score towards 0, for both sides.",
        )
    if len(wrong) > 500 and all(value * expected > 0 for value, expected, _ in numbers):
        if len({abs(value) for value, _, _ in numbers}) == 1:
            return IGNORES_DEPTH
        return Mistake("wrong_score", "A win for O is `10 - depth`, and one for X is `depth - 10`.")
    finished = [trial for trial in seen.trials if oracle.result(trial.position)]
    missed = lines_never_seen(Evidence(seen.examiner, finished), _winning_lines)
    # A search that plays on can reach the right score by luck, so look at the failures too.
    missed = missed or {lines[0] for t in wrong if len(lines := _winning_lines(t)) == 1}
    if len({oracle.result(t.position) for t in wrong}) == 1 and len(missed) > 5:
        return Mistake("one_mark_only", "It notices the wins of one side only. Test for both.")
    return missing_lines(missed) if 0 < len(missed) < 6 and len(wrong) > 200 else None


def _winning_lines(trial: Trial) -> list[tuple[int, int, int]]:
    return oracle.lines_of(trial.position, oracle.result(trial.position) or "")


def _step_returns_nothing(seen: Evidence) -> Mistake | None:
    first = seen.failures[0]
    if first.value is None and not first.fault and first.changed_board is None:
        return Mistake(
            "no_return",
            "Your base cases are right on every finished game. This game is not finished, so the "
            "step has to answer: write it, and end it with a `return`.",
            first,
        )
    return None


def _is_a_square(trial: Trial) -> bool:
    numbered = as_number(trial.value)
    square = divmod(numbered, 3) if numbered is not None else trial.move
    return square in oracle.moves(trial.position, "O")


def _prunes(seen: Evidence, case: Case) -> bool:
    """True if its calls hand on bounds, and leave some moves untried."""
    root = record_calls(seen.examiner.function, [case.board(), *case.args], limit=20_000)
    calls = list(root.walk())
    open_calls = [c for c in calls if c.children and c.board]
    return any(c.window for c in calls[1:]) and any(
        len(c.children) < sum(row.count(" ") for row in c.board or []) for c in open_calls
    )


EXERCISES = [Minimax()]
