"""Small changes to whole statements: one is rewritten, indented, moved, dropped or added."""

import ast
import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from tttlib.checker.edit import Change, Edit, Slip, Way, names_in, parameters_in, parsed

LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Break)
BRANCH = ("test", "body")


class Block(NamedTuple):
    """A list of statements that are indented alike."""

    node: Any
    field: str
    in_loop: bool

    @property
    def statements(self) -> list[ast.stmt]:
        return list(getattr(self.node, self.field))

    def becomes(self, statements: list[ast.stmt]) -> Change:
        if not statements and self.field == "body":
            statements = [parsed("pass", self.node.lineno)]
        return Change(self.node, self.field, None, statements)

    def without(self, *gone: ast.stmt) -> Change:
        return self.becomes([each for each in self.statements if each not in gone])

    def inserting(self, place: int, *new: ast.stmt) -> Change:
        return self.becomes([*self.statements[:place], *new, *self.statements[place:]])


def edits_of_statements(function: ast.FunctionDef) -> Iterator[Edit]:
    blocks = list(_blocks(function, in_loop=False))
    for block in blocks:
        for place, statement in enumerate(block.statements):
            yield from _rewritten(block, place, statement, function)
            yield from _dropped(block, statement, function)
            yield from _moved(block, place, statement)
            yield from _indented(block, place, statement)
            yield from _taken_out(block, place, statement)
            yield from _joined_to_the_if_above(block, place, statement)
        for place in range(len(block.statements) + 1):
            yield from _added(block, place, function)
    yield from _all_comparisons_assign(blocks)


def _all_comparisons_assign(blocks: list[Block]) -> Iterator[Edit]:
    """Whoever writes `==` for `=` in one statement often does so in the next."""
    changes = [
        Change(block.node, block.field, place, parsed(text.replace("==", "=", 1), each.lineno))
        for block in blocks
        for place, each in enumerate(block.statements)
        if isinstance(each, ast.Expr)
        and re.fullmatch(r"\w+(\[\w+\])* == .*", text := ast.unparse(each))
    ]
    if len(changes) > 1:
        lines = tuple(sorted(change.new.lineno for change in changes))
        yield Edit(lines, changes, way=Way.CHANGES_EACH)


def _blocks(node: ast.AST, in_loop: bool) -> Iterator[Block]:
    for block in _inner_blocks(node, in_loop):
        yield block
        for statement in block.statements:
            yield from _blocks(statement, block.in_loop)


def _inner_blocks(node: ast.AST, in_loop: bool) -> list[Block]:
    if isinstance(node, ast.FunctionDef):
        return [Block(node, "body", False)]
    return [
        Block(node, name, in_loop or (name == "body" and isinstance(node, LOOPS)))
        for name in ("body", "orelse")
        if getattr(node, name, None)
    ]


def _rewritten(
    block: Block, place: int, statement: ast.stmt, function: ast.FunctionDef
) -> Iterator[Edit]:
    def to(text: str, slip: Slip | None = None) -> Edit:
        new = parsed(text, statement.lineno)
        return Edit((statement.lineno,), [Change(block.node, block.field, place, new)], slip)

    code, parameters = ast.unparse, parameters_in(function)
    variables = [*parameters[:1], *names_in(function, ast.Store)]
    match statement:
        case ast.Expr(
            value=ast.Compare(left=ast.Name() | ast.Subscript() as left, comparators=[right])
        ):
            yield to(f"{code(left)} = {code(right)}")
            yield to(f"return {code(statement)}", Slip.NOT_RETURNED)
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[_, *_] as values)):
            yield to(f"return {', '.join(map(code, values))}", Slip.NOT_RETURNED)
        case ast.Expr(value=value):
            yield to(f"return {code(value)}", Slip.NOT_RETURNED)
            for name in variables:  # `rotate(board)` for `board = rotate(board)`
                yield to(f"{name} = {code(value)}")
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            if code(target) not in names_in(value) and block.in_loop:
                slip = Slip.FORGETS_EARLIER_ROUNDS if isinstance(target, ast.Name) else None
                yield to(f"{code(target)} += {code(value)}", slip)
                yield to(f"{code(target)} -= {code(value)}")
                for pick in ("max", "min"):
                    yield to(f"{code(target)} = {pick}({code(target)}, {code(value)})")
            if isinstance(value, ast.Name | ast.Subscript):
                yield to(f"{code(value)} = {code(target)}")
            if isinstance(target, ast.Name) and statement is block.statements[-1]:
                yield to(f"return {code(value)}", Slip.NOT_RETURNED)
        case ast.AugAssign(target=target, value=value):
            for sign in ("=", "+=", "-=", "*="):
                yield to(f"{code(target)} {sign} {code(value)}")
            for name in parameters:
                yield to(f"{code(target)} = {name} + {code(value)}")
        case ast.Return(value=None) | ast.Break() | ast.Continue() | ast.Pass():
            yield to("continue", Slip.LEAVES_LOOP if isinstance(statement, JUMPS) else None)
            yield from (to("break"), to("return"))
        case ast.Return(value=ast.expr() as value):
            yield to(f"print({code(value)})")
            if block.in_loop:
                if_true = to(f"if {code(value)}: return {code(value)}", Slip.LEAVES_LOOP)
                yield replace(if_true, is_detour=True)
        case ast.FunctionDef(args=ast.arguments(args=given, defaults=[]) as arguments):
            button = ast.arg("_", lineno=statement.lineno, col_offset=0)
            yield Edit((statement.lineno,), [Change(arguments, "args", None, [*given, button])])
        case ast.If(orelse=[]):
            always = Change(statement, "test", None, parsed("True", statement.lineno).value)
            yield Edit((statement.lineno,), [always], is_detour=True)
        case ast.If(orelse=[ast.If() as second]):  # `elif` for `if`
            changes = [Change(statement, "orelse", None, []), block.inserting(place + 1, second)]
            yield Edit((second.lineno,), changes)


def _dropped(block: Block, statement: ast.stmt, function: ast.FunctionDef) -> Iterator[Edit]:
    match statement:
        case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=table))]):
            if table not in names_in(function, ast.Store):
                return  # that would switch a cache off
    slip = None
    if block.in_loop and isinstance(statement, JUMPS):
        slip = Slip.LEAVES_LOOP
    elif block.in_loop and isinstance(statement, ast.Assign) and not names_in(statement.value):
        slip = Slip.FORGETS_EARLIER_ROUNDS if isinstance(statement.targets[0], ast.Name) else None
    yield Edit((statement.lineno,), [block.without(statement)], slip, is_detour=True)


def _moved(block: Block, place: int, statement: ast.stmt) -> Iterator[Edit]:
    others = [each for each in block.statements if each is not statement]
    for new_place in range(len(others) + 1):
        if new_place > place or new_place < place - 1:  # one place up is its neighbour moving down
            moved = block.becomes([*others[:new_place], statement, *others[new_place:]])
            yield Edit((statement.lineno,), [moved], is_detour=True, way=Way.MOVES)
    if isinstance(statement, ast.If):  # a branch of an `if`-`elif` chain that comes too early
        later: Any = statement
        exchanged: list[Change] = []
        while len(later.orelse) == 1 and isinstance(later.orelse[0], ast.If):
            earlier, later = later, later.orelse[0]
            exchanged += [Change(earlier, part, None, getattr(later, part)) for part in BRANCH]
            last = [Change(later, part, None, getattr(statement, part)) for part in BRANCH]
            yield Edit((statement.lineno,), exchanged + last, way=Way.MOVES)


def _indented(block: Block, place: int, statement: ast.stmt) -> Iterator[Edit]:
    """It joins the end of a block above it, or the start of the loop below it."""
    above = block.statements[place - 1] if place else None
    is_loop = False
    while above is not None and (inner := _inner_blocks(above, block.in_loop)):
        is_loop = is_loop or isinstance(above, LOOPS)
        for each in inner:
            changes = [block.without(statement), each.inserting(len(each.statements), statement)]
            yield Edit((statement.lineno,), changes, Slip.AFTER_THE_LOOP if is_loop else None)
        above = inner[-1].statements[-1]
    for below in block.statements[place + 1 :]:
        if isinstance(below, (*LOOPS, ast.FunctionDef)) and isinstance(statement, ast.Assign):
            changes = [block.without(statement), Block(below, "body", True).inserting(0, statement)]
            yield Edit((statement.lineno,), changes, way=Way.MOVES)


def _taken_out(block: Block, place: int, outer: ast.stmt) -> Iterator[Edit]:
    """A statement from inside `outer` goes after it, or before it."""
    for inner in _blocks(outer, in_loop=False):
        last = inner.statements[-1]
        leaves_loop = inner.in_loop and any(isinstance(each, ast.Return) for each in ast.walk(last))
        slip = Slip.LEAVES_LOOP if leaves_loop else None
        yield Edit((last.lineno,), [inner.without(last), block.inserting(place + 1, last)], slip)
        for start in inner.statements:
            if isinstance(start, ast.Assign):
                is_reset = inner.in_loop and not names_in(start.value)
                slip = Slip.FORGETS_EARLIER_ROUNDS if is_reset else None
                changes = [inner.without(start), block.inserting(place, start)]
                yield Edit((start.lineno,), changes, slip, way=Way.MOVES)


def _joined_to_the_if_above(block: Block, place: int, statement: ast.stmt) -> Iterator[Edit]:
    """`if` for `elif`."""
    above = block.statements[place - 1] if place and isinstance(statement, ast.If) else None
    while isinstance(above, ast.If) and len(above.orelse) == 1:
        above = above.orelse[0]
    if isinstance(above, ast.If) and not above.orelse:
        changes = [block.without(statement), Change(above, "orelse", None, [statement])]
        yield Edit((statement.lineno,), changes)


def _added(block: Block, place: int, function: ast.FunctionDef) -> Iterator[Edit]:
    """A forgotten statement. The edit's line is the one before the gap."""
    above = block.statements[place - 1] if place else block.node
    if isinstance(above, (*JUMPS, ast.Continue)) or (not place and block.field == "orelse"):
        return
    lines = [each.lineno for each in ast.walk(above) if isinstance(each, ast.stmt)]
    line = max(lines) if place else above.lineno
    steps: dict[str, Slip | None] = dict.fromkeys(_steps_to_add(function))
    if place == len(block.statements):
        steps |= dict(_endings(block, function))
    for text, slip in steps.items():
        yield Edit((line,), [block.inserting(place, parsed(text, line))], slip, True, Way.ADDS)


@functools.lru_cache(maxsize=1)
def _steps_to_add(function: ast.FunctionDef) -> list[str]:
    """Placing a trial mark, taking it back, and doing an assignment again."""
    assignments = [node for node in ast.walk(function) if isinstance(node, ast.Assign)]
    squares = {
        ast.unparse(node)
        for node in ast.walk(function)
        if isinstance(node, ast.Subscript)
        and (isinstance(node.value, ast.Subscript) or isinstance(node.ctx, ast.Store))
    }
    marks = {"' '", "'O'", "'X'", *parameters_in(function)[1:2]}
    marks |= {
        ast.unparse(node.targets[0]) for node in assignments if "'X'" in ast.unparse(node.value)
    }
    placings = [f"{square} = {mark}" for square in sorted(squares) for mark in sorted(marks)]
    return [*(placings if len(squares) < 4 else []), *map(ast.unparse, assignments)]


def _endings(block: Block, function: ast.FunctionDef) -> Iterator[tuple[str, Slip | None]]:
    for value in ["True", "False", *names_in(function, ast.Store)]:
        yield f"return {value}", Slip.NOT_RETURNED
    match block.node:
        case ast.If(test=test):
            yield "break", None
            for kept, found in itertools.permutations(names_in(test), 2):
                yield f"{kept} = {found}", None
            if isinstance(test, ast.Compare) and isinstance(best := test.comparators[0], ast.Name):
                yield f"{best.id} = {ast.unparse(test.left)}", None
        case ast.While(test=test):
            yield from ((f"{counter} += 1", None) for counter in names_in(test))
