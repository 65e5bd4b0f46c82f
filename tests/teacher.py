"""What a teacher and a class do to files, for the tests of the commands."""

import csv
import json

import nbformat

IMPORT = "import tttlib as ttt"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def notebook(*cells):
    """A cell that is given as text is code."""
    cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells))


def task(function):
    """The two cells of an exercise, from its solution."""
    head, _, body = function.partition("\n")
    name = head.removeprefix("def ").partition("(")[0]
    return [f"{head}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION", f"ttt.check({name})"]


def lesson(*cells):
    return notebook(IMPORT, *cells)


def write_course(folder, files):
    return write(folder, {"course.json": json.dumps({"name": folder.name})} | files)


def fill_in(path, **bodies):
    """Write these functions into a learner's copy."""
    copy = nbformat.read(path, as_version=4)
    for name, body in bodies.items():
        [cell] = [cell for cell in copy.cells if cell.source.startswith(f"def {name}(")]
        cell.source = cell.source.replace("pass  # replace this line with your code", body)
    nbformat.write(copy, path)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("learner"): row for row in csv.DictReader(file)}
