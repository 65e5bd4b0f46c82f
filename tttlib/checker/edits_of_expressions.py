"""Small changes inside one line: another operator, constant, name or order."""

import ast
import builtins
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from tttlib.checker.edit import (
    Change,
    Edit,
    Slip,
    Way,
    code_of,
    code_with,
    names_in,
    parameters_in,
    parsed,
)

MOST_LOOK_UPS = 8
MOST_COPIES = 4  # of a slip that has no name
COMPARISONS, ARITHMETIC = "== != < <= > >=".split(), "+ - * / // %".split()
OPPOSITES = {
    ast.In: ["not in"],
    ast.NotIn: ["in"],
    ast.Is: ["is not", "=="],
    ast.IsNot: ["is", "!="],
}
CONFUSED = ["len max min sum", "all any", "append extend", "randint randrange", "choice shuffle"]
CONFUSED += ["items keys values", "list tuple"]
WORDS = ["X", "O", " ", "draw"]
FAR = 10**6


class Scope(NamedTuple):
    """The names and pieces of a learner's function that an edit may bring in."""

    parameters: list[str]
    variables: list[str]
    unassigned: list[str]  # read, but given a value nowhere
    flags: list[str]  # the variables that hold True or False
    functions: list[str]
    look_ups: list[str]


class Variant(NamedTuple):
    """Another way to write an expression."""

    text: str
    slip: Slip | None = None
    is_detour: bool = False


def edits_of_expressions(statement: ast.stmt, outer: dict[str, Any]) -> Iterator[Edit]:
    """Each variant in each place, and also in all places that read alike: a slip gets copied."""
    scope = _scope_of(statement, outer)
    alike = defaultdict(list)
    for line, parent, field_name, place, node in _expressions(statement):
        for variant in dict.fromkeys(_variants_of(node, parent, field_name, scope)):
            if variant.text == code_of(node):
                continue
            new = parsed(variant.text, node.lineno).value
            if isinstance(getattr(node, "ctx", None), ast.Store):
                new = parsed(f"{variant.text} = 0", node.lineno).targets[0]
            change = Change(parent, field_name, place, new)
            edit = Edit((node.lineno,), [change], variant.slip, variant.is_detour)
            if field_name == "orelse" and variant.text in names_in(line, ast.Store):
                edit.slip = Slip.FORGETS_EARLIER_ROUNDS  # as `found = ... else None` does
            alike[variant.slip or (code_of(node), variant.text)].append((node, edit))
            yield edit
    for group in alike.values():
        yield from _all_at_once(group)


def _all_at_once(group: list[tuple[ast.expr, Edit]]) -> Iterator[Edit]:
    by_place = defaultdict(list)
    for node, edit in group:
        by_place[node].append(edit)
    if 1 < len(by_place) and (len(by_place) <= MOST_COPIES or group[0][1].slip):
        # Two start values may each need another end of the scale.
        choices = [edits[: 2 if len(by_place) == 2 else 1] for edits in by_place.values()]
        for edits in itertools.product(*choices):
            lines = tuple(sorted({edit.lines[0] for edit in edits}))
            way = Way.CHANGES_EACH if len(lines) > 1 else Way.CHANGES
            yield replace(edits[0], lines=lines, changes=[e.changes[0] for e in edits], way=way)


def _scope_of(statement: ast.stmt, outer: dict[str, Any]) -> Scope:
    parameters = parameters_in(statement)
    variables = list(dict.fromkeys(parameters + names_in(statement, ast.Store)))
    known = {*variables, *outer, *dir(builtins)}
    flags, look_ups = [], {}
    for node in ast.walk(statement):
        match node:
            case ast.Assign(value=ast.Compare() | ast.BoolOp() | ast.Constant(value=bool())):
                flags.append(ast.unparse(node.targets[0]))
            case ast.Subscript(value=ast.Name() | ast.Subscript(), slice=index):
                look_ups[code_of(node)] = not isinstance(index, ast.Slice)
    return Scope(
        parameters,
        variables,
        [name for name in names_in(statement) if name not in known],
        flags,
        [name for name, value in outer.items() if callable(value)],
        [text for text, is_plain in look_ups.items() if is_plain][:MOST_LOOK_UPS],
    )


def _expressions(
    parent: ast.AST, line: Any = None
) -> Iterator[tuple[ast.stmt, ast.AST, str, int | None, ast.expr]]:
    """Each expression, with its statement and the place that holds it."""
    line = parent if isinstance(parent, ast.stmt) else line
    for name, held in ast.iter_fields(parent):
        for place, node in enumerate(held) if isinstance(held, list) else [(None, held)]:
            is_text = isinstance(parent, ast.Expr) and isinstance(node, ast.Constant)
            is_a_hint = name in ("annotation", "returns", "format_spec")
            if is_text or is_a_hint or isinstance(node, ast.Assert):
                continue
            is_part = isinstance(node, ast.Slice | ast.Starred) or isinstance(parent, ast.JoinedStr)
            if isinstance(node, ast.expr) and not is_part:
                yield line, parent, name, place, node
            if isinstance(node, ast.AST):
                yield from _expressions(node, line)


def _variants_of(
    node: ast.expr, parent: ast.AST, field_name: str, scope: Scope
) -> Iterator[Variant]:
    if any(isinstance(each, ast.Slice) for each in getattr(node, "elts", [])):
        return  # NumPy's `[:, 0]` cannot stand alone
    if field_name == "func":
        yield from map(Variant, _other_functions(node, scope))
        return
    yield from _by_role(node, parent, field_name, scope)
    yield from map(Variant, _other_operators(node))
    yield from (Variant(text, Slip.NOT_COMPARED) for text in _each_part_compared(node))
    yield from map(Variant, _other_orders(node))
    yield from map(Variant, _idioms(node, parent, field_name, scope))
    yield from map(Variant, _names_exchanged(node, scope))
    for variant in _other_values(node, scope):
        # Almost any name is true, so another one in a test only switches that test off.
        yield variant._replace(is_detour=variant.is_detour or _is_tested(parent, field_name))
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    yield from (Variant(text, is_detour=True) for text in _shorter(node))
    yield from (Variant(text, is_detour=True) for text in _longer(node, parent, scope))


def _is_tested(parent: ast.AST, field_name: str) -> bool:
    return field_name in ("test", "ifs") or isinstance(parent, ast.BoolOp)


def _by_role(node: ast.expr, parent: ast.AST, field_name: str, scope: Scope) -> Iterator[Variant]:
    """Variants that depend on what the expression is used for."""
    code = code_of(node)
    if _is_tested(parent, field_name):
        match node:
            case ast.Name(id=name) if name not in scope.flags:
                yield Variant(f"{code} is not None", Slip.ZERO_IS_FALSE)
            case ast.UnaryOp(op=ast.Not(), operand=ast.Name(id=name)) if name not in scope.flags:
                yield Variant(f"{name} is None", Slip.ZERO_IS_FALSE)
        if not isinstance(node, ast.Compare | ast.UnaryOp | ast.Constant):
            yield Variant(f"not {code}")
    is_start = isinstance(parent, ast.Assign | ast.Tuple | ast.IfExp | ast.arguments)
    if is_start and (number := re.fullmatch(r"\(?-?(\d+|float\('-?inf'\)|(math\.)?inf)\)?", code)):
        slip = Slip.STARTS_NEAR_ZERO if number[1] in ("0", "1") else Slip.STARTS_AT_WRONG_END
        by_side = [f"{-FAR} if {name} else {FAR}" for name in scope.parameters[1:]]
        yield from (Variant(text, slip) for text in [str(-FAR), str(FAR), *by_side])
    if field_name in ("value", "args") and not isinstance(parent, ast.Subscript | ast.Attribute):
        if shared := re.fullmatch(
            r"(?:list|copy\.copy|copy)\((\w+)\)|(\w+)(?:\[:\]|\.copy\(\))", code
        ):
            yield Variant(f"[list(_) for _ in {shared[1] or shared[2]}]", Slip.SHALLOW_COPY)
        elif isinstance(node, ast.Name) and isinstance(parent, ast.Assign):
            yield Variant(f"[list(_) for _ in {code}]", Slip.SHALLOW_COPY)


def _other_functions(node: ast.expr, scope: Scope) -> Iterator[str]:
    owner, dot, name = ast.unparse(node).rpartition(".")
    for group in map(str.split, CONFUSED):
        if name in group:
            yield from (f"{owner}{dot}{other}" for other in group)
    if owner == "ttt" or (isinstance(node, ast.Name) and not hasattr(builtins, name)):
        yield from (scope.variables if name in scope.variables else scope.functions)


def _other_operators(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                for sign in OPPOSITES.get(type(op)) or COMPARISONS:
                    new = parsed(f"a {sign} b", 1).value.ops
                    yield code_with(node, ops=[*ops[:place], *new, *ops[place + 1 :]])
                    yield code_with(node, ops=new * len(ops))
        case ast.BinOp(left=left, right=right):
            yield from (f"({code_of(left)} {sign} {code_of(right)})" for sign in ARITHMETIC)
            if code_of(right) == "2":
                yield f"({code_of(left)} ** 2)"
        case ast.BoolOp(op=op):
            yield code_with(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
        case ast.UnaryOp(operand=operand):
            yield code_of(operand)


def _each_part_compared(node: ast.expr) -> Iterator[str]:
    """For `a and b and c == x`, and for `a == x or y`."""
    if isinstance(node, ast.BoolOp):
        first, last = node.values[0], node.values[-1]
        bare = [each for each in node.values if not isinstance(each, ast.Compare)]
        if isinstance(last, ast.Compare):
            compared = {each: ast.Compare(each, last.ops, last.comparators) for each in bare}
            yield code_with(node, values=[compared.get(each, each) for each in node.values])
        if isinstance(first, ast.Compare):
            compared = {each: ast.Compare(first.left, first.ops[:1], [each]) for each in bare}
            yield code_with(node, values=[compared.get(each, each) for each in node.values])


def _other_orders(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.BinOp(left=left, right=right):
            yield code_with(node, left=right, right=left)
        case ast.BoolOp(values=[first, second, *rest]):
            yield code_with(node, values=[second, first, *rest])
        case ast.IfExp(body=body, orelse=orelse):
            yield code_with(node, body=orelse, orelse=body)
        case ast.Subscript(value=ast.Subscript(slice=row) as outer, slice=col):
            yield f"{code_of(outer.value)}[{ast.unparse(col)}][{ast.unparse(row)}]"
        case (
            ast.Call(args=items)
            | ast.Tuple(elts=items)
            | ast.List(elts=items)
            | ast.Dict(values=items)
        ) if len(items) < 7:
            field_name = {ast.Call: "args", ast.Dict: "values"}.get(type(node), "elts")
            for a, b in itertools.combinations(range(len(items)), 2):
                exchanged = list(items)
                exchanged[a], exchanged[b] = items[b], items[a]
                yield code_with(node, **{field_name: exchanged})
            if isinstance(node, ast.List):
                yield f"tuple({code_of(node)})"


def _names_exchanged(node: ast.expr, scope: Scope) -> Iterator[str]:
    """`3 * col + row` for `3 * row + col`."""
    names = [name for name in names_in(node) if name in scope.variables]
    if isinstance(node, ast.BinOp | ast.Compare) and len(names) == 2:
        other = dict(zip(names, reversed(names), strict=True))
        yield re.sub(r"\b\w+\b", lambda word: other.get(word[0], word[0]), code_of(node))


def _other_values(node: ast.expr, scope: Scope) -> Iterator[Variant]:
    """A constant for a constant and a name for a name. One for the other is more of a detour."""
    same: list[Any] = []
    other: list[str] = []
    match node:
        case ast.Constant(value=None | True | False):
            same, other = [None, True, False], [*scope.variables, "0", "'draw'"]
            other += [f"not {name}" for name in scope.parameters]
        case ast.Constant(value=int(number) | float(number)):
            same = [number + 1, number - 1, -number, 0, 1, 2, 3, 10]
            same += [10 * number] if number >= 10 else []
            same += [f"{round(number**2)} ** 0.5"] if number % 1 else []  # a rounded root
            other = [*scope.variables, "None"]
        case ast.Constant(value=str(text)):
            same = [*map(repr, [*WORDS, "", "|", text.strip()]), *scope.variables]
            same += ["None", "True", "False"] if text in ("None", "True", "False", "") else []
        case ast.Subscript(ctx=ast.Load()):
            other = [*scope.look_ups, *scope.variables]
        case ast.Name(ctx=ast.Store()):
            same = scope.variables + scope.unassigned
        case ast.Name(id=name):
            same, other = scope.variables, ["'X'", "'O'", "' '", "True", "False", "0"]
            if name in scope.functions or name in scope.unassigned:  # named, but never called
                other += [f"{name}({', '.join(scope.parameters[:n])})" for n in range(5)]
                same = scope.functions if name in scope.functions else same
            other += [f"{name}()"] if name in scope.parameters else []
    yield from (Variant(str(value)) for value in same)
    yield from (Variant(text, is_detour=True) for text in other)


def _shorter(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.BinOp(left=left, right=right):
            yield from map(code_of, [left, right])
        case ast.BoolOp(values=values):
            for value in values:
                yield code_with(node, values=[each for each in values if each is not value])
        case ast.Call(args=[only]) if not isinstance(only, ast.Starred):
            yield code_of(only)
        case ast.Call(func=ast.Name(id="range"), args=[_, stop]):
            yield f"range({code_of(stop)})"
        case ast.Subscript(value=whole) | ast.Call(func=ast.Attribute(value=whole), args=[]):
            yield code_of(whole)


def _longer(node: ast.expr, parent: ast.AST, scope: Scope) -> Iterator[str]:
    code = code_of(node)
    is_argument = isinstance(
        parent, ast.Call | ast.Tuple | ast.Return | ast.GeneratorExp | ast.ListComp
    )
    if isinstance(node, ast.Name | ast.Call) and (
        is_argument
        or isinstance(parent, ast.Compare | ast.Assign | ast.AugAssign | ast.Slice | ast.Subscript)
    ):
        yield from (f"({code} + 1)", f"({code} - 1)", f"(-{code})", f"(not {code})")
    if isinstance(node, ast.Call) and isinstance(parent, ast.AugAssign):
        yield f"({code} ** 2)"
    if isinstance(node, ast.BinOp) and is_argument:
        yield f"(-{code})"
    absent = [name for name in scope.parameters if name not in names_in(node)]
    if isinstance(node, ast.Call) and ast.unparse(node.func) in scope.functions:
        if rest := scope.parameters[len(node.args) :]:
            yield code_with(node, args=[*node.args, *map(ast.Name, rest)])
    if isinstance(node, ast.Tuple | ast.Call | ast.BinOp) and isinstance(parent, ast.Assign):
        for start, stop in itertools.combinations(range(len(absent) + 1), 2):
            yield f"({code}, {', '.join(absent[start:stop])})"  # a longer key for a cache


def _idioms(node: ast.expr, parent: ast.AST, field_name: str, scope: Scope) -> Iterator[str]:
    """Pieces that the functions of this course often lack."""
    code, board = code_of(node), next(iter(scope.parameters), None)
    if field_name == "iter":
        yield from (f"reversed({code})", f"list({code})")
    if field_name == "test" and board:
        yield f"({code} or not any(' ' in _ for _ in {board}))"
    match node:
        case ast.Compare(ops=[ast.Eq(), ast.Eq()], comparators=[_, last]):
            # Squares that are only equal to each other may be empty, or the other player's.
            tests = ["!= ' '", *(f"== {name}" for name in scope.parameters[1:])]
            yield from (f"({code} and {code_of(last)} {test})" for test in tests)
        case ast.Compare(left=ast.Name(id=name), ops=[ast.Lt() | ast.LtE()]):
            yield f"(0 <= {name} and {code})"
        case ast.Compare(left=left, comparators=[ast.Constant(value="X" | "O" | "draw")]):
            yield f"({code_of(left)} is not None)"
        case ast.Constant(value="X" | "O") if isinstance(parent, ast.Assign):
            yield from (f"('O' if {name} else 'X')" for name in scope.parameters[1:])
        case ast.BinOp(left=ast.Name(id=row), op=ast.Add(), right=ast.Name(id=col)):
            yield f"(3 * {row} + {col})"
        case ast.BinOp(left=ast.BinOp(op=ast.Mult()) as product, right=ast.Constant(value=2)):
            yield f"({code_of(product.left)} * {code_of(product.right)} ** 2)"
        case ast.Name() if field_name == "slice":
            yield f"(2 - {code})"
        case ast.Name() if isinstance(parent, ast.Return) and board:
            yield f"{code}({board})"
        case ast.Name() if isinstance(parent, ast.Call) and _calls(parent, "append"):
            yield f"list({code})"
        case ast.Call(args=[ast.Name(id=name)]) if _calls(node, "len"):
            yield f"len({name}[0])"
        case ast.Call(args=[ast.Name(id=name)], keywords=[]) if _calls(node, "max", "min"):
            yield f"{code_of(node.func)}({name}, key={name}.get)"
        case ast.Call(keywords=[]) if _calls(node, "sort", "sorted"):
            yield code_with(node, keywords=[ast.keyword("reverse", ast.Constant(True))])
        case ast.Lambda(args=ast.arguments(args=[only]), body=body):  # keep a loop's values
            kept = [name for name in names_in(body) if name in scope.variables and name != only.arg]
            defaults = "".join(f", {name}={name}" for name in kept)
            yield f"(lambda {only.arg}{defaults}: {code_of(body)})"


def _calls(call: ast.Call, *names: str) -> bool:
    return ast.unparse(call.func).rpartition(".")[2] in names
