"""Small changes to whole statements: one is rewritten, indented, moved, dropped or added."""

import ast
import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from tttlib.checker.edit import Change, Edit, Slip, names_in, parameters_in, parsed

LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Break)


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
            yield from _rewritten(block, place, statement)
            yield from _dropped(block, statement, function)
            yield from _moved(block, place, statement)
            yield from _indented(block, place, statement)
            yield from _taken_out(block, place, statement)
            yield from _added_after(block, place, statement, function)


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


def _rewritten(block: Block, place: int, statement: ast.stmt) -> Iterator[Edit]:
    def to(text: str, slip: Slip | None = None) -> Edit:
        new = parsed(text, statement.lineno)
        return Edit((statement.lineno,), [Change(block.node, block.field, place, new)], slip)

    code = ast.unparse
    match statement:
        case ast.Expr(
            value=ast.Compare(left=ast.Name() | ast.Subscript() as left, comparators=[right])
        ):
            yield to(f"{code(left)} = {code(right)}")
            yield to(f"return {code(statement)}", Slip.NOT_RETURNED)
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[_, *_] as values)):
            yield to(
                f"return ({', '.join(map(code, values))},)"
                if values[1:]
                else f"return {code(values[0])}",
                Slip.NOT_RETURNED,
            )
        case ast.Expr(value=value):
            yield to(f"return {code(value)}", Slip.NOT_RETURNED)
            for name in names_in(value)[:3]:  # `rotate(board)` for `board = rotate(board)`
                yield to(f"{name} = {code(value)}")
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            if code(target) not in names_in(value) and block.in_loop:
                yield to(f"{code(target)} += {code(value)}", Slip.LAST_ROUND_ONLY)
                yield to(f"{code(target)} -= {code(value)}")
                for pick in ("max", "min"):
                    yield to(f"{code(target)} = {pick}({code(target)}, {code(value)})")
            if isinstance(value, ast.Name | ast.Subscript):
                yield to(f"{code(value)} = {code(target)}")
            if isinstance(target, ast.Name):
                yield to(f"return {code(value)}", Slip.NOT_RETURNED)
        case ast.AugAssign(target=target, value=value):
            for sign in ("=", "+=", "-=", "*="):
                yield to(f"{code(target)} {sign} {code(value)}")
        case ast.Return(value=None) | ast.Break() | ast.Continue() | ast.Pass():
            yield to("continue", Slip.LEAVES_LOOP if isinstance(statement, JUMPS) else None)
            yield from (to("break"), to("return"))
        case ast.Return(value=ast.expr() as value):
            yield to(f"print({code(value)})")
            if block.in_loop:
                if_true = to(f"if {code(value)}: return {code(value)}", Slip.LEAVES_LOOP)
                yield replace(if_true, is_detour=True)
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
        slip = Slip.LAST_ROUND_ONLY if isinstance(statement.targets[0], ast.Name) else None
    yield Edit((statement.lineno,), [block.without(statement)], slip, is_detour=True)


def _moved(block: Block, place: int, statement: ast.stmt) -> Iterator[Edit]:
    others = [each for each in block.statements if each is not statement]
    for new_place in range(len(others) + 1):
        if new_place > place or new_place < place - 1:  # one place up is its neighbour moving down
            moved = block.becomes([*others[:new_place], statement, *others[new_place:]])
            yield Edit((statement.lineno,), [moved], Slip.ORDER)
    if isinstance(statement, ast.If):  # a branch of an `if`-`elif` chain that comes too early
        later: Any = statement
        exchanged: list[Change] = []
        while len(later.orelse) == 1 and isinstance(later.orelse[0], ast.If):
            earlier, later = later, later.orelse[0]
            exchanged += [
                Change(earlier, name, None, getattr(later, name)) for name in ("test", "body")
            ]
            last = [
                Change(later, name, None, getattr(statement, name)) for name in ("test", "body")
            ]
            yield Edit((statement.lineno,), exchanged + last, Slip.ORDER)


def _indented(block: Block, place: int, statement: ast.stmt) -> Iterator[Edit]:
    """It joins the end of a block above it, or the start of the loop below it."""
    above = block.statements[place - 1] if place else None
    is_loop = False
    while above is not None and (inner := _inner_blocks(above, block.in_loop)):
        is_loop = is_loop or isinstance(above, LOOPS)
        for each in inner:
            changes = [block.without(statement), each.inserting(len(each.statements), statement)]
            yield Edit((statement.lineno,), changes, Slip.LAST_ROUND_ONLY if is_loop else None)
        above = inner[-1].statements[-1]
    for below in block.statements[place + 1 :]:
        if isinstance(below, (*LOOPS, ast.FunctionDef)) and isinstance(statement, ast.Assign):
            changes = [block.without(statement), Block(below, "body", True).inserting(0, statement)]
            yield Edit((statement.lineno,), changes)


def _taken_out(block: Block, place: int, outer: ast.stmt) -> Iterator[Edit]:
    """A statement from inside `outer` goes after it, or before it."""
    for inner in _blocks(outer, in_loop=False):
        last = inner.statements[-1]
        leaves_loop = inner.in_loop and any(isinstance(each, ast.Return) for each in ast.walk(last))
        slip = Slip.LEAVES_LOOP if leaves_loop else None
        yield Edit((last.lineno,), [inner.without(last), block.inserting(place + 1, last)], slip)
        for start in inner.statements:
            if isinstance(start, ast.Assign):
                slip = Slip.LAST_ROUND_ONLY if inner.in_loop and not names_in(start.value) else None
                yield Edit(
                    (start.lineno,), [inner.without(start), block.inserting(place, start)], slip
                )


def _added_after(
    block: Block, place: int, statement: ast.stmt, function: ast.FunctionDef
) -> Iterator[Edit]:
    def adding(text: str, slip: Slip | None = None) -> Edit:
        line = max(each.lineno for each in ast.walk(statement) if isinstance(each, ast.stmt))
        return Edit(
            (line,),
            [block.inserting(place + 1, parsed(text, line))],
            slip,
            is_detour=True,
            adds_a_line=True,
        )

    if isinstance(statement, (*JUMPS, ast.Continue)):
        return
    assigned = [node for node in ast.walk(function) if isinstance(node, ast.Assign)]
    squares = {
        ast.unparse(node)
        for node in ast.walk(function)
        if isinstance(node, ast.Subscript)
        and (isinstance(node.value, ast.Subscript) or isinstance(node.ctx, ast.Store))
    }
    marks = {"' '", "'O'", "'X'", *parameters_in(function)[1:]}
    marks |= {ast.unparse(node.targets[0]) for node in assigned if "'X'" in ast.unparse(node.value)}
    if len(squares) < 4:  # a trial mark is placed, or taken back
        yield from (
            adding(f"{square} = {mark}") for square in sorted(squares) for mark in sorted(marks)
        )
    if place < len(block.statements) - 1:
        return
    for value in ["True", "False", *names_in(function, ast.Store)]:
        yield adding(f"return {value}", Slip.NOT_RETURNED)
    match block.node:
        case ast.If(test=test):
            yield adding("break")
            for kept, found in itertools.permutations(names_in(test), 2):
                yield adding(f"{kept} = {found}")
            if isinstance(test, ast.Compare) and isinstance(best := test.comparators[0], ast.Name):
                yield adding(f"{best.id} = {ast.unparse(test.left)}")
        case ast.While(test=test):
            yield from (adding(f"{counter} += 1") for counter in names_in(test))
