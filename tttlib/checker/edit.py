"""One small change to a learner's source, which can be made and taken back."""

import ast
import contextlib
import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

LOOSE = (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.UnaryOp, ast.Lambda, ast.NamedExpr)


class Slip(Enum):
    """What an edit undoes, where that names a cause."""

    LEAVES_LOOP = auto()  # a `return` or `break` too early
    AFTER_THE_LOOP = auto()
    FORGETS_EARLIER_ROUNDS = auto()
    NOT_COMPARED = auto()  # `a and b and c == x`
    ZERO_IS_FALSE = auto()
    NOT_RETURNED = auto()
    SHALLOW_COPY = auto()
    STARTS_NEAR_ZERO = auto()
    STARTS_AT_WRONG_END = auto()
    CUT = auto()  # found by switching the cuts off, which shows the cause and not its place


class Way(Enum):
    """What an edit does at its line, as the start of a sentence."""

    CHANGES = "One small change there"
    CHANGES_EACH = "The same small change in each"
    MOVES = "In another place, this step"
    ADDS = "One more line after it"


class Change(NamedTuple):
    """Puts `new` in a field of a node, or at an index of the list in that field."""

    node: ast.AST
    field: str
    place: int | None
    new: Any

    def make(self) -> "Change":
        """Return the change that takes this one back."""
        held = getattr(self.node, self.field)
        if self.place is None:
            setattr(self.node, self.field, self.new)
            return self._replace(new=held)
        old, held[self.place] = held[self.place], self.new
        return self._replace(new=old)


@dataclass(eq=False)
class Edit:
    lines: tuple[int, ...]  # the first is the one to show
    changes: Sequence[Change]
    slip: Slip | None = None
    is_detour: bool = False  # it adds or removes code, as a way round another slip might
    way: Way = Way.CHANGES

    @contextlib.contextmanager
    def made(self) -> Iterator[None]:
        undoing = [change.make() for change in self.changes]
        try:
            yield
        finally:
            for change in reversed(undoing):
                change.make()


def parsed(text: str, line: int) -> Any:
    """A statement, placed on the given line."""
    return ast.increment_lineno(ast.parse(text).body[0], line - 1)


def names_in(node: ast.AST, context: type = ast.expr_context) -> list[str]:
    """In the order of the source, each once. `context` is ast.Load, ast.Store, or either."""
    found = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    found.sort(key=lambda name: (name.lineno, name.col_offset))
    return list(dict.fromkeys(name.id for name in found if isinstance(name.ctx, context)))


def parameters_in(node: ast.AST) -> list[str]:
    return list(dict.fromkeys(each.arg for each in ast.walk(node) if isinstance(each, ast.arg)))


def code_of(node: ast.AST) -> str:
    is_loose = isinstance(node, LOOSE)
    return f"({ast.unparse(node)})" if is_loose else ast.unparse(node)


def code_with(node: ast.AST, **fields: Any) -> str:
    changed = copy.copy(node)
    for field, value in fields.items():
        setattr(changed, field, value)
    return code_of(changed)
