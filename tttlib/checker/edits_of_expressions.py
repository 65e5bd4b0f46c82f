"""Small changes inside one line, at each of its expressions."""

import ast
import builtins
import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tttlib.checker.edit import Change, Edit, Slip, Way, code_of, names_in, parameters_in, parsed
from tttlib.checker.variants import Scope, variants_of

MOST_LOOK_UPS = 8
MOST_COPIES = 4  # of a slip that has no name


def edits_of_expressions(statement: ast.stmt, outer: dict[str, Any]) -> Iterator[Edit]:
    """Each variant in each place, and also in all places that read alike: a slip gets copied."""
    scope = _scope_of(statement, outer)
    alike = defaultdict(list)
    for line, parent, field_name, place, node in _expressions(statement):
        for variant in dict.fromkeys(variants_of(node, parent, field_name, scope)):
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
            way = Way.CHANGES_EACH if lines[1:] else Way.CHANGES
            yield replace(edits[0], lines=lines, changes=[e.changes[0] for e in edits], way=way)


def _scope_of(statement: ast.stmt, outer: dict[str, Any]) -> Scope:
    parameters = parameters_in(statement)
    variables = list(dict.fromkeys(parameters + names_in(statement, ast.Store)))
    known = {*variables, *outer, *vars(builtins)}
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
