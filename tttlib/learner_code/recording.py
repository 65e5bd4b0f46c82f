"""Records the recursive calls of a learner's search."""

import functools
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tttlib.drawing.markup import brief
from tttlib.game.rules import Board, copy_board, is_board
from tttlib.learner_code.faults import Fault, FaultKind
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, is_own, name_of
from tttlib.learner_code.state import private_copy

SECONDS, COUNTING_SECONDS = 5, 120
DEEPEST = 11  # a game has nine moves
TOO_MANY_CALLS = Fault(FaultKind.TOO_MANY_CALLS)


@dataclass(eq=False)
class Record:
    """One call. `board` is None if its first argument was no board."""

    board: Board | None
    arguments: dict[str, Any]  # by parameter, with default values filled in
    children: list["Record"] = field(default_factory=list)
    returned: bool = False
    value: Any = None
    changed_board: bool = False
    fault: Fault | None = None  # only on the first call

    def walk(self) -> Iterator["Record"]:
        yield self
        for child in self.children:
            yield from child.walk()


def record_calls(function: Function, first_call: inspect.BoundArguments, *, limit: int) -> Record:
    """Call a copy of the function. Recording ends early on a fault, or after `limit` calls."""
    outside = Record(None, {})
    stack = [outside]
    count = 0

    def watched(inner: Function) -> Function:
        @functools.wraps(inner)
        def wrapper(*given: Any, **options: Any) -> Any:
            nonlocal count
            if len(stack) > DEEPEST:
                raise RecursionError
            count += 1
            if count > limit:
                guard.halt(FaultKind.TOO_MANY_CALLS)
            try:
                call = first_call.signature.bind(*given, **options)
            except TypeError:
                return inner(*given, **options)  # so that Python's own words say what is wrong
            call.apply_defaults()
            board, *_ = call.args
            record = Record(_snapshot(board), call.arguments)
            stack[-1].children.append(record)
            stack.append(record)
            try:
                record.value = inner(*given, **options)
            finally:
                stack.pop()
            record.returned = True
            record.changed_board = _snapshot(board) != record.board
            return record.value

        return wrapper

    copied = private_copy(function, lambda old, new: watched(new) if old is function else new)
    start = copied if is_own(function) else watched(function)
    with Guard(seed=0) as guard:
        outcome = guard.call(lambda: start(*first_call.args, **first_call.kwargs), [], SECONDS)
    root = outside.children[0] if outside.children else outside
    root.fault = outcome.fault
    return root


def count_calls(function: Function, *args: Any) -> int:
    """Call the function, and return how often it ran in all, with its calls to itself.

    It runs as a copy, so your board and your cache are afterwards as they were before.
    """
    if not is_own(function):
        raise ValueError(f"count_calls needs a function that you wrote, not {brief(function)}.")
    count = 0

    def counted(inner: Function) -> Function:
        def wrapper(*given: Any, **options: Any) -> Any:
            nonlocal count
            count += 1
            return inner(*given, **options)

        return wrapper

    copied, args = private_copy(
        (function, args), lambda old, new: counted(new) if old is function else new
    )
    with Guard() as guard:
        _, printed, fault = guard.call(copied, args, COUNTING_SECONDS)
    print(printed, end="")
    if fault:
        raise ValueError(f"`{name_of(function)}` {fault.account}")
    return count


def _snapshot(board: Any) -> Board | None:
    return copy_board(board) if is_board(board) else None
