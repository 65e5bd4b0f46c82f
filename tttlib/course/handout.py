"""`tttlib start` and `tttlib reset`: the learner's own folder of lessons."""

import os
from collections.abc import Sequence
from pathlib import Path

from tttlib.checker.course import ABOUT, CHECKS, OUR_NAME, course_at, current
from tttlib.course.copies import (
    as_bytes,
    course_of,
    learner_copies,
    learner_copy,
    set_aside,
    untouched_version,
    without_links_to,
)
from tttlib.course.games import hand_out_games
from tttlib.course.lessons import choose_lessons, find_lesson, pages_left_out, sources

DEFAULT_FOLDER = Path("tic-tac-toe")


def start(
    folder: Path,
    solutions: bool,
    lessons: list[str],
    no_launch: bool,
    port: int | None,
    jupyter_options: Sequence[str] = (),
) -> None:
    other = _other_course(folder)
    if not other:
        _hand_out(folder, solutions, choose_lessons(lessons))
    elif current().name == OUR_NAME and not (lessons or solutions):  # a learner carries on
        print(f'{folder} holds the course "{other}", so nothing was copied.', flush=True)
    else:
        raise ValueError(f'{folder} holds another course, "{other}". Name a new folder.')
    if no_launch:
        return
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--LabApp.default_url=/lab/tree/00_welcome.ipynb",
        *([f"--port={port}"] if port else []),
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in jupyter_options:
        options.append("--allow-root")
    LabApp.launch_instance([*options, *jupyter_options])  # type: ignore[no-untyped-call]


def _hand_out(folder: Path, solutions: bool, lessons: list[str]) -> None:
    """Copy the chosen notebooks that the folder lacks, and bring its untouched ones up to date."""
    copies = learner_copies(_absent(folder, lessons))
    files = {folder / name: content for name, content in copies.items()}
    outdated = [path for path in files if _is_outdated(path, files[path])]
    if solutions:
        files |= _solutions(folder / "solutions", lessons)
    new = [path for path in files if not os.path.lexists(path)]
    for path in new:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(files[path])
    for path in outdated:
        path.write_bytes(files[path])
        print(f"Brought {path.name} up to date: nobody had written in it.")
    _hand_out_checks_and_games(folder)
    unchanged = len(files) - len(new) - len(outdated)
    kept = f" Kept the {unchanged} already there." if unchanged else ""
    print(f"Copied {len(new)} notebooks to {folder.resolve()}.{kept}", flush=True)


def _hand_out_checks_and_games(folder: Path) -> None:
    hand_out_games(folder)
    if not (folder / ABOUT).exists():  # a course's own folder has them as sources
        (folder / CHECKS).write_bytes(current().packed())


def _other_course(folder: Path) -> str | None:
    """The course that the folder holds, unless it is this one."""
    try:
        names: set[str | None] = {course_at(folder).name}
    except ValueError:  # then its notebooks tell
        names = {course_of(path.read_bytes()) for path in folder.glob("*.ipynb") if path.is_file()}
    return None if current().name in names else min(filter(None, names), default=None)


def _absent(folder: Path, arriving: list[str]) -> set[str]:
    """The pages that the folder will not have."""
    return {name for name in pages_left_out(arriving) if not (folder / f"{name}.ipynb").exists()}


def _is_outdated(path: Path, latest: bytes) -> bool:
    """A link may lead to a copy that others share, and a read-only file is meant to stay."""
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK | os.W_OK):
        return False
    return untouched_version(path.read_bytes()) not in (None, untouched_version(latest))


def _solutions(folder: Path, lessons: list[str]) -> dict[Path, bytes]:
    """The chosen lessons, solved, and the teacher's notebooks."""
    from nbformat.sign import NotebookNotary

    absent = _absent(folder, lessons)
    notary = NotebookNotary()
    files = {}
    for path in current().place.glob("solutions/*.ipynb"):
        if path.stem not in absent:
            notebook = without_links_to(absent, path)
            # JupyterLab shows saved pictures only in a notebook that this account has signed.
            # A signature belongs to the content, so it holds for our copies and for no edited one.
            notary.sign(notebook)
            files[folder / path.name] = as_bytes(notebook)
    return files


def reset(lesson: str, folder: Path | None) -> None:
    pages = sources()
    source = pages[find_lesson(lesson, list(pages))]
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
    if other := _other_course(holders[0]):
        raise ValueError(
            f'These lessons are from the course "{other}". Give its folder as --course.'
        )
    path = holders[0] / source.name
    clean = learner_copy(source, _absent(holders[0], [source.stem]))
    if path.resolve() == source.resolve():
        raise ValueError(f"{path} is the lesson's source, not a learner's copy.")
    if path.exists() and path.read_bytes() != clean:
        print(f"Your version is kept as {set_aside(path)}.")
    path.write_bytes(clean)
    _hand_out_checks_and_games(path.parent)
    print(f"{path} is clean. If it is open in JupyterLab,")
    print("choose File > Reload Notebook from Disk, and then Kernel > Restart Kernel.")
