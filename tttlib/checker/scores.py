"""Lesson 6: recursion, and minimax's scores."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from tttlib.checker import truth
from tttlib.checker.exercise import (
    EVERY_POSITION,
    Case,
    Evidence,
    Exercise,
    Mistake,
    Trial,
    as_number,
    judge_number,
)
from tttlib.checker.winners import DRAW_BEFORE_WIN, early_return, lines_never_seen, missing_lines
from tttlib.picture import show
from tttlib.recording import record_calls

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


def _mark(maximizing: bool) -> str:
    return "O" if maximizing else "X"


def late_first() -> list[tuple[str, str]]:
    """Finished positions, then the rest from late to early: a child comes before its parent."""
    finished = [turn for turn in truth.turns() if truth.result(turn[0])]
    unfinished = [turn for turn in truth.turns() if not truth.result(turn[0])]
    return finished + sorted(unfinished, key=lambda turn: turn[0].count(" "))


def score_case(position: str, depth: int, mark: str) -> Case:
    return Case(position, (depth, mark == "O"), truth.score(position, mark, depth))


def score_cases() -> Iterator[Case]:
    for position, mark in late_first():
        yield score_case(position, 0, mark)
        # The depth at which a search from the empty board meets it, so a shortcut can share both.
        if marks := 9 - position.count(" "):
            yield score_case(position, marks, mark)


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
        if ending := truth.result(position):
            return {"O": 10 - depth, "X": depth - 10, "draw": 0}[ending]
        if depth >= horizon:
            return 0
        flawed = _mark(maximizing) in sides
        moves = truth.moves(position, _mark(maximizing == (own_mark or not flawed)))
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
    scores = [(as_number(t.value), t.case.expected, t.case.args[0]) for t in wrong]
    if all(expected == 0 for _, expected, _ in scores):
        # `max([])` raises a ValueError. Any other crash is a fault of its own.
        if any(trial.fault and "ValueError" not in trial.fault.what for trial in wrong):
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
    if all(" " not in t.case.position and t.value == 0 for t in wrong) and len(wrong) > 200:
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
    finished = [trial for trial in seen.trials if truth.result(trial.case.position)]
    missed = lines_never_seen(Evidence(seen.function, seen.call, finished), _winning_lines)
    # A search that plays on can reach the right score by luck, so look at the failures too.
    missed = missed or {lines[0] for t in wrong if len(lines := _winning_lines(t)) == 1}
    if len({truth.result(t.case.position) for t in wrong}) == 1 and len(missed) > 5:
        return Mistake("one_mark_only", "It notices the wins of one side only. Test for both.")
    return missing_lines(missed) if 0 < len(missed) < 6 and len(wrong) > 200 else None


def _winning_lines(trial: Trial) -> list[tuple[int, int, int]]:
    return truth.lines_of(trial.case.position, truth.result(trial.case.position) or "")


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


def diagnose_scores(seen: Evidence) -> Mistake | None:
    if endings := [trial for trial in seen.failures if truth.result(trial.case.position)]:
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
        if all(as_number(t.value) == search(t.case.position, *t.case.args[:2]) for t in sample):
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


def _is_a_square(trial: Trial) -> bool:
    numbered = as_number(trial.value)
    square = divmod(numbered, 3) if numbered is not None else trial.move
    return square in truth.moves(trial.case.position, "O")


def _prunes(seen: Evidence, case: Case) -> bool:
    """True if its calls hand on bounds, and leave some moves untried."""
    root = record_calls(seen.function, [case.board(), *case.args], limit=20_000)
    calls = list(root.walk())
    open_calls = [c for c in calls if c.children and c.board]
    return any(c.window for c in calls[1:]) and any(
        len(c.children) < sum(row.count(" ") for row in c.board or []) for c in open_calls
    )


def explain_score(seen: Evidence, mistake: Mistake) -> Mistake:
    """Go down to the deepest wrong position, and show the scores of its children."""
    trial = mistake.trial or seen.failures[0]
    while not trial.fault and not truth.result(trial.case.position):
        depth, maximizing = trial.case.args[:2]
        moves = truth.moves(trial.case.position, _mark(maximizing)).values()
        children = [score_case(child, depth + 1, _mark(not maximizing)) for child in moves]
        if len(trial.case.args) > 2:  # alpha-beta's children are asked with the window wide open
            children = [child._replace(args=(*child.args, -100, 100)) for child in children]
        answers = map(seen.call, children)
        if wrong := next((answer for answer in answers if answer.problem), None):
            trial = wrong
            continue
        picture = show(
            *[child.board() for child in children],
            coordinates=False,
            captions=[f"scores {child.expected}" for child in children],
        )
        choice = "O should take the highest" if maximizing else "X should take the lowest"
        scores = ", ".join(str(child.expected) for child in children)
        detail = f"Its scores for the children, shown below, are right ({scores}). {choice}."
        return mistake._replace(trial=trial, advice=f"{detail} {mistake.advice}", picture=picture)
    return mistake._replace(trial=trial)


def _diagnose_count(seen: Evidence) -> Mistake | None:
    def count(position: str, mark: str, turns: dict[str, str]) -> int:
        children = [] if truth.result(position) else truth.moves(position, mark).values()
        return sum(count(child, turns[mark], turns) for child in children) or 1

    if seen.always(lambda t: as_number(t.value) == math.factorial(t.case.position.count(" "))):
        return Mistake("plays_on", "It plays on after somebody has won. A win ends a game too.")
    if truth.result(seen.failures[0].case.position):
        return Mistake("base_case", "A finished game, won or drawn, counts as exactly one game.")
    if mistake := _step_returns_nothing(seen):
        return mistake
    if seen.always(lambda t: as_number(t.value) == 1):
        return Mistake(
            "early_return",
            "Only one move is ever counted. Add up the counts of all the moves, and return the "
            "total after the loop.",
        )
    same = {"X": "X", "O": "O"}
    if all(t.value == count(t.case.position, t.case.args[0], same) for t in seen.failures[:300]):
        return TURN_NOT_SWITCHED
    return None


def _explain_count(seen: Evidence, mistake: Mistake) -> Mistake:
    case = seen.failures[0].case
    if truth.result(case.position):
        return mistake
    children = truth.moves(case.position, case.args[0]).values()
    counts = [truth.games(child, truth.RIVAL[case.args[0]]) for child in children]
    boards = [Case(child).board() for child in children]
    picture = show(*boards, coordinates=False, captions=[f"games: {count}" for count in counts])
    advice = f"That is the sum for its children, shown below. {mistake.advice}"
    return mistake._replace(advice=advice, picture=picture)


def _diagnose_orders(seen: Evidence) -> Mistake | None:
    first = seen.failures[0]
    if first.case.args == (1,):
        return None if first.fault else Mistake("base_case", "One square has exactly one order.")
    if first.value is None and not first.fault:
        return Mistake("no_return", "The base case is right. The step needs a `return` too.", first)
    (n,) = first.case.args
    hint = (
        f"It is right that {n - 1} gives {math.factorial(n - 1)}. What do you have to do with that?"
    )
    return None if first.fault else Mistake(None, hint, first)


MINIMAX = Exercise(
    "minimax",
    "board, depth, is_maximizing",
    f"{EVERY_POSITION}, at depth 0 and at a later depth",
    score_cases,
    judge_number,
    diagnose_scores,
    explain=explain_score,
    searches=True,
)
EXERCISES = [
    Exercise(
        "count_orders",
        "squares",
        "every number of squares from 1 to 9",
        lambda: [Case("", (n,), math.factorial(n)) for n in range(1, 10)],
        judge_number,
        _diagnose_orders,
    ),
    Exercise(
        "count_games",
        "board, player",
        EVERY_POSITION,
        lambda: [Case(p, (mark,), truth.games(p, mark)) for p, mark in late_first()],
        judge_number,
        _diagnose_count,
        explain=_explain_count,
        searches=True,
    ),
    MINIMAX,
]
