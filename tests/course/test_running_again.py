"""A learner goes back and runs a cell again. It shows what it showed the first time."""

import re

import pytest
from kernel import started_kernel
from support import SOLVED

from tttlib.checker.course import code_cells

# A match has its own seed. Checks change no variable, as tests/checker shows.
LEFT_OUT = re.compile(r"^match\(|^ttt\.(check|status)\(")

# A prediction shows its answer at once, so that the answers are compared too.
ANSWER_AT_ONCE = """
import tttlib
tttlib.predict = lambda question, function, *args, options=None: function(*args)
"""


def shown(cell):
    """What the cell printed, its result as text, and its charts."""
    printed = "".join(output.get("text", "") for output in cell.outputs)
    results = [out.data["text/plain"] for out in cell.outputs if "execution_count" in out]
    charts = [out.data["image/png"] for out in cell.outputs if "image/png" in out.get("data", ())]
    return printed, results, charts


@pytest.mark.slow
@pytest.mark.parametrize("path", [*SOLVED[8:10], *SOLVED[11:13]], ids=lambda path: path.stem)
def test_cells_show_the_same_when_run_again_backwards(path, tmp_path):
    code = [source for source in code_cells(path) if not LEFT_OUT.search(source)]
    with started_kernel(tmp_path) as kernel:
        ran = kernel.run([ANSWER_AT_ONCE, *code, *reversed(code)])
    first_time = {}
    for cell in ran:
        assert shown(cell) == first_time.setdefault(cell.source, shown(cell)), cell.source
