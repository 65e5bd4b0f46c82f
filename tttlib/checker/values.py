"""Copying and comparing the values that go into a call and come out of it."""

import copy
import math
from typing import Any

from tttlib.game.rules import as_number

UNCHANGING = {str, int, float, bool, type(None)}


def copied(value: Any) -> Any:
    """As `copy.deepcopy`, which is too slow for the lists of a hundred thousand cases."""
    if type(value) is list:
        return [each if type(each) in UNCHANGING else copied(each) for each in value]
    if type(value) is dict:
        return {key: copied(each) for key, each in value.items()}
    return value if type(value) in UNCHANGING else copy.deepcopy(value)


def has_changed(now: Any, before: Any) -> bool:
    """False for an object that cannot be compared: it is unlike even its own copy."""
    return not is_identical(now, before) and is_identical(copied(before), before)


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
