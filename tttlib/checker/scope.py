"""The names and pieces of a learner's function that an edit may bring in."""

import ast
import builtins
import copy
from typing import Any, NamedTuple

from tttlib.checker.edit import names_in, parameters_in
from tttlib.learner_code.inspection import Function

MOST_LOOK_UPS = 8


class Scope(NamedTuple):
    parameters: list[str]
    variables: list[str]
    unassigned: list[str]  # read, but given a value nowhere
    flags: list[str]  # the variables that hold True or False
    functions: dict[str, Function]
    look_ups: list[str]


def scope_of(statement: ast.stmt, outer: dict[str, Any]) -> Scope:
    parameters = parameters_in(statement)
    variables = list(dict.fromkeys(parameters + names_in(statement, ast.Store)))
    known = {*variables, *outer, *vars(builtins)}
    look_ups = [code_of(node) for node in ast.walk(statement) if _is_plain_look_up(node)]
    flags = [
        ast.unparse(node.targets[0])
        for node in ast.walk(statement)
        if isinstance(node, ast.Assign)
        and (
            isinstance(node.value, ast.Compare | ast.BoolOp)
            or code_of(node.value) in ("True", "False")
        )
    ]
    return Scope(
        parameters,
        variables,
        [name for name in names_in(statement) if name not in known],
        flags,
        {name: value for name, value in outer.items() if callable(value)},
        list(dict.fromkeys(look_ups))[:MOST_LOOK_UPS],
    )


def _is_plain_look_up(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Subscript)
        and isinstance(node.value, ast.Name | ast.Subscript)
        and not isinstance(node.slice, ast.Slice)
    )


def code_of(node: ast.AST) -> str:
    text = ast.unparse(node)
    is_loose = isinstance(
        node,
        ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.UnaryOp | ast.Lambda | ast.NamedExpr,
    )
    return f"({text})" if is_loose else text


def code_with(node: ast.AST, **fields: Any) -> str:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return code_of(changed)
