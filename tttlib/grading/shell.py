"""IPython as the grader runs it: no shell commands, no installs, and nothing to look at."""

import ast
import dis
import functools
from collections.abc import Callable
from types import CodeType
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

import tttlib

# These run Python, or change what later Python sees. Every other magic does nothing.
MAGICS = {
    *("time", "prun", "capture", "run", "writefile", "file"),
    *("cd", "pwd", "env", "set_env", "reset", "reset_selective", "xdel"),
}
# The learner had a keyboard and packages of their own, so for them the cell went on.
NOT_THEIR_FAULT = (EOFError, ModuleNotFoundError)
WIDGETS = ("play", "explore", "step_through", "predict", "score_tree")
SLOW = (*WIDGETS, "plot_tree", "tournament", "status", "export_game")


class Postponed:
    """Stands for the result of a call, which is made only if the learner's code looks into it."""

    def __init__(self, call: Callable[[], Any]) -> None:
        self._value = functools.cache(call)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # IPython asks for ways to draw it
            raise AttributeError(name)
        return getattr(self._value(), name)

    def __bool__(self) -> bool:
        return bool(self._value())

    def plot(self) -> "Postponed":
        return Postponed(lambda: self._value().plot())


def _postponing(name: str) -> Callable[..., Postponed]:
    def postpone(*args: Any, **options: Any) -> Postponed:
        return Postponed(lambda: tttlib.__getattr__(name)(*args, **options))

    return postpone


class WithoutShownLosses(ast.NodeTransformer):
    """`find_loss` may return None, which nothing can stand for. It runs unless it is only shown."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        is_shown = isinstance(node.value, ast.Call) and ast.unparse(node.value.func).endswith(
            "find_loss"
        )
        return ast.copy_location(ast.Pass(), node) if is_shown else node


class UnseenOutput(DisplayHook):
    def compute_format_data(self, result: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {}


class GradingShell(InteractiveShell):
    # Asked before each top-level statement. If it says no, the cell ends there.
    may_run_statement: Callable[[], bool]
    # What an excused statement would have made, such as Colab's `drive`. Its uses are excused too.
    lacking: set[str]

    async def run_code(
        self, code_obj: CodeType, result: ExecutionResult | None = None, *, async_: bool = False
    ) -> bool:
        """True if the cell must end."""
        if not self.may_run_statement():
            return True
        has_failed = await super().run_code(code_obj, result, async_=async_)  # type: ignore[no-untyped-call]
        error = result.error_in_exec if has_failed and result else None
        is_a_sequel = isinstance(error, NameError) and error.name in self.lacking
        if result and (is_a_sequel or isinstance(error, NOT_THEIR_FAULT)):
            steps = dis.get_instructions(code_obj)
            self.lacking |= {step.argval for step in steps if step.opname == "STORE_NAME"}
            result.error_in_exec = None
            return False
        return bool(has_failed)

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name not in MAGICS:
            return None
        # A magic looks for its caller's variables, which this method puts one frame further up.
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name not in MAGICS:
            return None
        return super().run_cell_magic(magic_name, line, cell)  # type: ignore[no-untyped-call]

    def system(self, cmd: str) -> None:
        """A `!` line."""

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList:
        """A line such as `files = !ls`."""
        return SList()

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Nobody would read it, and it is slow to make."""

    def ask_exit(self) -> None:
        raise SystemExit


def new_shell() -> GradingShell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = GradingShell.instance(config=config, displayhook_class=UnseenOutput)
    shell.ast_transformers.append(WithoutShownLosses())
    for name in SLOW:
        setattr(tttlib, name, _postponing(name))
    return shell
