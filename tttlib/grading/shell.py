"""IPython as the grader runs it: no shell commands, no installs, and nothing to look at."""

from collections.abc import Callable
from types import CodeType
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

# These run Python, or change what later Python sees. Every other magic does nothing.
MAGICS = {
    *("time", "prun", "capture", "run", "writefile", "file"),
    *("cd", "pwd", "env", "set_env", "reset", "reset_selective", "xdel"),
}
# The learner had a keyboard and packages of their own, so for them the cell went on.
NOT_THEIR_FAULT = (EOFError, ModuleNotFoundError)


class UnseenOutput(DisplayHook):
    def compute_format_data(self, result: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {}


class GradingShell(InteractiveShell):
    # Asked before each top-level statement. If it says no, the cell ends there.
    may_run_statement: Callable[[], bool]

    async def run_code(
        self, code_obj: CodeType, result: ExecutionResult | None = None, *, async_: bool = False
    ) -> bool:
        """True if the cell must end."""
        if not self.may_run_statement():
            return True
        has_failed = await super().run_code(code_obj, result, async_=async_)  # type: ignore[no-untyped-call]
        if has_failed and result and isinstance(result.error_in_exec, NOT_THEIR_FAULT):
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
    return GradingShell.instance(config=config, displayhook_class=UnseenOutput)
