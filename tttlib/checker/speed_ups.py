"""The cuts and cache look-ups of a search, and whether they still do anything after an edit."""

import ast
import heapq
from collections.abc import Callable, Iterator, Sequence

from tttlib.checker.sieve import Sieve
from tttlib.learner_code.inspection import Function, recursive_helpers
from tttlib.learner_code.source import Definition
from tttlib.learner_code.tracing import Branches, Place

LONGEST = 3


def speed_ups_of(function: Function, sources: Sequence[Definition]) -> set[Place]:
    searches = recursive_helpers(function)
    return {
        (each.filename, test.lineno)
        for each in sources
        if each.owner in searches
        for test in [*cuts_in(each.statement), *_look_ups_in(each.statement)]
    }


def speed_ups_in_use(
    sieve: Sieve, function: Function, reset: Callable[[], None], tests: set[Place]
) -> set[Place]:
    """Those of the tests that come out both ways on the sieve's longest cases."""
    following: dict[Place, set[int]] = {test: set() for test in tests}
    for episode in heapq.nlargest(LONGEST, sieve.episodes, key=lambda each: each.steps):
        if all(len(lines) > 1 for lines in following.values()):
            break
        reset()
        branches = Branches(sieve.examiner.guard, sieve.limit(episode))
        sieve.run(function, episode, branches)
        for test in tests:
            following[test] |= branches.following[test]
    return {test for test in tests if len(following[test]) > 1}


def cuts_in(function: ast.AST) -> Iterator[ast.If]:
    """The tests that leave a loop once one number has passed another."""
    loops = [node for node in ast.walk(function) if isinstance(node, ast.For | ast.While)]
    for node in dict.fromkeys(node for loop in loops for node in ast.walk(loop)):
        match node:
            case ast.If(
                test=ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]),
                body=[ast.Break() | ast.Return()],
            ):
                yield node


def _look_ups_in(function: ast.AST) -> Iterator[ast.If]:
    for node in ast.walk(function):
        match node:
            case ast.If(
                test=ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name()]) as test
            ):
                if not isinstance(test.left, ast.Constant):  # `" " in row` is no cache
                    yield node
