"""Small changes inside one line, at each of its expressions."""

import ast
import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tttlib.checker.edit import Change, Edit, Slip, names_in, parsed
from tttlib.checker.scope import code_of, scope_of
from tttlib.checker.variants import variants_of


def edits_in_a_line(statement: ast.stmt, outer: dict[str, Any]) -> Iterator[Edit]:
    """Each variant in each place, and also in all places that read alike: a slip gets copied."""
    scope = scope_of(statement, outer)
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
                edit.slip = (
                    Slip.FORGETS_EARLIER_ROUNDS
                )  # `found = ... else None` forgets earlier rounds
            alike[variant.slip or (code_of(node), variant.text)].append((node, edit))
            yield edit
    for group in alike.values():
        yield from _all_at_once(group)


def _all_at_once(group: list[tuple[ast.expr, Edit]]) -> Iterator[Edit]:
    by_place = defaultdict(list)
    for node, edit in group:
        by_place[node].append(edit)
    if 1 < len(by_place) <= 4:
        # Two start values may each need another end of the scale.
        choices = [edits[: 2 if len(by_place) == 2 else 1] for edits in by_place.values()]
        for edits in itertools.product(*choices):
            lines = tuple(sorted({edit.lines[0] for edit in edits}))
            yield replace(edits[0], lines=lines, changes=[edit.changes[0] for edit in edits])


def _expressions(
    parent: ast.AST, line: Any = None
) -> Iterator[tuple[ast.stmt, ast.AST, str, int | None, ast.expr]]:
    """Each expression, with its statement and the place that holds it."""
    line = parent if isinstance(parent, ast.stmt) else line
    for name, held in ast.iter_fields(parent):
        for place, node in enumerate(held) if isinstance(held, list) else [(None, held)]:
            is_text = isinstance(parent, ast.Expr) and isinstance(node, ast.Constant)
            if (
                is_text
                or name in ("annotation", "returns", "format_spec")
                or isinstance(node, ast.Assert)
            ):
                continue
            is_part = isinstance(node, ast.Slice | ast.Starred) or isinstance(parent, ast.JoinedStr)
            if isinstance(node, ast.expr) and not is_part:
                yield line, parent, name, place, node
            if isinstance(node, ast.AST):
                yield from _expressions(node, line)
