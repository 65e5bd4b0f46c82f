"""IPython as the grader runs it: no shell commands, no installs, and nothing to look at."""

import contextlib
import dis
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from tttlib.learner_code.unattended import WithoutShownLosses, unattended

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
    files: Path  # the scratch copy of what the learner has handed in
    # What an excused statement would have made, such as Colab's `drive`. Its uses are excused too.
    lacking: set[str]

    @contextlib.contextmanager
    def as_a_new_kernel(self, folder: str, may_run_statement: Callable[[], bool]) -> Iterator[None]:
        """A learner's notebooks share a process, because the checker's tables are slow to build."""
        self.may_run_statement, self.lacking = may_run_statement, set()
        place = self.files / folder
        with unattended(place if place.is_dir() else self.files.parent):
            # A module that was uploaded by itself may have come to lie in another folder.
            sys.path += ["", *sorted({str(path.parent) for path in self.files.rglob("*.py")})]
            yield
        for name, module in list(sys.modules.items()):
            file = getattr(module, "__dict__", {}).get("__file__")  # this wakes no lazy module
            if file and file.startswith(str(self.files)):
                del sys.modules[name]
        self.reset()  # type: ignore[no-untyped-call]
        self.compile.reset_compiler_flags()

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


def new_shell(files: Path) -> GradingShell:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = GradingShell.instance(config=config, displayhook_class=UnseenOutput)
    shell.files = files
    shell.ast_transformers.append(WithoutShownLosses())
    return shell
