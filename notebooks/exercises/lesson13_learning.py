"""Lesson 13: explore or exploit, one update of the table of values, and the training loop."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from tttlib import Board, Move
from tttlib.judging import (
    Case,
    Examiner,
    Judge,
    Like,
    Mistake,
    Objection,
    Only,
    Problem,
    Trial,
    as_move,
    brief,
    exercise,
)

from . import oracle
from .judges import Function, is_close, scripted
from .oracle import EXCHANGE, START, board_of, position_in, quoted, text
from .oracle import written as key_of

Scores = dict[Move, float]
Values = dict[str, float]
DRAWS, DRAWS_WITHOUT_CHANCE = 10_000, 20
# By Hoeffding's inequality, chance alone takes one share further than sqrt(STRICTNESS / draws) from
# its probability at most 2 * exp(-2 * STRICTNESS) of the time. A check looks at 30 shares.
STRICTNESS = 10
FOUR_MOVES = {(0, 1): -0.5, (1, 0): 0.75, (1, 2): 0, (2, 1): 0.25}
MOST_GAMES = 3  # in one call of `train`
EXCHANGED = Mistake(None, "What it handed over would be right with the sides exchanged.")
PLAYS_ON = Mistake("plays_on", "It goes on when the games it was asked for are over.")


def _count_the_picks(examiner: Examiner, case: Case) -> Trial:
    picks = Counter[Move]()
    for _ in range(int((DRAWS if case.args.explore else DRAWS_WITHOUT_CHANCE) * examiner.effort)):
        if (trial := examiner.call(case)).problem:
            return trial
        picks[tuple(trial.value)] += 1
    trial = Trial(case, picks, trial.printed)
    if move := _strays(picks, case.value):
        share = f"{picks[move] / picks.total():.0%} of {picks.total():,} calls"
        right = f"{case.value[move]:.0%} is right"
        trial.problem = Problem(f"returned `{move}` in {share}, where {right}.")
    return trial


def _fits(answer: Any, shares: Scores) -> bool:
    return not _strays(answer, shares) if isinstance(answer, Counter) else as_move(answer) in shares


def _no_key(trial: Trial) -> Problem:
    mistake = Mistake("wrong_type", "It has to return a key of `scores`.")
    flaw = "returned {value}, which is not one of the moves in `scores`."
    return Problem(flaw, None if trial.value is None else mistake)


def _drawing_by(program: Function) -> Function:
    return lambda scores, rate: random.choices([*scores], [*program(scores, rate).values()])[0]


def _strays(picks: Counter[Move], shares: Scores) -> Move | None:
    """A move that came up too often or too seldom. The likeliest is looked at first."""
    draws = picks.total()
    tolerance = 0 if 1 in shares.values() else math.sqrt(STRICTNESS / draws)
    likeliest_first = sorted(shares, key=shares.__getitem__, reverse=True)
    return next((m for m in likeliest_first if abs(picks[m] / draws - shares[m]) > tolerance), None)


def _choices() -> Iterator[tuple[Scores, float]]:
    """200 sets of values without exploring, and it explores as often as it should"""
    chance = random.Random(0)
    yield FOUR_MOVES, 0
    for number in range(199):
        moves = sorted(chance.sample(oracle.SQUARES, 1 + number // 25))
        yield {move: chance.randint(-4, 4) / 4 for move in moves}, 0
    yield from ((FOUR_MOVES, explore) for explore in (1, 0.5, 0.3, 0.1, 0.8))
    yield from ((dict.fromkeys(oracle.SQUARES[:count], 0.5), 1) for count in (1, 9))


@exercise(
    # Our programs give each move's probability.
    Judge(_fits, _no_key, as_answer=_drawing_by, attempt=_count_the_picks, seeks_the_best=True),
    cases=_choices,
    wrong=[
        Like(
            "always_explores", "It always picks at random.", lambda s, _: explore_or_exploit(s, 1)
        ),
        Like("never_explores", "It always takes the best.", lambda s, _: explore_or_exploit(s, 0)),
        Like(
            "inverted",
            "It has exploring and exploiting the wrong way round.",
            lambda scores, explore: explore_or_exploit(scores, 1 - explore),
        ),
        Like(
            "wrong_side",
            "When it exploits, it takes the lowest value.",
            lambda scores, explore: explore_or_exploit({m: -scores[m] for m in scores}, explore),
        ),
        Like(
            None,
            "Of equal highest values, it takes the last.",
            lambda scores, explore: explore_or_exploit(dict(reversed(scores.items())), explore),
        ),
    ],
)
def explore_or_exploit(scores: Scores, explore: float) -> Scores:
    best = max(scores, key=scores.__getitem__)
    share = explore / len(scores)
    return dict.fromkeys(scores, share) | {best: share + (1 - explore)}


def _next_keys(position: str) -> list[str]:
    children = [] if oracle.result(position) else oracle.moves(position, "O").values()
    return list(map(key_of, children))


def _replies(position: str, values: Values) -> list[float]:
    """As the other side sees them: it too thinks that it is O."""
    return [values.get(key, 0) for key in _next_keys(position.translate(EXCHANGE))]


def _target(position: str, values: Values) -> float:
    if ending := oracle.result(position):
        return 1 if ending == "O" else 0
    return 0 - max(_replies(position, values))  # a plain minus could give -0.0


def _after_moves_of_o() -> list[str]:
    """Every position that the table can hold. Finished games first."""
    return [at for at, mark in oracle.late_turns_first() if mark == "X" and at != START]


def _differing_keys(values: Values, right: Values) -> list[str]:
    """A missing key stands for 0."""
    return [key for key in right | values if not is_close(values.get(key, 0), right.get(key, 0))]


def _wrong_table(trial: Trial) -> Problem:
    position, before = position_in(trial), trial.args.values
    values, right = ((each.left or trial.args).values for each in (trial, trial.case))
    for key in _differing_keys(values, right):
        if key != key_of(position):
            flaw = "changed `values[{key!r}]`, but has to change only this position's value."
            mistake = Mistake(None, "That key is this board with the sides exchanged.")
            is_exchanged = key == key_of(position.translate(EXCHANGE))
            return Problem(flaw, mistake if is_exchanged else None, key=key)
    found = values.get(key := key_of(position), 0)
    return Problem(
        "left this position's value at {found}, but `{right:g}` is right. "
        "The old value is `{old:g}`, and the target is `{target:g}`.",
        found=brief(round(found, 9) if isinstance(found, float) else found),
        right=round(right.get(key, 0), 9) + 0,
        old=before.get(key, 0),
        target=_target(position, before),
    )


def _made_up_tables() -> Iterator[tuple[Board, Values, float]]:
    """all 5,477 positions in which O has just moved, with made-up tables"""
    chance = random.Random(0)
    for number, position in enumerate(_after_moves_of_o()):
        # A function that forgets to exchange the marks finds other numbers, and not only 0.
        keys = [key_of(position), *_next_keys(position.translate(EXCHANGE)), *_next_keys(position)]
        values = {key: chance.randint(-4, 4) / 5 for key in keys}
        step = (0.5, 0.25, 1)[number % 3]
        yield board_of(position), {key: values[key] for key in keys if values[key]}, step


def _step(aim: Callable[[str, Values], float], board: Board, values: Values, step: float) -> None:
    position = text(board)
    old, target = values.get(key_of(position), 0), _target if oracle.result(position) else aim
    values[key_of(position)] = old + step * (target(position, values) - old)


@exercise(
    Judge(lambda left, right: not _differing_keys(left.values, right.values), _wrong_table),
    cases=_made_up_tables,
    wrong=[
        Like(None, "It never changes `values`. The new value has to be stored.", lambda *_: None),
        Only(
            "draw_not_counted",
            "It is wrong only after a draw.",
            lambda t: oracle.result(position_in(t)) == "draw",
        ),
        Like(
            "wrong_side",
            "It takes the value of the best reply as its own. That is the other side's.",
            partial(_step, lambda position, values: max(_replies(position, values))),
        ),
        Like(
            "min_max_swapped",
            "It expects the other side's worst reply.",
            partial(_step, lambda position, values: -min(_replies(position, values))),
        ),
        Like(
            "wrong_side",
            "It looks at O's moves on this very board, as if O could move again.",
            partial(_step, lambda position, values: _target(position.translate(EXCHANGE), values)),
        ),
        Like(
            None,
            "It goes all the way to the target, whatever `step` is.",
            lambda board, values, _: update_value(board, values, 1),
        ),
        Like(
            None,
            "In a finished game it goes all the way to the target, whatever `step` is.",
            lambda b, values, step: update_value(b, values, 1 if oracle.result(text(b)) else step),
        ),
    ],
)
def update_value(board: Board, values: Values, step: float) -> None:
    _step(_target, board, values, step)


class Step(NamedTuple):
    """One move, by a side that sees itself as O."""

    name: str
    before: str
    move: Move
    after: str


@cache
def _distinct_values() -> Values:
    """So that the values of the moves show which board they were looked up for."""
    return {key_of(at): number / 10_000 for number, at in enumerate(_after_moves_of_o())}


def _move_values(position: str, values: Values) -> Scores:
    return {move: values.get(key_of(at), 0) for move, at in oracle.moves(position, "O").items()}


def _calls_due(steps: list[Step], is_backwards: bool) -> Iterator[tuple[str, Step]]:
    waiting = []
    for step in steps:
        yield "choose", step
        waiting.append(step)
        while waiting and (oracle.result(step.after) or not is_backwards):
            yield "update", waiting.pop()


def _missing(instead: str, name: str, step: Step) -> Objection:
    flaw = f"{instead}, but had not asked the `{name}` that it is given about {step.name}."
    if name == "update" and (ending := oracle.result(step.after)):
        mistake = "draw_not_counted" if ending == "draw" else None
        return Objection(flaw, Mistake(mistake, "A game's last move needs its update too."))
    return Objection(flaw)


def _practice(function: Function, games: int, steps: list[Step]) -> Problem | None:
    """A `choose` and an `update` lead the loop through given games, and object to its first slip.

    The lesson's challenge, `train_backwards`, is checked here too, with its own order of calls.
    """
    table, known = dict(_distinct_values()), dict(_distinct_values())
    due = _calls_due(steps, is_backwards=getattr(function, "__name__", "") == "train_backwards")

    def step_for(called: str) -> Step:
        name, step = next(due, ("", None))
        if step is None:
            raise Objection(f"called `{called}` after the last game's last update.", PLAYS_ON)
        if name != called:
            raise _missing(f"called `{called}`", name, step)
        return step

    def choose(scores: Any) -> Move:
        step = step_for("choose")
        if scores != _move_values(step.before, known):
            board = f"the board `{key_of(step.before)}`, for {step.name}"
            is_exchanged = scores == _move_values(step.before.translate(EXCHANGE), known)
            flaw = f"did not hand `choose` the latest `move_values` of {board}."
            raise Objection(flaw, EXCHANGED if is_exchanged else None)
        return step.move

    def update(board: Any, values: Any) -> None:
        step = step_for("update")
        key = key_of(step.after)
        if values is not table:
            raise Objection("did not hand `update` the table `values` itself, after the board.")
        if board != board_of(step.after):
            flaw = f"handed `update` {{found}} when `{key}` was due, for {step.name}."
            is_exchanged = board == board_of(step.after.translate(EXCHANGE))
            raise Objection(flaw, EXCHANGED if is_exchanged else None, found=quoted(board))
        table[key] = known[key] = known[key] + 1

    choose.__qualname__, update.__qualname__ = "choose", "update"  # for Python's own errors
    function(table, games, choose, update)
    for name, step in due:
        raise _missing("stopped", name, step)
    return None if table == known else Problem("changed `values` without the given `update`.")


def _practice_code(name: str, games: int, steps: list[Step]) -> str:
    return (
        f"moves = {[step.move for step in steps]}\n"
        "def choose(scores): return moves.pop(0)\n"
        'def update(board, values): print("update", key_of(board))\n'
        f"{name}({{}}, {games}, choose, update)"
    )


def _practices() -> Iterator[tuple[int, list[Step]]]:
    """958 games, one for each position in which a game can end"""
    games = [moves for position, moves in oracle.histories().items() if oracle.result(position)]
    count = 1
    while games:
        played, games, steps = games[:count], games[count:], []
        for game, moves in enumerate(played, 1):
            position = START
            for number, move in enumerate(moves, 1):
                after = oracle.moves(position, "O")[move]
                steps.append(Step(f"move {number} of game {game}", position, move, after))
                position = after.translate(EXCHANGE)
        yield len(played), steps
        count = count % MOST_GAMES + 1


@exercise(scripted(_practice, _practice_code), cases=_practices)
def train(values: Values, games: int, choose: Function, update: Function) -> None:
    for _ in range(games):
        position = START
        while not oracle.result(position):
            position = oracle.moves(position, "O")[choose(_move_values(position, values))]
            update(board_of(position), values)
            position = position.translate(EXCHANGE)
