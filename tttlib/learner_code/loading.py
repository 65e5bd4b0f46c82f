"""`load_player`: a function out of another notebook."""

import ast
import contextlib
import itertools
import linecache
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, accepts, is_from_a_library, is_stub, name_of
from tttlib.learner_code.program import read_program
from tttlib.learner_code.source import defines
from tttlib.learner_code.state import with_helpers
from tttlib.learner_code.unattended import WithoutShownLosses, unattended

STATEMENT_SECONDS, SECONDS_FOR_A_MOVE = 30, 0.1
RUNS_ITS_CODE = r"(?m)^( *)(?:%time +|%%(?:time|capture)\b.*)"
_cell_numbers = itertools.count()
_being_loaded: set[Path] = set()


def load_player(file: str | Path, name: str = "league_move") -> Function:
    """Return the last written version of a function in another notebook or a .py file.

    This runs that file's code with your rights, so load only files that you trust.
    It skips the file's games, checks and magics, and your own names stay as they are.
    """
    path = Path(file).resolve()
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    if path in _being_loaded:
        raise ValueError(f"{path.name} needs itself.")
    try:
        cells = read_program(path.name, path.read_bytes()).cells
    except ValueError as error:
        raise ValueError(f"{path.name} could not be read: {error}.") from None
    names: dict[str, Any] = {"__name__": "__main__", "get_ipython": None}
    player, why = None, ""
    with _visiting(path), unattended(path.parent), Guard(seed=0) as guard:
        sys.path.insert(0, str(path.parent))
        guard.divert(time, "sleep", lambda _: None)
        for cell in cells:
            trouble = _run(cell, names, guard)
            value = names.get(name)
            if callable(value) and not (is_stub(value) or is_from_a_library(value)):
                player = value
            elif defines(cell, name):
                why = trouble
    if player is None:
        raise ValueError(f"{path.name} has no finished `{name}` of its own. {why}".strip())
    for helper in filter(is_stub, with_helpers(player)):
        raise ValueError(f"In {path.name}, `{name_of(helper)}` is not written yet.")
    if name == "league_move" and not accepts(player, 1):  # only the league passes `seconds`
        player.__defaults__ = (SECONDS_FOR_A_MOVE,)
    return player  # type: ignore[no-any-return]


def _run(cell: str, names: dict[str, Any], guard: Guard) -> str:
    """A statement that fails is left out. Returns what went wrong, if anything."""
    source = TransformerManager().transform_cell(re.sub(RUNS_ITS_CODE, r"\1", cell))
    filename, trouble = f"<loaded cell {next(_cell_numbers)}>", ""
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    try:
        statements = WithoutShownLosses().visit(ast.parse(source)).body
    except SyntaxError as error:
        return f"Python cannot read its cell: {error.msg}."

    def execute(statement: ast.stmt) -> None:
        exec(compile(ast.Module([statement], []), filename, "exec"), names)

    for statement in statements:
        if fault := guard.call(execute, [statement], STATEMENT_SECONDS).fault:
            trouble = f"Its cell {fault.what}."
    return trouble


@contextlib.contextmanager
def _visiting(path: Path) -> Iterator[None]:
    """The modules beside that file, and its figures, stay apart from the learner's."""
    beside = {module.stem for module in path.parent.glob("*.py")} - sys.stdlib_module_names
    figures = _open_figures()
    hidden = {name: sys.modules.pop(name) for name in beside if name in sys.modules}
    _being_loaded.add(path)
    try:
        yield
    finally:
        _being_loaded.remove(path)
        for name in beside:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)
        for number in _open_figures() - figures:
            sys.modules["matplotlib.pyplot"].close(number)


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()
