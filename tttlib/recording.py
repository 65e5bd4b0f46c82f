"""Records the recursive calls of a learner's search."""

import functools
import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from tttlib.faults import Fault, brief
from tttlib.guard import Guard, seeded
from tttlib.rewire import Copy, Function, is_own
from tttlib.rules import Board, copy_board, require_board

SECONDS = 5
DEEPEST = 11  # a game has nine moves
TOO_MANY_CALLS = Fault("too_many_calls", "makes too many calls")


@dataclass(eq=False)
class Record:
    """One call. `board` is None if its first argument was no board."""

    board: Board | None
    args: tuple[Any, ...]  # after the board, with default values filled in
    children: list["Record"] = field(default_factory=list)
    returned: bool = False
    value: Any = None
    changed_board: bool = False
    fault: Fault | None = None  # only on the first call

    @property
    def window(self) -> tuple[float, float] | None:
        """Alpha and beta, if two more numbers follow the depth and the side."""
        bounds = [float(arg) for arg in self.args[2:] if isinstance(arg, Real)]
        return (min(bounds), max(bounds)) if len(bounds) == 2 else None

    def walk(self) -> Iterator["Record"]:
        yield self
        for child in self.children:
            yield from child.walk()


def record_calls(function: Function, args: Sequence[Any], *, limit: int) -> Record:
    """Call a copy of the function. Recording ends early on a fault, or after `limit` calls."""
    outside = Record(None, ())
    stack = [outside]
    count = 0

    def watched(inner: Function) -> Function:
        signature = inspect.signature(inner)

        @functools.wraps(inner)
        def wrapper(*given: Any, **options: Any) -> Any:
            nonlocal count
            if len(stack) > DEEPEST:
                raise RecursionError
            if (count := count + 1) > limit:
                raise SystemExit
            bound = signature.bind(*given, **options)
            bound.apply_defaults()
            board, *rest = bound.args
            record = Record(_snapshot(board), tuple(rest))
            stack[-1].children.append(record)
            stack.append(record)
            try:
                record.value = inner(*given, **options)
            finally:
                stack.pop()
            record.returned, record.changed_board = True, _snapshot(board) != record.board
            return record.value

        return wrapper

    copied = Copy(function, lambda old, new: watched(new) if old is function else new).function
    with seeded(0), Guard() as guard:
        fault = guard.call(copied if copied is not function else watched(function), args, SECONDS)[
            2
        ]
    root = outside.children[0] if outside.children else outside
    root.fault = TOO_MANY_CALLS if count > limit else fault
    return root


def count_calls(function: Function, *args: Any) -> int:
    """Call the function, and return how often it ran in all, with its calls to itself.

    It runs as a copy, so a cache of yours is as full or as empty afterwards as it was before.
    """
    if not is_own(function):
        raise ValueError(f"count_calls needs a function that you wrote, not {brief(function)}.")
    return calls_to([function], function, args)


def calls_to(watched: list[Function], function: Function, args: Sequence[Any]) -> int:
    count = 0

    def counted(inner: Function) -> Function:
        def wrapper(*given: Any, **options: Any) -> Any:
            nonlocal count
            count += 1
            return inner(*given, **options)

        return wrapper

    Copy(function, lambda old, new: counted(new) if old in watched else new).function(*args)
    return count


def _snapshot(board: Any) -> Board | None:
    try:
        require_board(board)
    except ValueError:
        return None
    return copy_board(board)
