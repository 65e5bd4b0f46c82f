"""Turns a submitted file into Python statements, and picks those that one function needs.

Nothing else is ever run. So check cells, games, slow experiments and broken cells cost nothing.
"""

import ast
import json
import logging
import re
import symtable
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

import nbformat
from bs4.dammit import UnicodeDammit

# Tried in this order, after a byte-order mark. Latin-1 takes any bytes, so nothing is guessed.
ENCODINGS = ["utf-8", "cp1252", "latin-1"]
# It would warn of undecodable characters in an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# A line that starts a new top-level statement, unless it follows a decorator.
STATEMENT_START = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b|$)")


@dataclass
class Statement:
    source: str
    kind: str  # "import", "definition" or "other"
    binds: set[str]
    reads: set[str]
    changes: set[str]  # as in `LINES.append(...)`; for a definition, when it is called
    calls: str = ""  # for a bare `set_up()`


@dataclass
class Program:
    statements: list[Statement] = field(default_factory=list)
    syntax_errors: dict[str, str] = field(default_factory=dict)  # by the function that they spoil

    def defines(self, name: str) -> bool:
        own = (s for s in self.statements if s.kind != "import")
        return name in self.syntax_errors or any(name in s.binds for s in own)

    def needed_by(self, name: str) -> list[str]:
        """The statements, in order, that give this name and all that it uses their values."""
        imported = {n for s in self.statements if s.kind == "import" for n in s.binds}
        effects = {n: s.changes for s in self.statements if s.kind == "definition" for n in s.binds}
        needed = {name, "*"}
        chosen: set[int] = set()
        while True:
            before = len(chosen)
            for index, statement in enumerate(self.statements):
                changes = statement.changes if statement.kind == "other" else set()
                if statement.calls not in needed:
                    changes = changes | effects.get(statement.calls, set())
                if (statement.binds | (changes - imported)) & needed:
                    chosen.add(index)
                    needed |= statement.reads
            if len(chosen) == before:
                break
        picked = [self.statements[index] for index in sorted(chosen)]
        # The learner's own definition counts, even if an import cell comes after it.
        picked.sort(key=lambda s: not (s.kind == "import" and s.binds & {name, "*"}))
        return [statement.source for statement in picked]


def read_program(filename: str, content: bytes) -> Program:
    """Raises a ValueError whose text can follow "could not be read:"."""
    text = UnicodeDammit(content, user_encodings=ENCODINGS).unicode_markup or ""
    text = re.sub(r"\r\n?", "\n", text)
    if not text.strip():
        raise ValueError("it is empty")
    is_script = filename.lower().endswith(".py")
    cells = re.split(r"(?m)^# (?:In\[.*\]:|%%.*)$", text) if is_script else _code_cells(text)
    program = Program()
    for cell in cells:
        cell = cell.replace("\r\n", "\n").lstrip("\ufeff\n")
        if not cell.startswith("%%") or cell.startswith(PYTHON_CELL_MAGICS):
            _add_cell(program, cell)
    return program


def _code_cells(text: str) -> list[str]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        cut_short = text.lstrip().startswith("{")
        raise ValueError(
            "it is truncated or damaged" if cut_short else "it is not a notebook"
        ) from error
    try:
        if "cells" not in data:
            data = nbformat.convert(nbformat.reader.reads(text), 4)
        return ["".join(c.get("source", "")) for c in data["cells"] if c["cell_type"] == "code"]
    except Exception as error:  # JSON can have any shape
        raise ValueError("it is not a notebook") from error


def _add_cell(program: Program, cell: str) -> None:
    if _add(program, cell) is not None:
        # IPython lets a whole cell be indented, and has lines that are not Python.
        cell = re.sub(r"(?m)^([ \t]*)(?:[!?]|%+[a-z]).*$", r"\1pass", textwrap.dedent(cell))
        if _add(program, cell) is not None:
            for chunk in _chunks(cell):
                if error := _add(program, chunk):
                    program.syntax_errors |= dict.fromkeys(
                        re.findall(r"(?m)^def +(\w+)", chunk), error
                    )


def _chunks(cell: str) -> list[str]:
    chunks = [""]
    for line in cell.split("\n"):
        if STATEMENT_START.match(line) and not re.fullmatch(r"(@.*\n)+", chunks[-1]):
            chunks.append("")
        chunks[-1] += line + "\n"
    return chunks


def _add(program: Program, source: str) -> str | None:
    """Add all of the source's statements, or none of them and return what is wrong."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = list(_statements(source))
    except SyntaxError as error:
        return f"{error.msg}: {(error.text or '').strip()[:100]}"
    except (ValueError, RecursionError, MemoryError):
        return "it is not Python that can be read"
    program.statements += statements
    return None


def _statements(source: str) -> Iterator[Statement]:
    lines = source.split("\n")
    for node in ast.parse(source).body:
        if isinstance(node, DEFINITIONS):
            first = min(each.lineno for each in [node, *node.decorator_list])
            text, kind = "\n".join(lines[first - 1 : node.end_lineno]), "definition"
        else:
            text = ast.unparse(node)
            kind = "import" if isinstance(node, ast.Import | ast.ImportFrom) else "other"
        if text.startswith("from __future__"):
            continue
        # Type hints are not evaluated, so what only they mention is not needed.
        table = symtable.symtable(f"from __future__ import annotations\n{text}", "", "exec")
        binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        binds = binds - {"annotations"} | ({"*"} if text.endswith("import *") else set())
        reads = _global_names(table) - (binds if isinstance(node, ast.For) else set())
        changes = _changed_names(node) & (reads | binds)
        yield Statement(text, kind, binds, reads, changes, _called_name(node))


def _global_names(table: symtable.SymbolTable) -> set[str]:
    top = table.get_type() == "module"
    names = {
        s.get_name() for s in table.get_symbols() if (s.is_referenced() if top else s.is_global())
    }
    return names.union(*map(_global_names, table.get_children()))


def _changed_names(statement: ast.stmt) -> set[str]:
    names = set()
    for node in ast.walk(statement):
        target: ast.AST | None = None
        if isinstance(node, ast.Global):
            names.update(node.names)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            target = node.func
        elif isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            target = node
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            names.add(target.id)
    return names


def _called_name(node: ast.stmt) -> str:
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id=name))):
            return name
    return ""
