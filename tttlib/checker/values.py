"""Copying and comparing the values that go into a call and come out of it."""

import copy
import marshal
import math
from typing import Any

from tttlib.game.rules import as_number

UNCHANGING = {str, int, float, bool, type(None)}
WITHOUT_SHARING = 2  # the last version of `marshal` that copies a row each time that it occurs


def packed(args: tuple[Any, ...]) -> bytes:
    """Empty unless they are plain data. `marshal` would turn an array into bytes."""
    try:
        data = marshal.dumps(args, WITHOUT_SHARING)
    except ValueError:
        return b""
    return data if is_identical(marshal.loads(data), args) else b""


def has_changed(now: Any, before: Any) -> bool:
    """False for an object that cannot be compared: it is unlike even its own copy."""
    return not is_identical(now, before) and is_identical(copy.deepcopy(before), before)


def is_identical(first: Any, second: Any) -> bool:
    try:
        return bool(first == second)
    except ValueError:  # NumPy's arrays refuse that
        return repr(first) == repr(second) and is_same(first, second)


def is_same(answer: Any, right: Any) -> bool:
    """As `==`, but a tuple equals a list, and rounding errors do not count."""
    answer, right = without_numpy(answer), without_numpy(right)
    if isinstance(answer, list | tuple) and isinstance(right, list | tuple):
        return len(answer) == len(right) and all(map(is_same, answer, right))
    if isinstance(answer, dict) and isinstance(right, dict):
        return answer.keys() == right.keys() and all(is_same(answer[k], right[k]) for k in right)
    if isinstance(answer, float) or isinstance(right, float):
        first, second = as_number(answer), as_number(right)
        if first is not None and second is not None:
            return math.isclose(first, second, abs_tol=1e-9)
    return bool(answer == right)


def without_numpy(value: Any) -> Any:
    """NumPy's arrays refuse `==` and `if`, which the judges use freely."""
    if type(value) in UNCHANGING:
        return value
    if type(value) is list:
        return list(map(_from_numpy, value))
    return _from_numpy(value)


def _from_numpy(value: Any) -> Any:
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpy else value
