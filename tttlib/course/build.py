"""Makes the learner copies from the solved notebooks."""

import ast
import hashlib
import itertools
import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import nbformat

from tttlib.course.lessons import (
    SOLVED_ONLY,
    code_cells,
    is_tagged,
    read_notebook,
    solved_lessons,
    statements_in,
)
from tttlib.exercises.catalogue import EXERCISES

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION *\n.*?^ *### END SOLUTION *$", re.M | re.S)
STUB = r"\1pass  # replace this line with your code"
LINK = re.compile(r"\[(?P<text>[^\]]*)\]\((\.\./)?(?P<page>\w+)\.ipynb(#[^)]*)?\)")
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def learner_copy(solved: Path, absent: Collection[str] = ()) -> bytes:
    """The notebook without answers, outputs, or anything that changes from run to run."""
    notebook = read_notebook(solved)
    notebook.cells = [cell for cell in notebook.cells if not is_tagged(cell, SOLVED_ONLY)]
    remove_links(notebook, absent)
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
        "tttlib": {"as_built": _fingerprint(notebook.cells)},
    }
    return f"{nbformat.writes(notebook)}\n".encode()


def remove_links(notebook: Any, absent: Collection[str]) -> None:
    """Turn links to absent lessons into words that stay true when those lessons arrive."""

    def replacement(link: re.Match[str]) -> str:
        return f"{link['text']} (handed out separately)" if link["page"] in absent else link[0]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(replacement, cell.source)


def _fingerprint(cells: list[Any]) -> str:
    """Copies from earlier releases carry this, so the way it is computed must not change."""
    text = json.dumps(["".join(cell["source"]) for cell in cells])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def learner_copies(folder: Path) -> dict[Path, bytes]:
    """Where each lesson's copy belongs, and its content."""
    if not solved_lessons(folder):
        raise ValueError(
            f"There are no solved lessons in {folder / 'solutions'}. "
            "Run this in a checkout of the course, or name its notebooks folder."
        )
    return {folder / path.name: learner_copy(path) for path in solved_lessons(folder)}


def build(folder: Path) -> None:
    copies = learner_copies(folder)
    problems = [problem for path in solved_lessons(folder) for problem in _unchecked(path)]
    if problems:
        raise ValueError("\n".join(["Nothing was built: every exercise needs a check.", *problems]))
    for path, content in copies.items():
        if path.exists() and path.read_bytes() == content:
            continue
        if path.exists() and not untouched_version(path.read_bytes()):
            print(f"{path.name} had been edited. That version is now {set_aside(path).name}.")
        path.write_bytes(content)
        print(f"Wrote {path}")


def _unchecked(lesson: Path) -> Iterator[str]:
    """A sentence for each function to be written that has no check. A helper needs none."""
    cells = code_cells(lesson)
    code = [ast.unparse(statement) for cell in cells for statement in statements_in(cell)]
    for cell in filter(SOLUTION.search, cells):
        functions = [each for each in statements_in(cell) if isinstance(each, ast.FunctionDef)]
        if not functions and re.search("(?m)^def ", cell):
            yield f"{lesson.name}: Python cannot read this solution:\n{cell}"
        has_an_exercise = any(function.name in EXERCISES for function in functions)
        for function in functions:
            name, body = function.name, cell.split("\n")[function.lineno : function.end_lineno]
            elsewhere = " ".join(each for each in code if each != ast.unparse(function))
            is_hidden = f"def {name}(" not in SOLUTION.sub("", cell)
            is_unused = not (has_an_exercise or re.search(rf"\b{name}\b", elsewhere))
            if name in EXERCISES:
                if not re.search(rf"\bcheck\({name}\b", elsewhere):
                    yield f"{lesson.name}: {name} needs a cell with ttt.check({name})."
            elif "### BEGIN SOLUTION" in "".join(body) or (is_hidden and is_unused):
                yield f"{lesson.name}: {name} is not in the catalogue, in tttlib/exercises/."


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
