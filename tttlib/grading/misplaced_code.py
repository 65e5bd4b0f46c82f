"""Says where an answer is when it stands where Python cannot use it."""

import itertools
import re

from tttlib.grading.programs import Program, defines
from tttlib.grading.results import Result


def with_whereabouts(result: Result, program: Program, name: str) -> Result:
    """The same status, with the code to read and a word on where it stands."""
    cells = [cell.strip() for cell in program.cells if defines(cell, name)]
    if cells and not result.source:
        result = result._replace(source=cells[-1])
    if result.status == "passed":
        return result
    if result.status == "missing":
        for text in program.texts:
            if re.search(rf"(?m)^def +{name}\(", text):
                sentence = (
                    f"The code of `{name}` is in a text cell, which Python does not run. "
                    "Change that cell's type from Markdown or Raw to Code."
                )
                return result._replace(sentences=[sentence], source=text.strip())
    filled = [cell for cell in program.cells if cell.strip()]
    for cell, following in itertools.pairwise(filled):
        if re.findall(r"(?m)^def +(\w+)", cell)[-1:] == [name] and _continues_a_body(following):
            sentence = (
                f"The body of `{name}` is split over two cells, and Python reads each cell by "
                "itself. Put the whole function in one cell."
            )
            source = f"{cell.strip()}\n# ---- the next cell ----\n{following.rstrip()}"
            return result._replace(sentences=[*result.sentences, sentence], source=source)
    return result


def _continues_a_body(cell: str) -> bool:
    """True if, before any `def` of its own, it starts indented or has a `return`."""
    start = re.split(r"(?m)^\s*(?:def |class |@)", cell)[0]
    code = [line for line in start.split("\n") if line.strip() and not line.strip().startswith("#")]
    is_indented = bool(code) and code[0][0] in " \t" and "check(" not in code[0]
    return is_indented or any(re.match(r"\s*return\b", line) for line in code)
