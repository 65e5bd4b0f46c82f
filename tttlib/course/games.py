"""The games that files define: loading one, and handing out the course's."""

import os
import runpy
import zipfile
from importlib import resources
from pathlib import Path
from typing import Any

from tttlib.checker.course import current, is_chosen
from tttlib.game.choice import game_of
from tttlib.game.game import Game


def load_game(name: str | Path) -> Game:
    """Run a Python file, and return its `GAME`. A plain name such as "nim" is one in `games`."""
    path: Path | zipfile.Path = Path(name)
    if not path.suffix:
        beside, carried = _games_in(Path()), _games_in(current().root)
        # A check must not depend on what a learner has made of a game.
        known = beside | carried if is_chosen() else carried | beside
        if str(name).lower() not in known:
            listed = ", ".join(sorted(known))
            raise ValueError(f"There is no game {name!r}. Give a .py file, or one of {listed}.")
        path = known[str(name).lower()]
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    try:
        with resources.as_file(path) as file:  # a hand-out's lies in a zip
            names = runpy.run_path(str(file), run_name=path.stem)
    except Exception as error:
        raise ValueError(f"{path} does not run: {type(error).__name__}: {error}") from error
    if "GAME" not in names:
        raise ValueError(f"{path} has to end with a line such as `GAME = Nim()`.")
    return game_of(names["GAME"])


def _games_in(folder: Path | zipfile.Path) -> dict[str, Any]:
    files: list[Any] = list((folder / "games").iterdir()) if (folder / "games").is_dir() else []
    return {file.stem.lower(): file for file in files if file.suffix == ".py"}


def hand_out_games(folder: Path) -> None:
    """Copy those that the folder lacks."""
    (folder / "games").mkdir(exist_ok=True)
    for game in _games_in(current().root).values():
        if not os.path.lexists(copy := folder / "games" / game.name):
            copy.write_bytes(game.read_bytes())
