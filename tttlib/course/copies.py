"""Makes the learner copies from the solved notebooks."""

import hashlib
import itertools
import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from tttlib.checker.course import OUR_NAME, SOLVED_ONLY, current, is_tagged, solved_lessons
from tttlib.course.lessons import read_notebook, sources

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION *\n.*?^ *### END SOLUTION *$", re.M | re.S)
STUB = r"\1pass  # replace this line with your code"
LINK = re.compile(r"\[(?P<text>[^\]]*)\]\((\.\./)?(?P<page>\w+)\.ipynb(#[^)]*)?\)")
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def learner_copies(absent: Collection[str]) -> dict[str, bytes]:
    """Every other page, by its file's name."""
    if current().name != OUR_NAME:  # in our own folder, a learner may work in the copies
        _require_unedited_copies()
    pages = [path for name, path in sources().items() if name not in absent]
    return {path.name: learner_copy(path, absent) for path in pages}


def _require_unedited_copies() -> None:
    """A teacher may reword the wrong file."""
    for source in solved_lessons(current().place):
        copy = current().place / source.name
        if copy.exists() and not untouched_version(copy.read_bytes()):
            raise ValueError(
                f"{copy} has been edited, but the lesson is made from {source}. Make your change "
                "there, and run tttlib build."
            )


def learner_copy(solved: Path, absent: Collection[str] = ()) -> bytes:
    """The notebook without answers, outputs, or anything that changes from run to run."""
    notebook = without_links_to(absent, solved)
    notebook.cells = [cell for cell in notebook.cells if not is_tagged(cell, SOLVED_ONLY)]
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells, 1):
        cell.id = f"cell-{number}"
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
        if cell.cell_type == "code":
            cell.source = SOLUTION.sub(STUB, cell.source)
            cell.outputs, cell.execution_count = [], None
            if re.search("### (BEGIN|END) SOLUTION", cell.source):
                raise ValueError(f"{solved.name}, cell {number}: a solution marker has no partner.")
        else:  # the copy lies one folder higher
            cell.source = cell.source.replace("](../", "](")
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python"},
        "tttlib": {"as_built": _fingerprint(notebook.cells), "course": current().name},
    }
    return as_bytes(notebook)


def as_bytes(notebook: Any) -> bytes:
    import nbformat

    return f"{nbformat.writes(notebook)}\n".encode()


def without_links_to(absent: Collection[str], source: Path) -> Any:
    """The notebook, with links to absent lessons turned into words that stay true later."""

    def replacement(link: re.Match[str]) -> str:
        return f"{link['text']} (handed out separately)" if link["page"] in absent else link[0]

    notebook = read_notebook(source)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(replacement, cell.source)
    return notebook


def _fingerprint(cells: list[Any]) -> str:
    """Copies from earlier releases carry this, so the way it is computed must not change."""
    text = json.dumps(["".join(cell["source"]) for cell in cells])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def course_of(content: bytes) -> str | None:
    """The name of the course that a notebook was handed out by, if it says so."""
    try:
        return str(json.loads(content)["metadata"]["tttlib"].get("course", OUR_NAME))
    except (ValueError, KeyError, TypeError, AttributeError):
        return None


def untouched_version(content: bytes) -> str | None:
    """The fingerprint that a copy was built with, or None if anybody has written in it."""
    try:
        notebook = json.loads(content)
        as_built, cells = notebook["metadata"]["tttlib"]["as_built"], list(notebook["cells"])
        # Running the last cell adds an empty one below it.
        while _fingerprint(cells) != as_built:
            if not cells or "".join(cells.pop()["source"]):
                return None
        return str(as_built)
    except (ValueError, KeyError, TypeError):
        return None


def set_aside(path: Path) -> Path:
    """Move a learner's file to a free name beside it."""
    names = (path.with_stem(f"{path.stem}_mine_{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
