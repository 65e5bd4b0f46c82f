"""Makes the learner copies from the solved notebooks."""

import re
from pathlib import Path

import nbformat

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION *\n.*?^ *### END SOLUTION *$", re.M | re.S)
STUB = r"\1pass  # replace this line with your code"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def learner_copy(solved: Path) -> bytes:
    """The notebook without answers, outputs, or anything that changes from run to run."""
    notebook = nbformat.read(solved, as_version=4)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells, 1):
        cell.id = f"cell-{number}"
        cell.metadata = {
            key: cell.metadata[key] for key in ("tags", "nbgrader") if key in cell.metadata
        }
        if cell.cell_type == "code":
            cell.source = SOLUTION.sub(STUB, cell.source)
            cell.outputs, cell.execution_count = [], None
            if re.search("### (BEGIN|END) SOLUTION", cell.source):
                raise ValueError(f"{solved.name}, cell {number}: a solution marker has no partner.")
        else:  # the copy lies one folder higher
            cell.source = cell.source.replace("](../", "](")
    return f"{nbformat.writes(notebook)}\n".encode()


def learner_copies(folder: Path) -> dict[Path, bytes]:
    """Where each lesson's copy belongs, and its content. Lessons have a number in front."""
    solved = sorted((folder / "solutions").glob("[0-9]*.ipynb"))
    if not solved:
        raise ValueError(
            f"There are no solved lessons in {folder / 'solutions'}. "
            "Run this in a checkout of the course, or name its notebooks folder."
        )
    return {folder / path.name: learner_copy(path) for path in solved}
