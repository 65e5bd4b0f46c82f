"""Lesson 15: a small network. The right slopes come from nudging each weight.

NumPy is imported late, because the website fetches it only for this lesson.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from tttlib import Board
from tttlib.judging import Case, Examiner, Judge, Like, Mistake, Problem, Trial, as_number, exercise

from .judges import NUMBER, Function
from .oracle import every_position, text

Net = dict[str, Any]
WRONG_PLACE = "gives {mine} for `{place}` here, but {right} is right."
NUDGE, TOLERANCE = 1e-6, 1e-6
SMALL: Net = {"first": [[1, -1], [0.5, 2], [-1, 0.5]], "second": [0.5, -1]}
SIZES = [(2, 2, 1), (2, 2, 2), (3, 2, 4), (3, 3, 3), (2, 4, 3), (5, 4, 6)]  # inputs, units, rows


class Array(list[Any]):
    """Becomes a NumPy array for a call."""

    def __repr__(self) -> str:
        return f"np.array({list(self)})"


def _arrays(value: Any) -> Any:
    import numpy as np

    if isinstance(value, dict):
        return {layer: _arrays(weights) for layer, weights in value.items()}
    return np.array(value, dtype=float) if isinstance(value, Array) else value


def _lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {layer: _lists(weights) for layer, weights in value.items()}
    return value.tolist() if hasattr(value, "tolist") else value


def _returned(function: Function, *args: Any) -> Any:
    given = list(map(_arrays, args))
    answer = function(*given)
    if list(map(_lists, given)) != list(args):
        return Problem("changed an array that it was given, but has to leave them as they were.")
    if any(isinstance(part, list) for part in _parts_of(answer)):
        return Problem("gives a list here, where a NumPy array is needed.")
    return _lists(answer)


def _parts_of(answer: Any) -> list[Any]:
    return list(answer.values()) if isinstance(answer, dict) else [answer]


def _net_afterwards(function: Function, net: Net, *args: Any) -> Any:
    changed = _arrays(net)
    answer = _returned(partial(function, changed), *args)
    return answer if isinstance(answer, Problem) else _lists(changed)


def _difference(mine: Any, right: Any, place: str) -> tuple[str, str, str] | None:
    """The first place where two nests of numbers differ, and what each has there."""
    if isinstance(right, dict) and isinstance(mine, dict) and mine.keys() == right.keys():
        parts = [(mine[key], right[key], f'{place}["{key}"]') for key in sorted(right)[::-1]]
    elif isinstance(right, list) and isinstance(mine, list | tuple) and len(mine) == len(right):
        parts = [(mine[at], right[at], f"{place}[{at}]") for at in range(len(right))]
    elif isinstance(mine, bool) and mine == right:
        return None
    elif (number := as_number(mine)) is not None and isinstance(right, int | float):
        is_close = abs(number - right) < TOLERANCE
        return None if is_close else (place, f"`{number + 0:.6g}`", f"`{right + 0:.6g}`")
    else:
        return place, _shape(mine), _shape(right)
    return next(filter(None, (_difference(*part) for part in parts)), None)


def _shape(value: Any) -> str:
    if isinstance(value, dict):
        return f"a dictionary with the keys `{list(value)}`"
    if isinstance(value, list):
        item = "row" if value and isinstance(value[0], list) else "number"
        return f"an array of one {item}" if len(value) == 1 else f"{len(value)} {item}s"
    return "a single number" if as_number(value) is not None else f"`{value!r}`"


def _numbers(name: str, flaw: str) -> Judge:
    """The flaw names a `{place}` in the answer, and what is `{mine}` and `{right}` there."""

    def complain(trial: Trial) -> Problem:
        place, mine, right = _difference(trial.value, trial.expected, name) or ("", "", "")
        return Problem(flaw, place=place, mine=mine, right=right)

    return Judge(
        lambda mine, right: not _difference(mine, right, name), complain, observe=_returned
    )


def _by_mark(board: Board, marks: str) -> list[int]:
    return [int(held == mark) for mark in marks for held in text(board)]


def _reuses_its_list(examiner: Examiner) -> Mistake | None:
    def answer(case: Case) -> Any:
        return examiner.guard.call(examiner.function, case.arguments(), examiner.seconds).value

    first, second = examiner.exercise.all_cases[:2]
    if answer(first) is not answer(second):
        return None
    problem = Problem("is right, but returns the same list as the call before.")
    advice = "So it spoils the earlier answer. Start a new list each time."
    return Mistake("keeps_state", advice, Trial(second, problem=problem))


@exercise(
    replace(_numbers("inputs", WRONG_PLACE), observe=None, afterwards=_reuses_its_list),
    cases=every_position,
    wrong=[
        Like("wrong_mark", "O's squares come first.", lambda b: [*_by_mark(b, "XO"), 1]),
        Like(None, "The last input, which is always 1, is missing.", lambda b: _by_mark(b, "OX")),
    ],
)
def board_inputs(board: Board) -> list[int]:
    return [*_by_mark(board, "OX"), 1]


def _made_up(chance: random.Random, count: int) -> list[float]:
    return [chance.randint(-9, 9) / 10 for _ in range(count)]


def _pairs_of_lists() -> Iterator[tuple[list[float], list[float]]]:
    """100 made-up lists of inputs and weights"""
    chance = random.Random(0)
    yield [1, 0, 1], [2, 5, -3]
    yield from ((_made_up(chance, 1 + n % 20), _made_up(chance, 1 + n % 20)) for n in range(99))


@exercise(
    NUMBER,
    cases=_pairs_of_lists,
    wrong=[Like("last_only", "Only the last input counts.", lambda x, w: x[-1] * w[-1])],
)
def weighted_sum(inputs: list[float], weights: list[float]) -> float:
    return sum(each * weight for each, weight in zip(inputs, weights, strict=True))


def _examples() -> Iterator[tuple[Net, Array, Array]]:
    """made-up networks of several sizes"""
    yield {layer: Array(SMALL[layer]) for layer in SMALL}, Array([[1, 0, 0]]), Array([1])
    chance = random.Random(0)
    for inputs, units, rows in SIZES * 5:
        first = Array(_made_up(chance, units) for _ in range(inputs))
        table = Array(_made_up(chance, inputs) for _ in range(rows))
        # At exactly 0, a nudge up and a nudge down show different slopes.
        if abs(_arrays(table) @ _arrays(first)).min() > 0.001:
            net = {"first": first, "second": Array(_made_up(chance, units))}
            yield net, table, Array(_made_up(chance, rows))


def _one_and_many() -> Iterator[tuple[Net, Array]]:
    for net, table, _ in _examples():
        yield from [(net, Array(table[0])), (net, table)]


def _passed_on(net: Net, inputs: Any, lowest: float | None = 0, squeezes: bool = True) -> Any:
    import numpy as np

    sums = np.dot(inputs, net["first"])
    total = (sums if lowest is None else sums.clip(lowest)).dot(net["second"])
    return np.tanh(total) if squeezes else total


@exercise(
    _numbers("values", WRONG_PLACE),
    cases=_one_and_many,
    scope=f"{_examples.__doc__}, for one position and for many",
    wrong=[
        Like(None, "Its hidden units can be below 0.", partial(_passed_on, lowest=None)),
        Like(None, "The last sum is not squeezed.", partial(_passed_on, squeezes=False)),
    ],
)
def forward(net: Net, inputs: Any) -> Any:
    return _passed_on(net, inputs)


def _error_by(measure: Callable[[Any], float]) -> Function:
    return lambda net, inputs, targets: measure(forward(net, inputs) - targets)


@exercise(
    _numbers("error", "gives {mine} here, but {right} is right."),
    cases=_examples,
    wrong=[
        Like("sum_not_average", "It gives the total.", _error_by(lambda miss: (miss**2).sum())),
        Like(None, "The misses are not squared.", _error_by(lambda miss: miss.mean())),
        Like(None, "It squares after averaging.", _error_by(lambda miss: miss.mean() ** 2)),
    ],
)
def mean_error(net: Net, inputs: Any, targets: Any) -> float:
    return ((forward(net, inputs) - targets) ** 2).mean()


def _without(factor: str, net: Net, inputs: Any, targets: Any) -> Net:
    values, hidden = forward(net, inputs), (inputs @ net["first"]).clip(0)
    factors = {"2": 2, "tanh": 1 - values**2, "count": 1 / len(targets), "off": hidden > 0}
    factors[factor] = 1
    total = factors["2"] * (values - targets) * factors["tanh"] * factors["count"]
    units = total[:, None] * net["second"] * factors["off"]
    return {"first": inputs.T @ units, "second": hidden.T @ total}


def _too_slow_to_train(examiner: Examiner) -> Mistake | None:
    net = {"first": Array([[0.1] * 100] * 19), "second": Array([0.01] * 100)}
    args = map(_arrays, [net, Array([[1] * 19] * 32), Array([0] * 32)])
    timed = [examiner.function, list(args), 0.0002]  # 2,000 lines
    if not examiner.guard.call(examiner.clock.timed, timed, examiner.seconds).fault:
        return None
    problem = Problem("is right, but too slow to train a larger network.")
    advice = "Work on whole arrays, without a loop over the weights."
    return Mistake("no_saving", advice, Trial(examiner.exercise.all_cases[0], problem=problem))


@exercise(
    replace(
        _numbers("slopes", "gives {mine} for `{place}`, but nudging the weights gives {right}."),
        afterwards=_too_slow_to_train,
    ),
    cases=_examples,
    scope=f"{_examples.__doc__}. Every slope agrees with a nudge of its weight",
    wrong=[
        Like(None, "Every slope is half of what it should be.", partial(_without, "2")),
        Like(None, "It leaves out what `tanh` does to a nudge.", partial(_without, "tanh")),
        Like("sum_not_average", "The error is an average.", partial(_without, "count")),
        Like(None, "A hidden unit that is off passes no nudge on.", partial(_without, "off")),
        Like(
            "sign_flipped",
            "Every slope has the wrong sign. A miss is the value minus the target.",
            lambda *args: {layer: -slopes for layer, slopes in find_slopes(*args).items()},
        ),
    ],
)
def find_slopes(net: Net, inputs: Any, targets: Any) -> Net:
    slopes = {layer: 0 * weights for layer, weights in net.items()}
    for layer, weights in net.items():
        for place in range(weights.size):
            nudge = 0 * weights
            nudge.flat[place] = NUDGE
            up = mean_error(net | {layer: weights + nudge}, inputs, targets)
            down = mean_error(net | {layer: weights - nudge}, inputs, targets)
            slopes[layer].flat[place] = (up - down) / (2 * NUDGE)
    return slopes


def _layer_by_layer(net: Net, inputs: Any, targets: Any, step: float) -> None:
    for layer in ("first", "second"):
        net[layer] -= step * find_slopes(net, inputs, targets)[layer]


@exercise(
    replace(
        _numbers("net", "leaves `{place}` at {mine} here, but {right} is right."),
        observe=_net_afterwards,
    ),
    cases=lambda: ((*example, step) for example in _examples() for step in (0.5, 0.1)),
    scope=_examples.__doc__,
    wrong=[
        Like(None, "It leaves `net` as it was.", lambda *_: None),
        Like(None, "It finds the slopes again after half of the step.", _layer_by_layer),
        Like(
            "sign_flipped",
            "It goes uphill, to a larger error.",
            lambda net, inputs, targets, step: learning_step(net, inputs, targets, -step),
        ),
    ],
)
def learning_step(net: Net, inputs: Any, targets: Any, step: float) -> None:
    for layer, slopes in find_slopes(net, inputs, targets).items():
        net[layer] -= step * slopes
