"""`tttlib new`: a copy of our sources, to edit."""

import json
import re
import secrets
import shutil
from pathlib import Path

from tttlib.checker.course import ABOUT, checks_in, current
from tttlib.course.copies import as_bytes, without_links_to
from tttlib.course.games import hand_out_games
from tttlib.course.lessons import choose_lessons, pages_left_out, read_notebook, sources

IMPORT = re.compile(r"(?m)^from \.(?: import )?(\w+)")


def new(folder: Path, lessons: list[str]) -> None:
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError(f"{folder} is not empty. Name a new folder for the course.")
    ours, absent = current(), pages_left_out(choose_lessons(lessons))
    notebooks = {*sources().values(), *ours.place.glob("solutions/*.ipynb")}
    notebooks = {path for path in notebooks if path.stem not in absent}
    for part in ("solutions", "exercises"):
        (folder / part).mkdir(parents=True)
    for path in notebooks:
        copy = folder / path.relative_to(ours.place)
        copy.write_bytes(as_bytes(without_links_to(absent, path)))
    cells = [cell.source for path in notebooks for cell in read_notebook(path).cells]
    needed = [ours.exercises[name].file for name in checks_in(cells) if name in ours.exercises]
    for file in needed:  # what a file imports joins the list
        source = ours.place / "exercises" / file
        for path in source.parent.glob(f"{source.stem}.*"):  # with its data
            shutil.copyfile(path, folder / "exercises" / path.name)
        imported = {f"{name}.py" for name in IMPORT.findall(source.read_text(encoding="utf-8"))}
        needed += imported.difference(needed)
    hand_out_games(folder)
    # Learners' notebooks carry the name. Its end tells two teachers' "mine" apart.
    name = f"{folder.resolve().name}-{secrets.token_hex(2)}"
    (folder / ABOUT).write_text(json.dumps({"name": name}) + "\n", encoding="utf-8")
    print(
        f"Edit the lessons in {folder / 'solutions'}, and add exercises to {folder / 'exercises'}."
    )
    print(f"Then run: tttlib build {folder}")
