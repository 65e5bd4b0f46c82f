"""Pieces that the functions of this course often lack, as variants of an expression."""

import ast
from collections.abc import Iterator

from tttlib.checker.edit import names_in
from tttlib.checker.scope import Scope, code_of, code_with


def idioms(node: ast.expr, parent: ast.AST, field_name: str, scope: Scope) -> Iterator[str]:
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
