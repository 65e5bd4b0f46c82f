"""`tttlib start` and `tttlib reset`: the learner's own folder of lessons."""

import os
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from tttlib.course.build import learner_copy, set_aside
from tttlib.course.lessons import NOTEBOOKS, find_lesson, sources

DEFAULT_FOLDER = Path("tic-tac-toe")


def hand_out(folder: Path, solutions: bool, lessons: list[str]) -> None:
    """Copy the notebooks that the folder does not have yet."""
    files = {folder / path.name: learner_copy(path) for path in sources().values()}
    if solutions:
        solved = list((NOTEBOOKS / "solutions").glob("*.ipynb"))
        _trust(solved)
        files |= {folder / "solutions" / path.name: path.read_bytes() for path in solved}
    new = [path for path in files if not os.path.lexists(path)]
    for path in new:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(files[path])
    kept = f" Kept the {len(files) - len(new)} already there." if len(new) < len(files) else ""
    print(f"Copied {len(new)} notebooks to {folder.resolve()}.{kept}", flush=True)


def _trust(notebooks: list[Path]) -> None:
    """JupyterLab shows saved pictures only in a notebook that this account has signed.

    A signature belongs to the content, so it holds for our copies and for no edited one.
    """
    notary = NotebookNotary()
    for path in notebooks:
        notary.sign(nbformat.read(path, as_version=4))


def launch(folder: Path, jupyter_options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--LabApp.default_url=/lab/tree/00_welcome.ipynb",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in jupyter_options:
        options.append("--allow-root")
    LabApp.launch_instance([*options, *jupyter_options])  # type: ignore[no-untyped-call]


def reset(lesson: str, folder: Path | None) -> None:
    pages = sources()
    source = pages[find_lesson(Path(lesson).name, list(pages))]
    if folder is None and Path(lesson).parent != Path():
        folder = Path(lesson).parent
    places = [folder] if folder else [Path(), DEFAULT_FOLDER, Path("notebooks")]
    holders = [place for place in places if (place / source.name).exists()]
    for place in places:  # failing that, a folder with any other lesson
        if any((place / f"{name}.ipynb").exists() for name in pages):
            holders.append(place)
    if not holders:
        raise ValueError(
            f"There are no lessons in {places[0].resolve()}. Name their folder after the lesson, "
            "or get them with: tttlib start"
        )
    path, clean = holders[0] / source.name, learner_copy(source)
    if path.resolve().parent == NOTEBOOKS.resolve() / "solutions":
        raise ValueError(f"{path} is the lesson's source, not a learner's copy.")
    if path.exists() and path.read_bytes() != clean:
        print(f"Your version is kept as {set_aside(path)}.")
    path.write_bytes(clean)
    print(f"{path} is clean. If it is open in JupyterLab,")
    print("choose File > Reload Notebook from Disk, and then Kernel > Restart Kernel.")
