"""The learner's own words in the project's text cells."""

import difflib
from functools import cache

from tttlib.course.lessons import read_notebook, sources

PROJECT = "11_project"
# A line this much like one of ours is ours, from another release.
ALIKE = 0.9


def own_words(texts: list[str]) -> str:
    cells = []
    for text in texts:
        lines = [own for line in text.split("\n") if (own := _own_part(line)) is not None]
        cells.append("\n".join(lines).strip())
    return "\n\n".join(cell for cell in cells if cell)


def _own_part(line: str) -> str | None:
    """None if the whole line is ours."""
    ours = _our_lines()
    if line.strip() in ours:
        return None
    for question in ours:
        # An answer may be typed straight after our question.
        if question.endswith(("?", ".")) and line.startswith(question):
            return line.removeprefix(question).strip()
    return None if difflib.get_close_matches(line, ours, 1, ALIKE) else line


@cache
def _our_lines() -> list[str]:
    """The longest first, so that the longest question is found first."""
    cells = read_notebook(sources()[PROJECT]).cells
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    lines = {line.strip() for text in texts for line in text.split("\n") if line.strip()}
    return sorted(lines, key=len, reverse=True)
