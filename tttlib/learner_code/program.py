"""The cells of a notebook or a script."""

import ast
import codecs
import json
import re
import warnings
from importlib.util import decode_source
from typing import NamedTuple

from tttlib.learner_code.source import defines

# A line that starts a new top-level statement, unless it follows a decorator.
STATEMENT_START = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b|$)")


class Program(NamedTuple):
    cells: list[str]  # of code
    texts: list[str]  # Markdown and raw cells

    def defines(self, name: str) -> bool:
        return any(defines(cell, name) for cell in self.cells)


def read_program(filename: str, content: bytes) -> Program:
    """Raises a ValueError whose text can follow "could not be read:"."""
    if not content.removeprefix(codecs.BOM_UTF8).strip():
        raise ValueError("it is empty")
    if filename.lower().endswith(".py"):
        try:
            text = decode_source(content)
        except (SyntaxError, UnicodeError) as error:
            raise ValueError("Python reads only UTF-8, or what a coding line names") from error
        sections = re.split(r"(?m)^# (?:In\[.*\]:|%%.*)$", text)
        return Program([each for section in sections for each in statements(section)], [])
    cells = _notebook_cells(content)
    return Program(
        cells=[source for kind, source in cells if kind == "code"],
        texts=[source for kind, source in cells if kind != "code"],
    )


def _notebook_cells(content: bytes) -> list[tuple[str, str]]:
    """The kind and the source of each cell."""
    try:
        data = json.loads(content)
    except UnicodeError as error:
        raise ValueError("its encoding is not UTF-8") from error
    except (ValueError, RecursionError) as error:
        problem = "truncated or damaged" if b"{" in content[:5] else "not a notebook"
        raise ValueError(f"it is {problem}") from error
    try:
        cells = [(cell["cell_type"], "".join(cell.get("source", ""))) for cell in data["cells"]]
    except (TypeError, KeyError, AttributeError) as error:  # JSON can have any shape
        raise ValueError("it is not a notebook") from error
    return [(kind, source.replace("\r\n", "\n").lstrip("\ufeff")) for kind, source in cells]


def statements(script: str) -> list[str]:
    """A script has no cells, so each statement becomes one. A broken one then costs only itself."""
    lines = script.split("\n")
    try:
        with warnings.catch_warnings(action="ignore"):
            ends = sorted({node.end_lineno or 0 for node in ast.parse(script).body})
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _statements_by_indentation(lines)
    return ["\n".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def _statements_by_indentation(lines: list[str]) -> list[str]:
    statements = [""]
    for line in lines:
        if STATEMENT_START.match(line) and not re.fullmatch(r"(@.*\n)+", statements[-1]):
            statements.append("")
        statements[-1] += line + "\n"
    return statements
